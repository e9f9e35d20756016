//! `Soa` behaves as a `Vec`.

use abreast::prelude::*;

use crate::records;

#[test]
fn any_sequence_of_edits_matches_a_vec() {
    let mut rng = fastrand::Rng::with_seed(2);
    let pool = records::<f32, 6, Segment3>(1_000);
    let (mut list, mut model) = (Soa::<Segment3>::new(), Vec::new());
    for _ in 0..1_500 {
        let (record, at) = (pool[rng.usize(..pool.len())], rng.usize(..model.len() + 2));
        match rng.u8(..40) {
            0..14 => {
                list.push(record);
                model.push(record);
            }
            14..18 => assert_eq!(list.pop(), model.pop()),
            18..24 => {
                assert_eq!(list.set(at, record), model.get_mut(at).map(|old| std::mem::replace(old, record)));
            }
            24..28 => assert_eq!(list.swap_remove(at), (at < model.len()).then(|| model.swap_remove(at))),
            28..32 => {
                list.extend(pool[..at % 23].iter().copied());
                model.extend(&pool[..at % 23]);
            }
            32 => {
                list.truncate(at);
                model.truncate(at);
            }
            33 => {
                list.resize(at + 9, record);
                model.resize(at + 9, record);
            }
            34 => {
                list.retain(|s| s.end.x % 5.0 > 0.0);
                model.retain(|s| s.end.x % 5.0 > 0.0);
            }
            35 => {
                list.clear();
                model.clear();
            }
            36 => list = list.clone(),
            _ => {
                list.reserve(at);
                assert!(list.capacity() >= model.len() + at);
            }
        }
        assert_eq!((list.len(), list.is_empty()), (model.len(), model.is_empty()));
        assert_eq!(list.get(at), model.get(at).copied());
        assert_eq!(list.to_vec(), model);
    }
}

#[test]
fn iterates_compares_and_prints_as_a_vec() {
    let model = records::<f64, 2, DVec2>(20);
    let list = Soa::from(&model[..]);
    assert_eq!(list.iter().len(), 20);
    assert!(list.iter().rev().eq(model.iter().rev().copied()));
    assert!(list.clone().into_iter().eq(model.iter().copied()));
    assert_eq!(format!("{list:?}"), format!("{model:?}"));
    assert_eq!(list, model.iter().copied().collect());
    assert_ne!(list, Soa::from(&model[1..]));
}

#[test]
fn columns_hold_the_fields_in_order() {
    let mut list = Soa::from(&records::<f32, 4, Segment2>(2)[..]);
    assert_eq!(
        [0, 1, 2, 3].map(|field| list.column(field)),
        [[1.0, 5.0], [2.0, 6.0], [3.0, 7.0], [4.0, 8.0]]
    );
    assert!(list.column(4).is_empty() && list.column_mut(usize::MAX).is_empty());
    list.column_mut(2)[1] = -1.0;
    assert_eq!(list.get(1).unwrap().end, Vec2::new(-1.0, 8.0));
    assert_eq!(list.as_columns().slice(1..2).unwrap().get(0), list.get(1));
    assert!(list.as_columns().slice(1..3).is_none());
}

#[test]
fn reserved_room_is_not_allocated_again() {
    let mut list = Soa::with_capacity(100);
    let used = allocation_counter::measure(|| list.extend([Vec3::X; 100]));
    assert_eq!((used.count_total, list.len()), (0, 100));
}
