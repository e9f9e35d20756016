//! Where the results go.

use std::fs;
use std::process::Stdio;

use abreast_io::{Options, Points};

use crate::{Folder, Run};

const RESULT: &str = "index,distance,nearest_x,nearest_y,element\n0,2.0,1.0,0.0,0\n";

fn folder() -> Folder {
    let (axis, bad) = ("x,y\n0,0\n10,0\n", "x,y\n1,2\n1,two\n");
    Folder::with(&[("axis.csv", axis), ("p.csv", "x,y\n1,2\n"), ("bad.csv", bad), ("old.csv", "old\n")])
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

fn file_count(folder: &Folder) -> usize {
    fs::read_dir(folder.path("")).unwrap().count()
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = folder();
    for output in ["old.csv", "new.csv", "new.ply"] {
        folder.run(&format!("distance bad.csv --to axis.csv -o {output}")).assert_fails("line 3");
    }
    assert_eq!((read(&folder, "old.csv").as_str(), file_count(&folder)), ("old\n", 4));
    assert_eq!(folder.run("distance p.csv --to axis.csv -o old.csv").text(), "");
    assert_eq!((read(&folder, "old.csv").as_str(), file_count(&folder)), (RESULT, 4));
}

#[test]
fn an_input_is_not_overwritten_under_any_name() {
    let folder = folder();
    fs::hard_link(folder.path("p.csv"), folder.path("twin.csv")).unwrap();
    for output in ["p.csv", "./axis.csv", "twin.csv"] {
        folder.run(&format!("distance p.csv --to axis.csv -o {output}")).assert_fails("it is also an input");
    }
    assert_eq!(read(&folder, "p.csv"), "x,y\n1,2\n");
}

#[test]
fn tsv_has_tabs() {
    let folder = folder();
    folder.run("distance p.csv --to axis.csv -o out.TSV").text();
    assert_eq!(read(&folder, "out.TSV"), RESULT.replace(',', "\t"));
}

#[test]
fn ply_holds_the_points_from_dark_near_to_yellow_far() {
    let folder = folder();
    fs::write(folder.path("p.csv"), "x,y\n1,0\n2,99\n3,4\n").unwrap();
    folder.run("distance p.csv --to axis.csv --within 5 -o out.ply").text();
    let options = Options::new().with_kept_columns(["red", "green", "blue", "distance"]);
    let cloud = Points::open(folder.path("out.ply"), &options).unwrap();
    assert_eq!(cloud.as_3d().unwrap(), [[1.0, 0.0, 0.0], [3.0, 4.0, 0.0]]);
    let values = |point| cloud.kept(point).map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    assert_eq!([values(0), values(1)], [[68.0, 1.0, 84.0, 0.0], [253.0, 231.0, 37.0, 4.0]]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder();
    fs::write(folder.path("p.csv"), "1,2\n".repeat(20_000)).unwrap();
    for threads in ["", "--threads 1"] {
        let mut command = folder.command(&format!("distance p.csv --to axis.csv --as lines {threads}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    use std::thread;

    use super::*;

    #[test]
    fn a_link_stays_a_link_and_its_file_keeps_its_permissions() {
        let folder = folder();
        fs::set_permissions(folder.path("old.csv"), fs::Permissions::from_mode(0o640)).unwrap();
        for (link, file) in [("link.csv", "old.csv"), ("dangling.csv", "new.csv")] {
            symlink(file, folder.path(link)).unwrap();
            folder.run(&format!("distance p.csv --to axis.csv -o {link}")).text();
            assert!(folder.path(link).is_symlink());
            assert_eq!(read(&folder, file), RESULT);
        }
        assert_eq!(fs::metadata(folder.path("old.csv")).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_named_pipe_is_written_and_not_replaced() {
        let folder = folder();
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        let pipe = folder.path("pipe");
        let reader = thread::spawn(move || fs::read_to_string(pipe).unwrap());
        folder.run("distance p.csv --to axis.csv -o pipe").text();
        assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap(), RESULT);
    }

    #[test]
    fn a_signal_ends_the_run_as_that_signal_and_leaves_no_file() {
        for (signal, output) in [(1, "new.csv"), (2, "old.csv"), (9, "new.ply"), (15, "new.csv")] {
            let folder = folder();
            let mut command =
                folder.command(&format!("distance - --to axis.csv --as lines --threads 1 -o {output}"));
            let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
            // Once it has taken this much, it has opened its output, and waits for more.
            let mut input = child.stdin.take().unwrap();
            write!(input, "x,y,note\n{}", format!("1,2,{}\n", "a".repeat(4000)).repeat(3000)).unwrap();
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
            drop(input);
            let status = child.wait().unwrap();
            // Under `nohup` or in the background, the first two are ignored, and must stay so.
            if !(signal <= 2 && status.success()) {
                assert_eq!(status.signal(), Some(signal));
                assert_eq!((read(&folder, "old.csv").as_str(), file_count(&folder)), ("old\n", 4));
            }
        }
    }

    #[test]
    fn a_descriptor_that_appends_loses_nothing() {
        let folder = folder();
        let log = fs::File::options().append(true).open(folder.path("old.csv")).unwrap();
        Run::of(folder.command("distance p.csv --to axis.csv -o /dev/fd/1").stdout(log)).text();
        assert_eq!(read(&folder, "old.csv"), format!("old\n{RESULT}"));
    }
}
