//! Writing that overlaps with the search.

use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

/// The part of a writer that needs no other thread.
pub trait Sink: Send + 'static {
    type Item: Send + 'static;

    fn take(&mut self, item: Self::Item) -> Result<()>;
}

/// Hands items to a sink in order, either at once or on a thread of its own.
pub struct Outlet<S: Sink>(Option<Way<S>>);

enum Way<S: Sink> {
    Direct(S),
    Behind(SyncSender<S::Item>, JoinHandle<Result<S>>),
}

impl<S: Sink> Outlet<S> {
    pub fn new(mut sink: S, overlap: bool) -> Self {
        const WAITING_ITEMS: usize = 1;
        if !overlap {
            return Self(Some(Way::Direct(sink)));
        }
        let (sender, receiver) = mpsc::sync_channel(WAITING_ITEMS);
        let write = move || receiver.iter().try_for_each(|item| sink.take(item)).map(|()| sink);
        Self(Some(Way::Behind(sender, thread::spawn(write))))
    }

    pub fn send(&mut self, item: S::Item) -> Result<()> {
        let is_sent = match &mut self.0 {
            Some(Way::Direct(sink)) => return sink.take(item),
            Some(Way::Behind(sender, _)) => sender.send(item).is_ok(),
            None => false,
        };
        // If not, the thread has stopped, and knows why.
        if is_sent { Ok(()) } else { self.close().map(drop) }
    }

    /// Waits until the sink has taken everything.
    pub fn close(&mut self) -> Result<S> {
        let outcome = self.0.take().and_then(|way| match way {
            Way::Direct(sink) => Some(Ok(sink)),
            Way::Behind(sender, thread) => {
                drop(sender);
                thread.join().ok()
            }
        });
        outcome.context("the output has stopped")?
    }
}

impl<S: Sink> Drop for Outlet<S> {
    /// After a failure, lets the thread end its row.
    fn drop(&mut self) {
        self.close().ok();
    }
}
