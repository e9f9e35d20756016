//! Real files against independent answers. `ABREAST_DATA` names the folder with `data/` and `answers/`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Run, assert_close, column, command};

fn shared() -> PathBuf {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    workspace.join(env::var_os("ABREAST_DATA").unwrap_or("../shared".into()))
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

#[test]
#[ignore = "needs ABREAST_DATA"]
fn the_route_matches_in_metres() {
    let run = run("distance answers/route.csv --to data/korita-zbevnica.gpx");
    assert_close(&run.column("distance"), &answers("route.csv", "distance"), 1e-4);
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn places_are_inside_their_countries_and_seas_are_not() {
    let land = "2.35,48.86\n28.2,-29.5\n0,-90\n100,-80\n180,67\n-178,67\n179,-16.6";
    let sea = "-30,30\n0,90\n180,0\n51,42\n-170,-70";
    let folder = crate::Folder::with(&[("p.csv", &format!("lon,lat\n{land}\n{sea}\n"))]);
    let mut command = command(&shared(), "distance --signed --to data/ne_110m_admin_0_countries.geojson");
    let distances = Run::of(command.arg(folder.path("p.csv"))).column("distance");
    let (on_land, at_sea) = distances.split_at(land.lines().count());
    assert!(on_land.iter().all(|&d| d <= 0.0) && at_sea.iter().all(|&d| d > 0.0), "{distances:?}");
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn the_bunny_matches() {
    let run = run("distance answers/bunny.csv --to data/stanford-bunny.obj");
    assert_close(&run.column("distance"), &answers("bunny.csv", "distance"), 1e-12);
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn closed_meshes_match_with_their_signs() {
    for mesh in ["fandisk", "spot"] {
        let file = format!("{mesh}.csv");
        let rows = answers(&file, "distance").into_iter().zip(answers(&file, "inside"));
        let signed: Vec<_> = rows.map(|(distance, inside)| distance * (1.0 - 2.0 * inside)).collect();
        let run = run(&format!("distance answers/{file} --to data/{mesh}.obj --signed"));
        assert_close(&run.column("distance"), &signed, 1e-12);
    }
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn every_mesh_and_map_lies_on_itself() {
    let mut count = 0;
    for entry in fs::read_dir(shared().join("data")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        // The bunny scans have vertices that no face uses.
        let options = if name.contains("bunny") { "--as points" } else { "" };
        if [".obj", ".ply", ".stl", ".geojson", ".gpx"].iter().any(|extension| name.ends_with(extension)) {
            let distances =
                run(&format!("distance data/{name} --to data/{name} {options}")).column("distance");
            // Antarctica's two vertices at the pole lie on its seam, which is no boundary.
            let on_seam = if name.contains("countries") { 2 } else { 0 };
            let on_it = distances.iter().filter(|&&distance| distance < 1e-7).count();
            assert!(on_it > 0 && on_it + on_seam == distances.len(), "{name}");
            count += 1;
        }
    }
    assert!(count >= 12, "only {count} files");
}

/// Each folder of `files` holds a case, and its runner needs Python.
#[test]
#[ignore = "needs ABREAST_DATA"]
fn files_as_people_have_them_give_the_right_answers() {
    let mut runner = Command::new("python3");
    let run = Run::of(runner.arg(shared().join("files/run.py")).arg(env!("CARGO_BIN_EXE_abreast")));
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.err);
}
