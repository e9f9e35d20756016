//! The queries of meshes.

use std::any::Any;
use std::convert::identity;

use abreast::batch::Input;
use abreast::index::{Clearance, Region};
use abreast::prelude::*;
use abreast::soa::Id;
use pyo3::prelude::*;

use crate::arguments::{Arguments, Number, Results, value_error};
use crate::searches::{Built, Listed, Question, Searchable, built, cast, hits};

impl<T: Number> Searchable<T> for MeshIndex<T> {
    fn search<'a>(&'a self, question: Question<'a, T>, a: &Arguments<'a, T>) -> Results<'a, T> {
        match question.name {
            "contains" => a.results(self.contains(a.next())),
            "signed_nearest" => a.results(self.signed_nearest_within(a.next(), question.limit)),
            "side_nearest" => a.results(self.side_nearest_within(a.next(), question.limit)),
            "nearest_to_spheres" => a.results(self.nearest_to_within(a.spheres::<Vector3<T>>(), a.next())),
            "nearest_to_capsules" => a.results(self.nearest_to_within(a.capsules::<Vector3<T>>(), a.next())),
            "nearest_to_segments" => a.results(self.nearest_to_within(a.segments::<Vector3<T>>(), a.next())),
            "nearest_to_triangles" => {
                a.results(self.nearest_to_within(a.triangles::<Vector3<T>>(), a.next()))
            }
            "first_touch_spheres" => a.results(self.first_touch(a.spheres::<Vector3<T>>(), a.next())),
            "first_touch_capsules" => a.results(self.first_touch(a.capsules::<Vector3<T>>(), a.next())),
            "clearance" => a.results(self.clearance_within(other(question)?, poses(a), a.next())),
            "intersects" => a.results(self.intersects(other(question)?, poses(a))),
            _ => cast(self, question, a),
        }
    }

    fn list(&self, question: Question<'_, T>, a: &Arguments<'_, T>) -> PyResult<Listed<T>> {
        match question.name {
            "overlapping_spheres" => overlapping(self, a.spheres::<Vector3<T>>(), a.engine),
            "overlapping_capsules" => overlapping(self, a.capsules::<Vector3<T>>(), a.engine),
            "overlapping_segments" => overlapping(self, a.segments::<Vector3<T>>(), a.engine),
            "overlapping_triangles" => overlapping(self, a.triangles::<Vector3<T>>(), a.engine),
            "overlapping_boxes" => overlapping(self, a.aabbs::<Vector3<T>>(), a.engine),
            "pairs_within" => {
                let other = other(question)?;
                Listed::filled::<Clearance<T>, _>(
                    |pairs| self.pairs_within(other, poses(a), a.next(), pairs, a.engine),
                    identity,
                )
            }
            "open_edges" => Ok(Listed::new::<Id<T>>(vec![0, 1], {
                let count = self.open_edges() as u32;
                move |_| count
            })),
            "normals" => Ok(Listed::one((0..).map_while(|element| self.normal(element)).collect())),
            _ => hits(self, question, a),
        }
    }

    fn moved(&self, a: &Arguments<'_, T>) -> Built<T> {
        let mut index = self.clone();
        built(index.refit(a.next()).map(|()| index))
    }
}

fn other<T: Number>(question: Question<'_, T>) -> PyResult<&MeshIndex<T>> {
    let mesh = question.other.and_then(|other| (other as &dyn Any).downcast_ref());
    mesh.ok_or_else(|| value_error("the other index is no mesh of this precision"))
}

fn poses<'a, T: Number>(a: &Arguments<'a, T>) -> impl Input<Transform3<T>> + use<'a, T> {
    batch::transform::<T>(a.next(), a.next(), a.next())
}

fn overlapping<T: Number, S: Region<T>>(
    mesh: &MeshIndex<T>,
    shapes: impl Input<S>,
    engine: Engine,
) -> PyResult<Listed<T>> {
    Listed::filled::<Id<T>, _>(|lists| mesh.overlapping(shapes, lists, engine), identity)
}
