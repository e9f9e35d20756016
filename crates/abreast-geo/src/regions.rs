//! Which polygons hold a point.
//!
//! A ray from the point towards +y crosses a polygon's boundary an odd number of times if the point is inside.
//! A quadtree does most of that count in advance. An edge that passes above a cell is crossed if exactly one
//! of its ends has an x at most the point's. Along a chain of such edges those terms cancel in pairs, so a cell
//! keeps only the edges that touch it and the loose ends of the chains. Nothing is rounded on the way.

use abreast::prelude::*;

use crate::boundary::{Boundary, Passes, Polygon};
use crate::found::NONE;

/// A cell lists, polygon after polygon, the terms of the count.
#[derive(Clone, Copy)]
enum Term {
    Edge(u32),
    /// The x of a loose end. It counts for the points at or beyond it.
    End(f64),
    /// The last term of a polygon. `is_odd` sums those that are the same all over the cell.
    Polygon {
        feature: u32,
        is_odd: bool,
    },
}

#[derive(Clone, Copy)]
enum Cell {
    /// The first of four cells in a row.
    Split(u32),
    /// Where its terms start and end.
    Leaf(u32, u32),
}

/// Cells are numbered along each axis with so many bits, which is also the greatest depth.
const BITS: u32 = 30;

#[derive(Clone)]
pub struct Regions {
    edges: Vec<Boundary>,
    terms: Vec<Term>,
    cells: Vec<Cell>,
    /// The cells at `grid_depth`, row by row, where searches start.
    grid: Vec<Cell>,
    grid_depth: u32,
    bounds: DAabb2,
    /// The size of the smallest cells.
    step: f64,
    finds: Finds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Finds {
    /// Only the first polygon, so that one which covers a cell hides the later ones.
    First,
    All,
}

/// A cell's place among those of its depth.
#[derive(Clone, Copy)]
struct Address {
    column: u32,
    row: u32,
    depth: u32,
}

impl Regions {
    /// `bounds` must hold all polygons, and defaults to the box around their edges.
    pub fn new(polygons: Vec<Polygon>, bounds: Option<DAabb2>, finds: Finds) -> Self {
        // Edges that overlap or meet never come apart, so the terms are rationed.
        const TERMS_PER_EDGE: usize = 24;

        let (mut edges, mut terms) = (Vec::new(), Vec::new());
        for Polygon { feature, boundary, holds_top } in polygons {
            terms.extend((edges.len()..edges.len() + boundary.len()).map(|edge| Term::Edge(edge as u32)));
            terms.push(Term::Polygon { feature, is_odd: holds_top });
            edges.extend(boundary);
        }
        let bounds = bounds.or_else(|| edges.iter().map(Boundary::bounds).reduce(Aabb::union));
        let bounds = bounds.unwrap_or(Aabb::new(DVec2::ZERO, DVec2::ZERO));
        let step = bounds.size().max_element() / f64::from(1 << BITS);
        let (grid_depth, budget) = match step.is_normal() {
            true => ((terms.len().max(1).ilog(4) + 2).min(8), TERMS_PER_EDGE * terms.len()),
            false => (0, 0),
        };
        let (cells, grid) = (Vec::new(), vec![Cell::Leaf(0, 0); 1 << (2 * grid_depth)]);
        let mut regions = Self { edges, terms: Vec::new(), cells, grid, grid_depth, bounds, step, finds };
        let budget = (budget + 4 * (regions.grid.len() - 1)).min(u32::MAX as usize / 2);
        regions.build(&terms, Address { column: 0, row: 0, depth: 0 }, budget);
        regions
    }

    /// The first feature that holds `point` or touches it.
    pub fn first(&self, point: DVec2) -> u32 {
        self.holding(point).next().unwrap_or(NONE)
    }

    /// The feature of each polygon that holds `point` or touches it, in order.
    #[inline]
    pub fn holding(&self, point: DVec2) -> impl Iterator<Item = u32> {
        let (mut crossed, mut touches) = (false, false);
        self.terms_at(point).iter().filter_map(move |&term| {
            match term {
                Term::Edge(edge) => match self.edges[edge as usize].passes_point(point) {
                    Passes::Above => crossed = !crossed,
                    Passes::Through => touches = true,
                    Passes::Elsewhere => {}
                },
                Term::End(x) => crossed ^= x <= point.x,
                Term::Polygon { feature, is_odd } => {
                    let holds = touches | (crossed ^ is_odd);
                    (crossed, touches) = (false, false);
                    return holds.then_some(feature);
                }
            }
            None
        })
    }

    #[inline]
    fn terms_at(&self, point: DVec2) -> &[Term] {
        if !self.bounds.contains(point) {
            return &[];
        }
        let number = |offset: f64| ((offset / self.step) as u32).min((1 << BITS) - 1);
        let (column, row) = (number(point.x - self.bounds.min.x), number(point.y - self.bounds.min.y));
        let mut shift = BITS - self.grid_depth;
        let mut cell = self.grid[((row >> shift) << self.grid_depth | column >> shift) as usize];
        loop {
            match cell {
                Cell::Leaf(start, end) => return &self.terms[start as usize..end as usize],
                Cell::Split(first) => {
                    shift -= 1;
                    cell = self.cells[(first + (column >> shift & 1) + 2 * (row >> shift & 1)) as usize];
                }
            }
        }
    }

    /// Makes a cell, whose leaves have at most `budget` terms together.
    fn build(&mut self, terms: &[Term], address: Address, budget: usize) -> Cell {
        const FEW_EDGES: usize = 8;

        let Address { column, row, depth } = address;
        let edges = terms.iter().filter(|term| matches!(term, Term::Edge(_))).count();
        let is_crowded = depth < BITS && edges > if depth < self.grid_depth { 0 } else { FEW_EDGES };
        let cell = is_crowded.then(|| self.split(terms, address, budget)).flatten().unwrap_or_else(|| {
            self.terms.extend(terms);
            Cell::Leaf((self.terms.len() - terms.len()) as u32, self.terms.len() as u32)
        });
        if let Some(levels) = self.grid_depth.checked_sub(depth)
            && (levels == 0 || matches!(cell, Cell::Leaf(..)))
        {
            for row in row << levels..(row + 1) << levels {
                self.grid[(row << self.grid_depth | column << levels) as usize..][..1 << levels].fill(cell);
            }
        }
        cell
    }

    fn split(
        &mut self,
        terms: &[Term],
        Address { column, row, depth }: Address,
        budget: usize,
    ) -> Option<Cell> {
        if budget < terms.len() {
            return None;
        }
        let quarters = [0, 1, 2, 3].map(|quarter| {
            let address =
                Address { column: 2 * column + quarter % 2, row: 2 * row + quarter / 2, depth: depth + 1 };
            (self.narrow(terms, self.extent(address)), address)
        });
        let total: usize = quarters.iter().map(|(terms, _)| terms.len()).sum();
        if total > budget {
            return None;
        }
        let share = budget as f64 / total as f64;
        let cells = quarters
            .map(|(terms, address)| self.build(&terms, address, (share * terms.len() as f64) as usize));
        self.cells.extend(cells);
        Some(Cell::Split(self.cells.len() as u32 - 4))
    }

    /// A box around all points that get this address, however their numbers round.
    fn extent(&self, Address { column, row, depth }: Address) -> DAabb2 {
        let size = self.step * f64::from(1 << (BITS - depth));
        let corner = self.bounds.min + DVec2::new(column.into(), row.into()) * size;
        let margin = 16.0 * f64::EPSILON * self.bounds.min.abs().max(self.bounds.max.abs()).max_element();
        Aabb::new(corner - DVec2::splat(margin), corner + DVec2::splat(size + margin))
    }

    /// The terms of a cell, from those of its parent.
    fn narrow(&self, terms: &[Term], cell: DAabb2) -> Vec<Term> {
        let (mut kept, mut ends, mut first) = (Vec::new(), Vec::new(), 0);
        for &term in terms {
            match term {
                Term::Edge(number) => {
                    let edge = &self.edges[number as usize];
                    match edge.passes(cell) {
                        Passes::Above => ends.extend([edge.west.x, edge.east.x]),
                        Passes::Through => kept.push(term),
                        Passes::Elsewhere => {}
                    }
                }
                Term::End(x) => ends.push(x),
                Term::Polygon { feature, mut is_odd } => {
                    ends.sort_unstable_by(f64::total_cmp);
                    for x in ends.chunk_by(f64::eq).filter(|same| same.len() % 2 == 1).map(|same| same[0]) {
                        is_odd ^= x <= cell.min.x;
                        kept.extend((cell.min.x < x && x <= cell.max.x).then_some(Term::End(x)));
                    }
                    ends.clear();
                    let is_constant = kept.len() == first;
                    kept.extend((is_odd || !is_constant).then_some(Term::Polygon { feature, is_odd }));
                    first = kept.len();
                    if is_odd && is_constant && self.finds == Finds::First {
                        break;
                    }
                }
            }
        }
        kept
    }
}
