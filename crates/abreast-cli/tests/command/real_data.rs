//! Real files against independent answers. `ABREAST_DATA` names the folder with `data/` and `answers/`.

use std::path::PathBuf;
use std::{env, fs};

use crate::{Run, assert_close, column, command, workspace};

fn shared() -> PathBuf {
    workspace().join(env::var_os("ABREAST_DATA").unwrap_or("../shared".into()))
}

fn run(arguments: &str) -> Run {
    Run::of(&mut command(&shared(), arguments))
}

fn answers(file: &str, name: &str) -> Vec<f64> {
    column(&fs::read_to_string(shared().join("answers").join(file)).unwrap(), name).unwrap()
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn the_planar_coastline_matches() {
    let run = run("distance answers/coastline.csv --to data/ne_50m_coastline.geojson --planar");
    assert_close(&run.column("distance"), &answers("coastline.csv", "distance"), 1e-9);
}
