//! Draws the README's chart, as SVG, from two files of `peers --json`: of a default build, and of a native one.

use std::error::Error;
use std::fmt::Write;
use std::{env, fs};

use serde_json::Value;

/// A job, the words for it, and its peers. The first is the usual way, and an expert takes the fastest in either build.
const JOBS: [(&str, &str, &[&str]); 12] = [
    ("mesh_far", "Distance to a mesh, from afar", &["parry", "parry_sorted", "embree"]),
    ("mesh_near", "Distance to a mesh, from near it", &["parry", "parry_sorted", "embree"]),
    ("cloud", "Nearest of a million points", &["kiddo", "kiddo_sorted"]),
    ("lidar_k16", "16 neighbours in a LiDAR scan", &["kiddo", "kiddo_sorted"]),
    ("rays_camera_ordered", "Camera rays against a mesh", &["embree", "embree_packets"]),
    ("rays_incoherent", "Scattered rays against a mesh", &["obvhs", "embree"]),
    ("slerp", "Slerp", &["glam", "ultraviolet"]),
    ("point_segment", "Point to segment", &["glam", "ultraviolet", "native_loop"]),
    ("broad_2d", "Broad phase, 100,000 boxes", &["parry"]),
    ("circle_contact_mixed", "Circles among mixed shapes", &["parry_mixed", "parry"]),
    ("circles", "A step of 10,000 circles", &["box2d", "rapier"]),
    ("pyramid", "A step of a pyramid of boxes", &["box2d", "rapier"]),
];

const WIDTH: usize = 780;
const BAR: usize = 16;
const ROW: usize = 2 * BAR + 10;
const TOP: usize = 60;
const COLORS: [&str; 2] = ["lightsteelblue", "steelblue"];

/// Where a ratio lies across the picture. The scale is logarithmic, so that a loss shows as a gain does.
fn across(ratio: f64) -> f64 {
    490.0 + 46.0 * ratio.log2()
}

/// The best time of one side in a job, against this peer or any.
fn best(lines: &[Value], job: &str, peer: Option<&str>, side: &str) -> Option<f64> {
    let runs = lines.iter().filter(|line| line["job"] == job && peer.is_none_or(|peer| line["peer"] == peer));
    runs.filter_map(|line| line[side].as_f64()).reduce(f64::min)
}

/// The ratio and the label of the usual way, and of the expert's. Our side is always that of the default build.
fn bars([default, native]: &[Vec<Value>; 2], job: &str, peers: &[&str]) -> Option<[(f64, String); 2]> {
    let ours = best(default, job, None, "ours_ns")?;
    let bar = |lines: &[Value], peer: &str, suffix: &str| {
        let label = peer.replace("box2d", "Box2D").replace("embree", "Embree").replace('_', " ") + suffix;
        Some((best(lines, job, Some(peer), "peer_ns")? / ours, label))
    };
    let all = peers.iter().flat_map(|peer| [bar(default, peer, ""), bar(native, peer, ", native")]);
    Some([bar(default, peers[0], "")?, all.flatten().min_by(|a, b| a.0.total_cmp(&b.0))?])
}

fn read(argument: usize) -> Result<Vec<Value>, Box<dyn Error>> {
    let text = fs::read_to_string(env::args().nth(argument).ok_or("usage: chart DEFAULT.json NATIVE.json")?)?;
    Ok(serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let builds = [read(1)?, read(2)?];
    let mut rows = Vec::new();
    for (job, words, peers) in JOBS {
        rows.push((
            words,
            bars(&builds, job, peers).ok_or(format!("no times of {job} against {}", peers[0]))?,
        ));
    }
    rows.sort_by(|a, b| b.1[1].0.total_cmp(&a.1[1].0));

    let (mut svg, bottom) = (String::new(), TOP + ROW * rows.len());
    let height = bottom + 24;
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
<text x="12" y="22" font-weight="bold">How many times as fast abreast is, on one thread and with no compiler flags</text>"#
    )?;
    let legend = [
        (12, "a peer as it is usually used"),
        (232, "the best peer, with sorted queries and a native build if they help"),
    ];
    for ((x, words), color) in legend.into_iter().zip(COLORS) {
        writeln!(svg, r#"<rect x="{x}" y="34" width="14" height="14" fill="{color}"/>"#)?;
        writeln!(svg, r#"<text x="{}" y="46">{words}</text>"#, x + 20)?;
    }
    for tick in [0.25, 1.0, 4.0, 16.0] {
        let (x, color) = (across(tick), if tick == 1.0 { "black" } else { "lightgray" });
        writeln!(svg, r#"<path d="M{x} {TOP}V{bottom}" stroke="{color}"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{x}" y="{}" text-anchor="middle" fill="dimgray">{tick}x</text>"#,
            bottom + 16
        )?;
    }
    for (row, (words, bars)) in rows.iter().enumerate() {
        writeln!(svg, r#"<text x="12" y="{}">{words}</text>"#, TOP + ROW * row + BAR + 9)?;
        for (at, (ratio, peer)) in bars.iter().enumerate() {
            let top = TOP + ROW * row + BAR * at + 5;
            let (left, right, line) = (across(ratio.min(1.0)), across(ratio.max(1.0)), top + 12);
            let (color, digits) = if *ratio < 1.0 { ("darkorange", 2) } else { (COLORS[at], 1) };
            writeln!(svg, r#"<text x="240" y="{line}" fill="dimgray">{peer}</text>"#)?;
            writeln!(
                svg,
                r#"<rect x="{left:.1}" y="{top}" width="{:.1}" height="14" fill="{color}"/>"#,
                right - left
            )?;
            writeln!(svg, r#"<text x="{:.1}" y="{line}">{ratio:.digits$}x</text>"#, right + 6.0)?;
        }
    }
    println!("{svg}</svg>");
    Ok(())
}
