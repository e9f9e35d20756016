//! Threads of our own. Those of rayon's global pool would be missing after a `fork`.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::time::Duration;
use std::{mem, process, thread};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How many threads this process may run at once.
#[pyfunction]
pub fn processors() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Threads for the process that made them.
#[pyclass(frozen, module = "abreast._native")]
pub struct Pool {
    /// Only `drop` takes them.
    threads: Option<ThreadPool>,
    process: u32,
}

#[pymethods]
impl Pool {
    #[new]
    fn new(threads: usize) -> PyResult<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "abreast".to_owned());
        let threads = builder.build().map_err(|error| PyOSError::new_err(error.to_string()))?;
        Ok(Self { threads: Some(threads), process: process::id() })
    }
}

impl Pool {
    /// Runs `work` on these threads, without the GIL.
    pub fn run<R: Send>(&self, py: Python<'_>, work: impl FnOnce() -> R + Send) -> R {
        py.detach(|| self.threads().install(work))
    }

    /// [`run`](Self::run), for work that may take long. If a signal's handler raises an
    /// exception, the work is left to end by itself.
    pub fn run_until_signal<R: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> PyResult<R> + Send + 'static,
    ) -> PyResult<R> {
        let (sender, mut receiver) = mpsc::channel();
        self.threads().spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(work)))));
        loop {
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(Duration::from_millis(50))) {
                Ok(result) => return result.unwrap_or_else(|panic| resume_unwind(panic)),
                Err(_) => py.check_signals()?,
            }
        }
    }

    /// [`run_until_signal`](Self::run_until_signal), for work on arrays. It owns them, so they outlive a caller who
    /// has left. It starts with the GIL, to borrow them.
    pub fn run_attached<R: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Python<'_>) -> PyResult<R> + Send + 'static,
    ) -> PyResult<R> {
        self.run_until_signal(py, || {
            Python::try_attach(work).unwrap_or_else(|| Err(PyOSError::new_err("Python is shutting down")))
        })
    }

    fn threads(&self) -> &ThreadPool {
        self.threads.as_ref().expect("the pool has not been dropped")
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // In a child, a thread that is no more may hold the locks that stopping it needs.
        if process::id() != self.process {
            mem::forget(self.threads.take());
        }
    }
}
