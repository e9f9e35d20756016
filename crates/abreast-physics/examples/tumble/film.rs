//! Records bodies frame by frame, and writes them as an SVG that plays in a loop.

use std::f32::consts::TAU;
use std::fmt;
use std::time::Duration;

use abreast_physics::prelude::*;

/// The picture is in whole centimetres, which keeps it small.
const SCALE: f32 = 100.0;
const TERRAIN: &str = "#a9b0b8";

pub struct Film {
    size: Vec2,
    frame: Duration,
    frames: usize,
    terrain: String,
    tracks: Vec<Track>,
}

struct Track {
    body: Handle,
    drawing: String,
    first_frame: usize,
    /// The position and the angle in each frame from the first.
    poses: Vec<(Vec2, f32)>,
}

impl Film {
    pub fn new(size: Vec2, frame: Duration) -> Self {
        Self { size, frame, frames: 0, terrain: String::new(), tracks: Vec::new() }
    }

    pub fn line(&mut self, vertices: &[Vec2]) {
        let points = points(vertices);
        self.terrain += &format!(r#"<path d="M{points}" fill="none" stroke="{TERRAIN}" stroke-width="6"/>"#);
    }

    pub fn hill(&mut self, hill: Sphere<Vec2>) {
        let (center, radius) = (hill.center * SCALE, hill.radius * SCALE);
        self.terrain += &format!(
            r#"<circle cx="{:.0}" cy="{:.0}" r="{radius:.0}" fill="{TERRAIN}"/>"#,
            center.x, center.y
        );
    }

    /// Films a body from the next frame on.
    pub fn follow(&mut self, world: &World, body: Handle, color: &str) {
        let Some(BodyShape::Parts(parts)) = world.shape(body) else { return };
        // A shape is a core and a radius around it, which is just what a round stroke draws.
        let draw = |part: &Convex<Vec2>| {
            let (points, width) = (points(part.vertices()), 2.0 * part.radius() * SCALE);
            format!(r#"<path d="M{points}Z" fill="{color}" stroke="{color}" stroke-width="{width:.0}"/>"#)
        };
        let drawing = parts.iter().map(draw).collect();
        self.tracks.push(Track { body, drawing, first_frame: self.frames, poses: Vec::new() });
    }

    /// Takes a frame.
    pub fn shoot(&mut self, world: &World) {
        for track in &mut self.tracks {
            let state = world.state(track.body).expect("no body is removed");
            // Angles wrap at half a turn, where the picture would spin the long way round.
            let turns = track.poses.last().map_or(0.0, |(_, last)| ((last - state.angle) / TAU).round());
            track.poses.push((state.position, state.angle + turns * TAU));
        }
        self.frames += 1;
    }

    fn write_track(&self, f: &mut fmt::Formatter<'_>, track: &Track) -> fmt::Result {
        let timing =
            format!(r#"dur="{}s" repeatCount="indefinite""#, (self.frame * self.frames as u32).as_secs_f32());
        let poses = (0..self.frames).map(|frame| track.poses[frame.saturating_sub(track.first_frame)]);
        let (places, angles): (Vec<_>, Vec<_>) = poses
            .map(|(position, angle)| (points(&[position]), format!("{:.0}", angle.to_degrees())))
            .unzip();
        // A viewer that does not animate shows the middle frame.
        let still = self.frames / 2;
        write!(
            f,
            r#"<g transform="translate({}) rotate({})">{}"#,
            places[still], angles[still], track.drawing
        )?;
        for (kind, additive, values) in [("translate", "replace", places), ("rotate", "sum", angles)] {
            write!(f, r#"<animateTransform attributeName="transform" type="{kind}" additive="{additive}" "#)?;
            write!(f, r#"{timing} values="{}"/>"#, values.join(";"))?;
        }
        if track.first_frame > 0 {
            let entry = track.first_frame as f32 / (self.frames - 1) as f32;
            write!(f, r#"<animate attributeName="opacity" calcMode="discrete" {timing} "#)?;
            write!(f, r#"values="0;1" keyTimes="0;{entry:.3}"/>"#)?;
        }
        writeln!(f, "</g>")
    }
}

impl fmt::Display for Film {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.size.x * SCALE, self.size.y * SCALE);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="640" height="{}">"#,
            640.0 * height / width
        )?;
        writeln!(f, "<title>Bodies tumble over a ramp and two hills, past a turning paddle</title>")?;
        writeln!(
            f,
            r##"<rect width="{width}" height="{height}" fill="#f7f5f0" stroke="{TERRAIN}" stroke-width="6"/>"##
        )?;
        writeln!(
            f,
            r#"<g transform="matrix(1 0 0 -1 0 {height})" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        writeln!(f, "{}", self.terrain)?;
        self.tracks.iter().try_for_each(|track| self.write_track(f, track))?;
        writeln!(f, "</g></svg>")
    }
}

fn points(points: &[Vec2]) -> String {
    let point = |point: &Vec2| format!("{:.0},{:.0}", point.x * SCALE, point.y * SCALE);
    points.iter().map(point).collect::<Vec<_>>().join(" ")
}
