//! Prints each pair as it is measured.

use serde_json::Value;

use crate::Peer;

/// The time for one element on each side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub(crate) peer: Peer,
    pub(crate) ours_ns: f64,
    pub(crate) peer_ns: f64,
}

#[derive(Debug)]
pub(crate) struct Report {
    json: bool,
    has_header: bool,
}

impl Report {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, has_header: false }
    }

    pub(crate) fn print(&mut self, job: &str, pair: Pair) {
        let Pair { peer: Peer { name: peer, target }, ours_ns, peer_ns } = pair;
        if self.json {
            let (job, peer) = (Value::from(job), Value::from(peer));
            println!(r#"{{"job": {job}, "peer": {peer}, "ours_ns": {ours_ns:.4}, "peer_ns": {peer_ns:.4}}}"#);
            return;
        }
        if !std::mem::replace(&mut self.has_header, true) {
            println!("{:<28} {:<22} {:>10} {:>10} {:>8}  target", "job", "peer", "ours", "theirs", "ratio");
        }
        let ratio = peer_ns / ours_ns;
        let target = match target {
            Some(target) if ratio < target => format!("  {target}x, missed"),
            Some(target) => format!("  {target}x"),
            None => String::new(),
        };
        println!("{job:<28} {peer:<22} {:>10} {:>10} {ratio:>7.2}x{target}", time(ours_ns), time(peer_ns));
    }
}

fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s "), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| nanoseconds >= scale).unwrap_or((1.0, "ns"));
    format!("{:.2} {unit}", nanoseconds / scale)
}
