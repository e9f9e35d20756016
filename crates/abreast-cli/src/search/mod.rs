//! From a target to the library call that answers the command line.

mod cloud;
mod lines;
mod mesh;
mod numbers;
mod question;

use abreast_io::{Features, Space, Target};
use anyhow::{Result, bail};

pub use self::question::{Measure, Question, Search};

pub fn build(target: Target, features: &Features, question: Question) -> Result<Search> {
    match (target, question.space) {
        (Target::Mesh(mesh), _) => mesh::search(mesh, features, question),
        (Target::Polylines(lines), Space::Xyz) => lines::in_space(&lines, features, question),
        (Target::Polylines(lines), _) => lines::on_map(&lines, features, question),
        (Target::Cloud(points), _) => cloud::search(points, features, question),
        _ => bail!("this kind of target cannot be searched"),
    }
}
