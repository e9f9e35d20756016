//! Runs the built command as a user would.

mod answers;
mod formats;
mod globe;
mod guesses;
mod lines;
mod options;
mod output;
mod real_data;
mod released;
mod shapes;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// The folder that holds `samples`: the package's, or the workspace's where git makes no links.
fn home() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().find(|folder| folder.join("samples").is_dir()).unwrap()
}

/// A folder to run the command in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.path(name), text).unwrap());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        command(self.0.path(), arguments)
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_abreast"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

/// Measures from the first file to the second.
fn run(files: &[(&str, &str)], options: &str) -> Run {
    Folder::with(files).run(&format!("distance {} --to {} {options}", files[0].0, files[1].0))
}

/// A finished run.
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code(), out: text(stdout), err: text(stderr) }
    }

    /// The output of a run that succeeded.
    #[track_caller]
    fn text(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}", self.err);
        &self.out
    }

    #[track_caller]
    fn column(&self, name: &str) -> Vec<f64> {
        column(self.text(), name).unwrap()
    }

    #[track_caller]
    fn assert_says(&self, message: &str) {
        assert!(self.err.contains(message), "{message:?} is not in {:?}", self.err);
    }

    #[track_caller]
    fn assert_fails(&self, message: &str) {
        assert!(matches!(self.code, Some(1 | 2)), "exit code {:?}: {}", self.code, self.err);
        self.assert_says(message);
    }
}

fn column(csv: &str, name: &str) -> Option<Vec<f64>> {
    let mut lines = csv.lines();
    let at = lines.next()?.split(',').position(|cell| cell == name)?;
    Some(lines.map(|line| line.split(',').nth(at).unwrap().parse().unwrap()).collect())
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (row, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "row {row}: {found}, expected {expected}");
    }
}

#[test]
fn compare_times_every_backend() {
    let run = Run::of(&mut command(home(), "compare"));
    for query in ["point_segment", "point_triangle", "ray_plane", "reflect", "slerp"] {
        let row = run.text().lines().find(|line| line.starts_with(query)).unwrap();
        assert_eq!(row.matches(" ns").count(), abreast::Backend::available().count());
    }
}
