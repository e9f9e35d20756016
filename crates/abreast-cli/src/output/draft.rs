//! A file that has no name until it is complete, so that no death of the process can leave it behind.

use std::fs::{File, Permissions};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use tempfile::NamedTempFile;

pub struct Draft {
    pub file: File,
    /// The place that it will take.
    pub path: PathBuf,
    /// Those of the file that is there now.
    permissions: Option<Permissions>,
}

impl Draft {
    pub fn new(path: PathBuf, permissions: Option<Permissions>) -> io::Result<Self> {
        let file = linkable::create(folder(&path)).or_else(|_| tempfile::tempfile_in(folder(&path)))?;
        Ok(Self { file, path, permissions })
    }

    /// Replaces whatever is at the path, in one step.
    pub fn commit(mut self) -> io::Result<()> {
        // Some file systems report a full disk only on a sync, and the old file must outlive that.
        let replaces = self.path.exists();
        if replaces {
            self.file.sync_data()?;
        }
        uninterrupted(|| {
            let beside = |create: &dyn Fn(&Path) -> io::Result<File>| {
                let file =
                    tempfile::Builder::new().prefix(".abreast-").make_in(folder(&self.path), create)?;
                self.permissions.clone().map_or(Ok(()), |old| file.as_file().set_permissions(old))?;
                io::Result::<NamedTempFile>::Ok(file)
            };
            let named = beside(&|name| linkable::link(&self.file, name).and_then(|()| self.file.try_clone()));
            let named = named.or_else(|_| {
                let mut copy = beside(&|name| File::create_new(name))?;
                self.file.rewind()?;
                io::copy(&mut self.file, copy.as_file_mut())?;
                if replaces { copy.as_file().sync_data().map(|()| copy) } else { Ok(copy) }
            })?;
            named.persist(&self.path).map(drop).map_err(|failure| failure.error)
        })
    }
}

pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Puts off an interrupt or a request to terminate until `work` is done, and then dies by that signal.
fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    static FLAGS: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
        let (may_die, caught) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in [SIGINT, SIGTERM] {
            // Without these, a signal only comes sooner.
            flag::register_conditional_default(signal, Arc::clone(&may_die)).ok();
            flag::register_usize(signal, Arc::clone(&caught), signal as usize).ok();
        }
        (may_die, caught)
    });
    let (may_die, caught) = &*FLAGS;
    may_die.store(false, SeqCst);
    let outcome = work();
    may_die.store(true, SeqCst);
    if let signal @ 1.. = caught.load(SeqCst) {
        low_level::emulate_default_handler(signal as i32).ok();
    }
    outcome
}

/// Linux can give a nameless file a name, on most file systems. Elsewhere it has to be copied.
#[cfg(target_os = "linux")]
mod linkable {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod linkable {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut file) = (folder.path().join("out"), tempfile::tempfile_in(&folder).unwrap());
        fs::write(&path, "old").unwrap();
        file.write_all(b"new").unwrap();
        Draft { file, path: path.clone(), permissions: None }.commit().unwrap();
        assert_eq!((fs::read(path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"new".to_vec(), 1));
    }
}
