//! Draws the README's chart, as SVG, from the lines of `peers --json` on standard input.

use std::error::Error;
use std::fmt::Write;

use serde_json::Value;

/// The job and the peer of each bar, and the words for that job.
const BARS: [(&str, &str, &str); 13] = [
    ("mesh_far", "parry", "Distance to a mesh, from afar"),
    ("slerp", "glam", "Slerp"),
    ("mesh_near", "parry", "Distance to a mesh, from near it"),
    ("cloud", "kiddo", "Nearest of a million points"),
    ("point_segment", "glam", "Point to segment"),
    ("slerp", "ultraviolet", "Slerp"),
    ("broad_2d", "parry", "Broad phase, 100,000 boxes"),
    ("rays_camera", "obvhs", "Camera rays against a mesh"),
    ("circles", "rapier", "A step of 10,000 circles"),
    ("point_segment", "ultraviolet", "Point to segment"),
    ("circles", "box2d", "A step of 10,000 circles"),
    ("pyramid", "box2d", "A step of a pyramid of boxes"),
    ("circle_contact_mixed", "parry", "Circles in a scene of mixed shapes"),
];

const WIDTH: usize = 760;
const ROW: usize = 24;
const TOP: usize = 40;

/// Where a ratio lies across the picture. The scale is logarithmic, so that a loss shows as a gain does.
fn across(ratio: f64) -> f64 {
    475.0 + 48.0 * ratio.log2()
}

/// The ratio of the best times, where a pair was run more than once.
fn ratio(lines: &[Value], job: &str, peer: &str) -> Result<f64, String> {
    let best = |side: &str| {
        let runs = lines.iter().filter(|line| line["job"] == job && line["peer"] == peer);
        runs.filter_map(|line| line[side].as_f64()).reduce(f64::min)
    };
    let (ours, theirs) =
        best("ours_ns").zip(best("peer_ns")).ok_or(format!("no times of {job} against {peer}"))?;
    Ok(theirs / ours)
}

fn main() -> Result<(), Box<dyn Error>> {
    let lines: Vec<Value> =
        serde_json::Deserializer::from_reader(std::io::stdin()).into_iter().collect::<Result<_, _>>()?;
    let mut bars = Vec::new();
    for (job, peer, words) in BARS {
        bars.push((ratio(&lines, job, peer)?, peer.replace("box2d", "Box2D"), words));
    }
    bars.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut svg, bottom) = (String::new(), TOP + ROW * bars.len());
    let height = bottom + ROW;
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13">"#
    )?;
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="12" y="24" font-weight="bold">How many times as fast abreast is as each peer, on one thread</text>"#
    )?;
    for tick in [0.25, 1.0, 4.0, 16.0] {
        let (x, colour) = (across(tick), if tick == 1.0 { "black" } else { "lightgray" });
        writeln!(svg, r#"<path d="M{x} {TOP}V{bottom}" stroke="{colour}"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{x}" y="{}" text-anchor="middle" fill="dimgray">{tick}x</text>"#,
            bottom + 16
        )?;
    }
    for (row, (ratio, peer, words)) in bars.iter().enumerate() {
        let (top, line) = (TOP + ROW * row + 4, TOP + ROW * row + 17);
        let (left, right) = (across(ratio.min(1.0)), across(ratio.max(1.0)));
        let (colour, digits) = if *ratio < 1.0 { ("darkorange", 2) } else { ("steelblue", 1) };
        writeln!(
            svg,
            r#"<text x="12" y="{line}">{words}</text><text x="255" y="{line}" fill="dimgray">{peer}</text>"#
        )?;
        writeln!(
            svg,
            r#"<rect x="{left:.1}" y="{top}" width="{:.1}" height="16" fill="{colour}"/>"#,
            right - left
        )?;
        writeln!(svg, r#"<text x="{:.1}" y="{line}">{ratio:.digits$}x</text>"#, right + 6.0)?;
    }
    println!("{svg}</svg>");
    Ok(())
}
