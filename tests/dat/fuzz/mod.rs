//! `dat fuzz`, through the binary and an adapter with a hidden fault.

use std::fs;
use std::path::PathBuf;

use crate::support::{Project, Ran};

const SOUND: &str = "--engine-cmd 'python3 adapter.py'";
const FAULTY: &str = "--engine-cmd 'python3 adapter.py faulty' --features deletionVectors --seed 1";

fn project() -> Project {
    let project = Project::empty();
    project.write("adapter.py", include_str!("counting_adapter.py"));
    project
}

fn command(project: &Project, line: &str) -> std::process::Command {
    let words = shlex::split(line).unwrap();
    project.command(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

fn dat(project: &Project, line: &str) -> Ran {
    Ran::of(&mut command(project, line))
}

fn saved(project: &Project, folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(project.path(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The line, less its `dat`, with which a report says to run a subcommand.
fn command_in<'a>(report: &'a str, subcommand: &str) -> &'a str {
    let mut commands = report.lines().filter_map(|line| line.strip_prefix("dat "));
    commands.find(|command| command.starts_with(subcommand)).unwrap()
}

#[test]
fn a_fault_is_shrunk_reported_and_then_known() {
    let project = project();
    dat(&project, &format!("fuzz {FAULTY} --cases 100"))
        .exits(1)
        .says("new: wrong on a table with delete, deletionVectors, emptied_files=keep, vector_storage=inline")
        .says("1 new fault, 0 known");
    let files = saved(&project, "fuzz-findings/counter");
    assert_eq!(files.len(), 3, "{files:?}");
    let report = fs::read_to_string(&files[0]).unwrap();
    let spec = fs::read_to_string(&files[2]).unwrap();
    assert!(spec.lines().count() <= 25 && spec.contains("expect:"), "{spec}");
    assert!(report.contains("counter 1.0") && report.contains("count(*): expected 0, got 1"), "{report}");

    let archive = flate2::read::GzDecoder::new(fs::File::open(&files[1]).unwrap());
    tar::Archive::new(archive).unpack(project.path("unpacked")).unwrap();
    let folder = &saved(&project, "unpacked")[0];
    assert!(folder.join("README.md").is_file() && folder.join("table/_delta_log").is_dir());

    dat(&project, command_in(&report, "build")).exits(0);
    dat(&project, command_in(&report, "test")).exits(1).says("count(*): expected 0, got 1");

    dat(&project, &format!("fuzz {FAULTY} --cases 100")).exits(0).says("0 new faults, 1 known");
    fs::rename(project.path("fuzz-findings/counter"), project.path("specs")).unwrap();
    dat(&project, &format!("fuzz {FAULTY} --cases 100 --known specs")).exits(0).says("0 new faults, 1 known");
}

#[test]
fn a_sound_engine_passes_and_nothing_is_left_behind() {
    let project = project();
    fs::create_dir(project.path("tmp")).unwrap();
    let mut fuzz = command(&project, &format!("fuzz {SOUND} --seed 1 --cases 20"));
    Ran::of(fuzz.env("TMPDIR", project.path("tmp"))).exits(0).says("20 tables").says("0 new faults");
    assert!(saved(&project, "tmp").is_empty() && !project.path("fuzz-findings").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    use std::io::{BufRead, BufReader};

    use rustix::process::{Pid, Signal, kill_process};

    let project = project();
    let mut fuzz = command(&project, &format!("fuzz {FAULTY} --cases 5000"));
    let mut child = fuzz.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("new:")));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let summary = lines.last().unwrap();
    assert!(summary.contains("1 new fault") && !summary.starts_with("5000"), "{summary}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(saved(&project, "fuzz-findings/counter").len(), 3);
}

#[test]
fn wrong_usage_names_its_cause() {
    let project = project();
    for (options, cause) in [
        ("--features deletionVector", "did you mean `deletionVectors`?"),
        ("--features columnMapping", "counter does not claim the feature `columnMapping`"),
        ("--writer", "counter cannot write"),
        ("--time soon", "such as 30s, 5m or 2h"),
        ("--known nowhere", "nowhere"),
    ] {
        dat(&project, &format!("fuzz {SOUND} {options}")).exits(2).says(cause);
    }
}
