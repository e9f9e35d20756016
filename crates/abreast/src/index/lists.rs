//! A list of results for each query, and the search that finds all elements within a limit.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::repeat_with;
use core::mem::{replace, take};

use abreast_lanes::{Real, Task, dispatch_narrow};

use super::kind::Kind;
use super::search::Queries;
use super::search::sort::SortKey;
use super::search::sorted::Sorted;
use super::traversal::probe::{Probe, limit_of};
use super::traversal::single::{Collector, search};
use super::traversal::stack::Stack;
use super::tree::{LeafId, Tree};
use crate::batch::share::share_each;
use crate::batch::{Input, Plan};
use crate::math::{Float, Scalar};
use crate::soa::{Value, splat, to_one};
use crate::{Engine, Error};

/// A list for each query, all in one buffer. Searches fill it, and use its memory again.
///
/// See [`Neighbors`](super::Neighbors) for an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Lists<I> {
    pub(super) offsets: Vec<usize>,
    pub(super) items: Vec<I>,
}

impl<I> Lists<I> {
    /// Lists for no queries.
    #[must_use]
    pub const fn new() -> Self {
        Self { offsets: Vec::new(), items: Vec::new() }
    }

    /// How many queries there are lists for.
    #[must_use]
    pub fn len(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    /// Whether there are lists for no queries.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The list of one query, or `None` past the last.
    #[must_use]
    pub fn get(&self, query: usize) -> Option<&[I]> {
        (query < self.len()).then(|| &self.items[self.offsets[query]..self.offsets[query + 1]])
    }

    /// The list of each query.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[I]> {
        self.offsets.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }

    /// Where each query's list starts in [`items`](Self::items), and where the last one ends.
    #[must_use]
    pub fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    /// All lists, one after another.
    #[must_use]
    pub fn items(&self) -> &[I] {
        &self.items
    }
}

impl<I> Default for Lists<I> {
    fn default() -> Self {
        Self::new()
    }
}

/// Replaces what `lists` holds by a copy of `new`.
pub fn replace_lists<I: Copy + Send>(lists: &mut Lists<I>, new: &[Vec<I>]) {
    let Lists { offsets, items } = lists;
    offsets.clear();
    offsets.push(0);
    items.clear();
    items.reserve(new.iter().map(Vec::len).sum());
    offsets.extend(new.iter().map(|list| {
        items.extend_from_slice(list);
        items.len()
    }));
}

impl<I: Copy + Send> Lists<I> {
    /// Has `search` make the lists of each run of queries, and keeps them in the order of the batch.
    pub(super) fn refill_from_runs<Q: Value>(
        &mut self,
        sorted: &Sorted<Q>,
        engine: Engine,
        search: &(dyn Fn(&[Q]) -> Self + Sync),
    ) {
        let runs = sorted.in_runs(engine, &|sort_keys, queries| (sort_keys.to_vec(), search(queries)));
        let lists = || runs.iter().flat_map(|(sort_keys, lists)| sort_keys.iter().zip(lists.iter()));
        // The length of the list at each position, and then its start.
        let mut places = vec![0; sorted.len()];
        lists().for_each(|(sort_key, list)| places[sort_key.position()] = list.len());
        let (Self { offsets, items }, mut total) = (self, 0);
        offsets.clear();
        offsets.push(0);
        offsets.extend((0..sorted.len()).map(|index| {
            total += replace(&mut places[sorted.position(index)], total);
            total
        }));
        // Scattered writes wait less than scattered reads.
        match lists().find_map(|(_, list)| list.first()) {
            Some(&any) => items.resize(total, any),
            None => items.clear(),
        }
        for (sort_key, list) in lists() {
            items[places[sort_key.position()]..][..list.len()].copy_from_slice(list);
        }
    }
}

impl<I: Copy + Default + Send> Lists<I> {
    /// [`refill_from_runs`](Self::refill_from_runs) for lists that nearly all have `longest` items, which is not 0.
    /// Each goes straight to its place, so none is held twice.
    pub(super) fn refill_in_place<Q: Value>(
        &mut self,
        longest: usize,
        sorted: &Sorted<Q>,
        engine: Engine,
        search: &(dyn Fn(&[Q]) -> Self + Sync),
    ) {
        let Self { offsets, items } = self;
        items.resize(sorted.len().saturating_mul(longest), I::default());
        let mut places: Vec<&mut [I]> = repeat_with(Default::default).take(sorted.len()).collect();
        for (index, place) in items.chunks_mut(longest).enumerate() {
            places[sorted.position(index)] = place;
        }
        let with_places = |sort_keys: Vec<SortKey>| {
            let own: Vec<_> =
                sort_keys.iter().map(|sort_key| take(&mut places[sort_key.position()])).collect();
            (sort_keys, own)
        };
        let mut runs: Vec<_> =
            sorted.keys_in_runs(engine, &<[_]>::to_vec).into_iter().map(with_places).collect();
        share_each(engine, &mut runs[..], 1, |runs| {
            for (sort_keys, places) in runs {
                for (place, list) in places.iter_mut().zip(search(&sorted.queries(sort_keys)).iter()) {
                    *place = &mut take(place)[..list.len()];
                    place.copy_from_slice(list);
                }
            }
        });
        places.fill_with(Default::default);
        for (sort_key, list) in
            runs.into_iter().flat_map(|(sort_keys, lists)| sort_keys.into_iter().zip(lists))
        {
            places[sort_key.position()] = list;
        }
        offsets.clear();
        offsets.push(0);
        for index in 0..sorted.len() {
            offsets.push(offsets[index] + places[sorted.position(index)].len());
        }
        // Close the gaps that short lists leave.
        for (index, ends) in offsets.windows(2).enumerate().filter(|(index, ends)| ends[0] < index * longest)
        {
            items.copy_within(index * longest..index * longest + ends[1] - ends[0], ends[0]);
        }
        items.truncate(offsets[sorted.len()]);
    }
}

/// Appends the list of a query, given the measure and the number of each element that it found, in order.
type MakeList<'a, Q, T, I> = &'a (dyn Fn(&Q, &[(T, u32)], &mut Vec<I>) + Sync);

/// Finds all elements within each query's own limit.
pub(super) fn list_each<K: Kind, P: Probe<K>, I: Copy + Send>(
    tree: &Tree<K>,
    mut queries: impl Input<P::Query>,
    lists: &mut Lists<I>,
    engine: Engine,
    make_list: MakeList<'_, P::Query, K::Scalar, I>,
) -> Result<(), Error> {
    let len = queries.prepare(Plan::new(engine))?;
    let sorted = Sorted::new::<K, P>(tree, Queries::new(&queries, len, engine)?, engine);
    lists.refill_from_runs(&sorted, engine, &|queries| {
        let (mut lists, mut found) = (Lists { offsets: vec![0], items: Vec::new() }, Vec::new());
        for query in queries {
            found.clear();
            dispatch_narrow(engine.backend(), FindAll::<K, P> { tree, query: *query, found: &mut found });
            // Measures are not negative, so they order as their bits do, but for the sign of 0.
            found.sort_unstable_by_key(|&(measure, element)| (measure.abs().to_raw(), element));
            make_list(query, &found, &mut lists.items);
            lists.offsets.push(lists.items.len());
        }
        lists
    });
    Ok(())
}

struct FindAll<'a, K: Kind, P: Probe<K>> {
    tree: &'a Tree<K>,
    query: P::Query,
    found: &'a mut Vec<(K::Scalar, u32)>,
}

impl<K: Kind, P: Probe<K>> Task<K::Scalar> for FindAll<'_, K, P> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = K::Scalar>>(self) {
        let limit = limit_of::<K, P, K::Scalar>(to_one(self.query), Float::infinity());
        let (state, mut all) =
            (P::start::<F>(splat::<P::Query, F>(self.query)), All { found: self.found, limit });
        search::<K, P, F>(self.tree, &state, &mut Stack::new(), &mut all);
    }
}

struct All<'a, T> {
    found: &'a mut Vec<(T, u32)>,
    limit: T,
}

impl<T: Scalar> Collector<T> for All<'_, T> {
    #[cfg_attr(optimized, inline(always))]
    fn capacity(&self) -> usize {
        usize::MAX
    }

    #[cfg_attr(optimized, inline(always))]
    fn limit(&self) -> T {
        self.limit
    }

    #[inline]
    fn offer(&mut self, measure: T, element: u32, _: LeafId) {
        self.found.push((measure, element));
    }
}
