//! Picks the jobs, and runs their races.

use std::time::{Duration, Instant};

use crate::report::{Pair, Report};
use crate::{Side, Verdict, is_smoke};

/// Short work is repeated for this long between two readings of the clock.
const ROUND: Duration = Duration::from_millis(1);

/// Work that outlasts the time for a race still gets this many rounds.
const FEWEST_ROUNDS: usize = 3;

/// What a group offers its jobs to.
#[derive(Debug)]
pub struct Bench {
    pub(crate) filters: Vec<String>,
    pub(crate) race_time: Duration,
    pub(crate) report: Report,
    pub(crate) offered: Vec<String>,
    pub(crate) failures: Vec<String>,
}

impl Bench {
    /// Runs `job` if the command line asks for it. Set up inside the closure, and share costly input
    /// through a `LazyCell`, so that a job that is left out costs nothing.
    pub fn job(&mut self, name: &str, job: impl FnOnce(&mut Job)) {
        self.offered.push(name.to_owned());
        if !self.filters.is_empty() && !self.filters.iter().any(|filter| matches(filter, name)) {
            return;
        }
        let mut running = Job { race_time: self.race_time, ..Job::default() };
        job(&mut running);
        if is_smoke() && running.failures.is_empty() {
            println!("{name} ... ok");
        }
        for pair in running.pairs {
            self.report.print(name, pair);
        }
        self.failures.extend(running.failures.iter().map(|failure| format!("{name}: {failure}")));
    }
}

/// A filter is a job's name, or the start of one and then `*`.
pub(crate) fn matches(filter: &str, name: &str) -> bool {
    filter.strip_suffix('*').map_or(filter == name, |start| name.starts_with(start))
}

/// Whom a race is against.
#[derive(Clone, Copy, Debug)]
pub struct Peer {
    pub(crate) name: &'static str,
    pub(crate) target: Option<f64>,
}

impl Peer {
    /// A peer's name in lower case. A variant takes a suffix, as in `parry_sorted`.
    #[must_use]
    pub const fn new(name: &'static str) -> Self {
        Self { name, target: None }
    }

    /// How many times as fast as this peer we mean to be.
    #[must_use]
    pub const fn target(self, ratio: f64) -> Self {
        Self { target: Some(ratio), ..self }
    }
}

/// One job's races.
#[derive(Debug, Default)]
pub struct Job {
    race_time: Duration,
    median: bool,
    pairs: Vec<Pair>,
    failures: Vec<String>,
}

impl Job {
    /// Keeps the median round in place of the best: for work whose delays are what is being measured.
    pub fn keep_median(&mut self) {
        self.median = true;
    }

    /// Runs each side once and has `check` compare their states. Then it times them in turn, and keeps
    /// the best round of each, divided by `elements`. Sides that disagree fail the command, untimed.
    ///
    /// Race a peer again to try another of its APIs or layouts: its fastest is the one reported.
    pub fn race<A, B>(
        &mut self,
        peer: Peer,
        elements: usize,
        ours: &mut Side<'_, A>,
        theirs: &mut Side<'_, B>,
        check: impl FnOnce(&A, &B) -> Verdict,
    ) {
        let first = [ours.time(ROUND, f64::INFINITY), theirs.time(ROUND, f64::INFINITY)];
        if let Err(difference) = check(&ours.state, &theirs.state) {
            return self.failures.push(format!("{} disagrees: {difference}", peer.name));
        }
        if is_smoke() {
            return;
        }
        // The first calls count as a round only if they dwarf the clock's own error.
        let mut rounds = if first[0].min(first[1]) > ROUND.as_secs_f64() { vec![first] } else { Vec::new() };
        let (start, mut latest) = (Instant::now(), first);
        while rounds.len() < FEWEST_ROUNDS || start.elapsed() < self.race_time {
            latest = [ours.time(ROUND, latest[0]), theirs.time(ROUND, latest[1])];
            rounds.push(latest);
        }
        let [ours_ns, peer_ns] = [0, 1].map(|side| {
            rounds.sort_by(|a, b| a[side].total_cmp(&b[side]));
            rounds[if self.median { rounds.len() / 2 } else { 0 }][side] * 1e9 / elements as f64
        });
        let pair = Pair { peer, ours_ns, peer_ns };
        match self.pairs.iter_mut().find(|earlier| earlier.peer.name == peer.name) {
            Some(earlier) if pair.peer_ns < earlier.peer_ns => *earlier = pair,
            Some(_) => {}
            None => self.pairs.push(pair),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_is_a_whole_name_unless_it_ends_in_a_star() {
        assert!(matches("slerp", "slerp") && matches("slerp*", "slerp_32"));
        assert!(!matches("slerp", "slerp_32"));
    }

    #[test]
    fn sides_that_disagree_get_no_figure() {
        let (mut job, mut ours, mut theirs) =
            (Job::default(), Side::returning(|| 1.0), Side::returning(|| 2.0));
        job.race(Peer::new("other"), 1, &mut ours, &mut theirs, |a, b| crate::agree(*a, *b, 0.1));
        assert_eq!((job.pairs.len(), job.failures.len()), (0, 1));
    }

    #[test]
    fn a_peer_raced_twice_is_reported_once_and_reset_before_each_call() {
        let (mut job, mut ours) = (Job::default(), Side::returning(|| 1));
        let mut theirs = Side::new(7, |steps| *steps += 1).reset(|steps| *steps = 0);
        for _ in 0..2 {
            job.race(Peer::new("other"), 1, &mut ours, &mut theirs, |a, b| crate::agree(*a, Some(*b), 0.0));
        }
        assert_eq!((job.pairs.len(), job.failures.len(), theirs.state), (1, 0, 1));
    }
}
