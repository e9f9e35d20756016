//! A mesh cut into patches, within which one face's orientation decides that of all.
//!
//! A *patch* is a set of faces that hang together by edges of exactly two faces. A *junction* is an edge of more, or a fold. Faces
//! that lie on one another are a *stack*, for which its lowest face stands.

use alloc::vec;
use alloc::vec::Vec;

use super::faces::Faces;
use super::sets::{Numbered, Sets};
use super::topology::{HalfEdge, Topology, scramble};
use crate::math::{DVec3, Vector};

/// What a face stands for.
#[derive(Clone, Copy, PartialEq)]
enum Stack {
    Alone,
    /// How many more of the faces point its way than against it.
    Of(i8),
    /// It has collapsed, or another face stands for it.
    Nothing,
}

impl Stack {
    fn net(self) -> i8 {
        if let Self::Of(net) = self { net } else { (self == Self::Alone).into() }
    }
}

/// A face in the stack of another.
pub(super) struct Duplicate {
    pub(super) face: u32,
    pub(super) original: u32,
    pub(super) is_opposed: bool,
}

/// Areas of faces, as votes on whether a patch points the way of its lowest face.
#[derive(Clone, Copy, Default)]
pub(super) struct Vote {
    /// Those for it, less those against.
    pub(super) lead: f64,
    pub(super) total: f64,
}

/// Its directions are those of its lowest face.
#[derive(Default)]
pub(super) struct Patch {
    lowest_face: u32,
    faces: u32,
    /// How many of its half-edges lie on junctions, and a hash of those edges.
    outline: (u32, u32),
    /// The least number of faces by which one of its stacks points one way. It is 0 if all are two-sided.
    pub(super) layers: i8,
    pub(super) stacks: u32,
    /// The vote of the faces that are stored with one side. If there are none, that of each stack's lowest.
    pub(super) vote: Vote,
    pub(super) area: f64,
    pub(super) area_normal: DVec3,
    /// A multiple of the volume that it encloses, which is negative if it faces inward.
    pub(super) volume: f64,
}

/// Where a patch ends at a junction.
pub(super) struct Seam {
    pub(super) patch: usize,
    pub(super) junction: usize,
    /// The sum of the directions of the patch's half-edges there. It is not 0.
    pub(super) direction: i32,
}

pub(super) struct Patches {
    pub(super) patches: Vec<Patch>,
    members: Numbered,
    /// In the order of their junctions.
    pub(super) seams: Vec<Seam>,
    /// An original may itself be a later duplicate.
    pub(super) duplicates: Vec<Duplicate>,
}

impl Patches {
    pub(super) fn new(faces: &dyn Faces, topology: &Topology) -> Self {
        let (mut stacks, mut duplicates) = stack_triangles(faces.count(), topology);
        let mut patches = Self::of_stacks(faces, topology, &stacks);
        if patches.stack_polygons(&mut stacks, &mut duplicates) {
            drop(patches);
            patches = Self::of_stacks(faces, topology, &stacks);
        }
        Self { duplicates, ..patches }
    }

    /// The patch of a face, and whether the face points against it. Duplicates and collapsed faces have none.
    pub(super) fn of(&self, face: usize) -> Option<(usize, bool)> {
        self.members.get(face)
    }

    fn of_stacks(faces: &dyn Faces, topology: &Topology, stacks: &[Stack]) -> Self {
        let counts = |face: usize| stacks[face] != Stack::Nothing;
        let (mut sets, mut junctions, mut clashes) = (Sets::new(stacks.len()), Vec::new(), Vec::new());
        topology.each_edge(counts, |ring| match *ring {
            [_] => {}
            [a, b] if is_fold(faces, a, b) => junctions.push(a),
            [a, b] if topology.direction(a) == topology.direction(b) => clashes.push(a),
            [a, b] => sets.join(a.face(), b.face(), false),
            _ => junctions.push(ring[0]),
        });
        // Clashes come last, so that where a twist leaves no consistent choice, faces that agree stay as they are.
        let beside = |edge| topology.beside(edge).filter(|other| counts(other.face()));
        for edge in clashes {
            beside(edge).for_each(|other| sets.join(edge.face(), other.face(), true));
        }

        let (mut patches, members) = (Vec::new(), sets.numbered(counts));
        for (face, &stack) in stacks.iter().enumerate() {
            let Some((patch, is_opposed)) = members.get(face) else { continue };
            if patch == patches.len() {
                patches.push(Patch { lowest_face: face as u32, ..Patch::default() });
            }
            patches[patch].add(faces, face, stack, is_opposed);
        }

        let mut all = Self { patches, members, seams: Vec::new(), duplicates: Vec::new() };
        for (junction, edge) in junctions.into_iter().enumerate() {
            all.add_seams(topology, junction, edge);
        }
        all
    }

    fn add_seams(&mut self, topology: &Topology, junction: usize, edge: HalfEdge) {
        let mut ends: Vec<_> = (topology.beside(edge).chain([edge]))
            .filter_map(|edge| {
                self.of(edge.face())
                    .map(|(patch, is_opposed)| (patch, topology.direction(edge) * sign(is_opposed)))
            })
            .collect();
        ends.sort_unstable();
        for ends in ends.chunk_by(|a, b| a.0 == b.0) {
            let (patch, direction) = (ends[0].0, ends.iter().map(|end| end.1).sum());
            let (len, hash) = &mut self.patches[patch].outline;
            *len += ends.len() as u32;
            *hash = hash.wrapping_add((scramble(junction as u64 + 1) >> 32) as u32);
            if direction != 0 {
                self.seams.push(Seam { patch, junction, direction });
            }
        }
    }

    /// Stacks the polygons that have one outline, and says whether there were any. The back of a two-sided quad is
    /// often cut along the other diagonal, and then shares no triangle with the front.
    fn stack_polygons(&self, stacks: &mut [Stack], duplicates: &mut Vec<Duplicate>) -> bool {
        let mut polygons: Vec<_> =
            (0..self.patches.len()).filter(|&at| self.patches[at].is_polygon()).collect();
        polygons.sort_by_key(|&at| self.patches[at].outline);
        let (mut originals, mut gains) = (vec![None; self.patches.len()], vec![None; self.patches.len()]);
        for same in polygons.chunk_by(|&a, &b| self.patches[a].outline == self.patches[b].outline) {
            let first = &self.patches[same[0]];
            let mismatch = |patch: &Patch| {
                patch
                    .area_normal
                    .distance(first.area_normal)
                    .min(patch.area_normal.distance(-first.area_normal))
            };
            for &at in &same[1..] {
                let patch = &self.patches[at];
                // One outline has one area vector. This tells it from another that has the same hash.
                if mismatch(patch) <= 1e-9 * first.area {
                    let is_opposed = patch.area_normal.dot(first.area_normal) < 0.0;
                    originals[at] = Some((first.lowest_face, is_opposed));
                    *gains[same[0]].get_or_insert(0) +=
                        i32::from(patch.layers) * sign(is_opposed ^ (patch.vote.lead < 0.0));
                }
            }
        }

        let before = duplicates.len();
        for (face, stack) in stacks.iter_mut().enumerate() {
            let Some((patch, is_opposed)) = self.of(face) else { continue };
            if let Some((original, patch_is_opposed)) = originals[patch] {
                duplicates.push(Duplicate {
                    face: face as u32,
                    original,
                    is_opposed: is_opposed ^ patch_is_opposed,
                });
                *stack = Stack::Nothing;
            } else if let Some(gain) = gains[patch] {
                *stack = stack_of(i32::from(stack.net()) + gain * sign(is_opposed));
            }
        }
        duplicates.len() > before
    }
}

impl Patch {
    pub(super) fn is_two_sided(&self) -> bool {
        self.layers == 0
    }

    pub(super) fn is_mostly_stacks(&self) -> bool {
        self.stacks > self.faces / 2
    }

    /// Whether it is closed, or nearly so.
    pub(super) fn is_shell(&self) -> bool {
        self.area_normal.length() < 0.25 * self.area
    }

    fn add(&mut self, faces: &dyn Faces, face: usize, stack: Stack, is_opposed: bool) {
        let (net, normal) = (stack.net(), faces.area_normal(face) * f64::from(sign(is_opposed)));
        let area = normal.length();
        if net != 0 && self.is_two_sided() {
            (self.vote, self.layers) = (Vote::default(), i8::MAX);
        }
        if net != 0 {
            self.layers = self.layers.min(net.abs());
        }
        if net != 0 || self.is_two_sided() {
            self.vote.lead += area * f64::from(sign(is_opposed ^ (net < 0)));
            self.vote.total += area;
        }
        self.faces += 1;
        self.stacks += u32::from(stack != Stack::Alone);
        self.area += area;
        self.area_normal += normal;
        self.volume += normal.dot(faces.corners(face)[0] - faces.corner(3 * self.lowest_face));
    }

    /// Whether it is about flat, with junctions all around and no vertex within.
    fn is_polygon(&self) -> bool {
        self.outline.0 == self.faces + 2 && self.faces > 1 && self.area_normal.length() > 0.8 * self.area
    }
}

pub(super) fn sign(is_opposed: bool) -> i32 {
    if is_opposed { -1 } else { 1 }
}

/// Whether two faces lie flat on one another, as the front and the back of a two-sided sheet do at its rim.
fn is_fold(faces: &dyn Faces, a: HalfEdge, b: HalfEdge) -> bool {
    let (corners, first) = (faces.corners(a.face()), a.0 as usize);
    let [start, end, apex] = [0, 1, 2].map(|step| corners[(first + step) % 3]);
    let [a, b] =
        [apex, faces.corner(b.following().following().0)].map(|apex| (end - start).cross(apex - start));
    // This is 0.08 degrees, which leaves room for coordinates that were rounded to six digits.
    a.dot(b) > 0.0 && a.normalize().dot(b.normalize()) > 1.0 - 1e-6
}

fn stack_of(net: i32) -> Stack {
    Stack::Of(net.clamp(-127, 127) as i8)
}

/// Stacks the faces that have the same three vertices.
fn stack_triangles(len: usize, topology: &Topology) -> (Vec<Stack>, Vec<Duplicate>) {
    let stack = |face| if topology.is_collapsed(face) { Stack::Nothing } else { Stack::Alone };
    let (mut stacks, mut duplicates) = ((0..len).map(stack).collect::<Vec<_>>(), Vec::new());
    let apex = |edge: HalfEdge| topology.start(edge.following().following());
    topology.each_edge(
        |_| true,
        |ring| {
            // Each stack is met at the edge between its two lowest vertices.
            let (low, high) = topology.ends(ring[0]);
            ring.sort_unstable_by_key(|&edge| (apex(edge), edge));
            let same = ring.chunk_by(|&a, &b| apex(a) == apex(b));
            for same in same.filter(|same| same.len() > 1 && low < high && high < apex(same[0])) {
                let (original, mut net) = (same[0].face(), 1);
                for &edge in &same[1..] {
                    let is_opposed = topology.direction(edge) != topology.direction(same[0]);
                    duplicates.push(Duplicate {
                        face: edge.face() as u32,
                        original: original as u32,
                        is_opposed,
                    });
                    stacks[edge.face()] = Stack::Nothing;
                    net += sign(is_opposed);
                }
                stacks[original] = stack_of(net);
            }
        },
    );
    (stacks, duplicates)
}
