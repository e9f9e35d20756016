//! Where the output goes. A file is replaced whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::input::is_standard;

pub struct Destination {
    /// What a failure says first.
    failure: String,
    kind: Kind,
}

enum Kind {
    Stdout,
    /// A device, a pipe or an inherited descriptor: none can be replaced.
    Stream(File),
    /// A file beside `path`, which takes its place in the end.
    Draft {
        draft: NamedTempFile,
        path: PathBuf,
    },
}

impl Destination {
    /// Opens `path`, or else standard output. It must not be one of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        let path = path.filter(|path| !is_standard(path));
        let name = path.map_or("standard output".into(), Path::to_string_lossy);
        let failure = format!("cannot write to {name}");
        if let Some(output) = regular_file(path, Handle::stdout) {
            let is_output = |input: &&Path| {
                let input = Some(*input).filter(|path| !is_standard(path));
                regular_file(input, Handle::stdin).is_some_and(|input| input == output)
            };
            ensure!(!inputs.iter().any(is_output), "{failure}: it is also an input, which would be lost");
        }
        let kind = path.map_or(Ok(Kind::Stdout), Kind::open).context(failure.clone())?;
        Ok(Self { failure, kind })
    }

    pub fn is_terminal(&self) -> bool {
        match &self.kind {
            Kind::Stdout => io::stdout().is_terminal(),
            Kind::Stream(file) => file.is_terminal(),
            Kind::Draft { .. } => false,
        }
    }

    /// A nameless file, on the output's own disk if it has one.
    pub fn scratch_file(&self) -> Result<File> {
        self.explain(match &self.kind {
            Kind::Draft { path, .. } => tempfile::tempfile_in(folder(path)),
            _ => tempfile::tempfile(),
        })
    }

    /// Names the output in an error.
    pub fn explain<T>(&self, result: io::Result<T>) -> Result<T> {
        result.with_context(|| self.failure.clone())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.kind {
            Kind::Stdout => io::stdout().write_all(bytes),
            Kind::Stream(file) => file.write_all(bytes),
            Kind::Draft { draft, .. } => draft.as_file_mut().write_all(bytes),
        };
        self.explain(written)
    }

    /// Makes what was written the output.
    pub fn commit(self) -> Result<()> {
        let committed = match self.kind {
            Kind::Stdout => io::stdout().flush(),
            Kind::Stream(_) => Ok(()),
            Kind::Draft { draft, path } => {
                // Some file systems report a full disk only now, and the old file must outlive that.
                let synced = if path.exists() { draft.as_file().sync_data() } else { Ok(()) };
                synced.and_then(|()| draft.persist(path).map(drop).map_err(|failure| failure.error))
            }
        };
        committed.context(self.failure)
    }
}

impl Kind {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening, which changes nothing, also refuses a folder and a file that is not ours to write.
        let old = match File::options().append(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let links: Vec<_> = chain_of_links(path).collect();
        let is_descriptor = links.iter().any(|link| link.starts_with("/dev/fd") || link.starts_with("/proc"));
        match old {
            Some((metadata, file)) if is_descriptor || !metadata.is_file() => Ok(Self::Stream(file)),
            old => {
                let path = links.last().map_or(path, PathBuf::as_path).to_owned();
                Ok(Self::Draft { draft: draft(&path, old.map(|(metadata, _)| metadata))?, path })
            }
        }
    }
}

/// An empty file beside `path`, with the permissions of the `old` file there.
fn draft(path: &Path, old: Option<Metadata>) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    let draft = tempfile::Builder::new().prefix(".abreast-").make_in(folder(path), create)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let litter = draft.path().to_owned();
    // This fails where signals are already ignored, as under `nohup`. They are to stay so.
    let interrupted = move || {
        fs::remove_file(&litter).ok();
        std::process::exit(130);
    };
    ctrlc::try_set_handler(interrupted).ok();
    Ok(draft)
}

/// `path`, then what it links to, and so on. The last need not exist.
fn chain_of_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The identity of `path`, or else of a standard stream, if it is a regular file.
fn regular_file(path: Option<&Path>, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    match path {
        // Opening a named pipe would wait for its other end.
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok())?,
        None => standard().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|data| data.is_file())),
    }
}
