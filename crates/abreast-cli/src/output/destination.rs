//! Where the output goes. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::draft::{Draft, folder};
use crate::names::is_standard;

pub struct Destination {
    /// What a failure says first.
    failure: String,
    kind: Kind,
}

enum Kind {
    Stdout,
    /// A device, a pipe or an inherited descriptor: none can be replaced.
    Stream(File),
    Draft(Draft),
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

    /// Whether both are standard output, or would replace the same file.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let place =
            |draft: &Draft| Some(folder(&draft.path).canonicalize().ok()?.join(draft.path.file_name()?));
        match (&self.kind, &other.kind) {
            (Kind::Stdout, Kind::Stdout) => true,
            (Kind::Draft(first), Kind::Draft(second)) => place(first) == place(second),
            (Kind::Draft(draft), Kind::Stdout) | (Kind::Stdout, Kind::Draft(draft)) => {
                regular_file(None, Handle::stdout)
                    .is_some_and(|out| Handle::from_path(&draft.path).is_ok_and(|file| file == out))
            }
            _ => false,
        }
    }

    pub fn is_terminal(&self) -> bool {
        match &self.kind {
            Kind::Stdout => io::stdout().is_terminal(),
            Kind::Stream(file) => file.is_terminal(),
            Kind::Draft(_) => false,
        }
    }

    /// A nameless file, on the output's own disk if it has one.
    pub fn scratch_file(&self) -> Result<File> {
        self.explain(match &self.kind {
            Kind::Draft(draft) => tempfile::tempfile_in(folder(&draft.path)),
            _ => tempfile::tempfile(),
        })
    }

    /// A second handle on the output, for a library to write to.
    pub fn handle(&self) -> Result<File> {
        self.explain(match &self.kind {
            Kind::Stdout => Err(io::ErrorKind::Unsupported.into()),
            Kind::Stream(file) | Kind::Draft(Draft { file, .. }) => file.try_clone(),
        })
    }

    /// Whether it is an empty file, in which a writer may go back.
    pub fn can_seek(&self) -> bool {
        matches!(self.kind, Kind::Draft(_))
    }

    /// Names the output in an error.
    pub fn explain<T>(&self, result: Result<T, impl Into<anyhow::Error>>) -> Result<T> {
        result.map_err(|error| error.into().context(self.failure.clone()))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.kind {
            Kind::Stdout => io::stdout().write_all(bytes),
            Kind::Stream(file) | Kind::Draft(Draft { file, .. }) => file.write_all(bytes),
        };
        self.explain(written)
    }

    /// Makes what was written the output.
    pub fn commit(self) -> Result<()> {
        let committed = match self.kind {
            Kind::Stdout => io::stdout().flush(),
            Kind::Stream(_) => Ok(()),
            Kind::Draft(draft) => draft.commit(),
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
                Draft::new(path, old.map(|(metadata, _)| metadata.permissions())).map(Self::Draft)
            }
        }
    }
}

/// `path`, then what it links to, and so on. The last need not exist.
fn chain_of_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// The identity of `path`, or else of a standard stream, if it is a regular file.
fn regular_file(path: Option<&Path>, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    match path {
        // Opening a named pipe would wait for its other end.
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok())?,
        None => standard().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|data| data.is_file())),
    }
}
