//! No process of an adapter is left behind. These tests watch processes with `ps`, and so need Unix.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::runner::{MISBEHAVING_ADAPTER, Project, assert_outcome};

/// Waits for something that another process does.
#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Whether a process is gone, or is a zombie that only waits to be collected.
fn has_ended(process_id: &str) -> bool {
    let output = Command::new("ps").args(["-o", "stat=", "-p", process_id]).output().unwrap();
    matches!(output.stdout.trim_ascii().first(), None | Some(b'Z'))
}

/// The adapter, its child and its temporary folder are all gone.
fn assert_nothing_is_left(note: &str) {
    let [adapter, child, folder] = note.lines().collect::<Vec<_>>()[..] else { panic!("{note}") };
    for id in [adapter, child] {
        eventually(|| has_ended(id));
    }
    eventually(|| !fs::exists(folder).unwrap());
}

#[test]
fn a_hang_costs_one_check_and_leaves_no_process() {
    let project = Project::of_faults(&["dies", "hangs"]);
    project.test("--timeout 5 --report r.json").expect(1, &[]);
    assert_outcome(&project.outcomes("r.json"), "t_hangs/read_latest", "timeout", "within 5 s");
    assert_outcome(&project.outcomes("r.json"), "t_hangs/read_latest.count", "pass", "");
    assert_nothing_is_left(&project.read("answers/tables/generated/hanging"));
    assert_nothing_is_left(&project.read("answers/tables/generated/died"));
}

#[test]
fn no_process_outlives_a_killed_dat() {
    let project = Project::of_faults(&["hangs"]);
    let mut dat = project.command(&format!("test {MISBEHAVING_ADAPTER} --timeout 600")).spawn().unwrap();
    eventually(|| project.path("answers/tables/generated/hanging").exists());
    dat.kill().unwrap();
    dat.wait().unwrap();
    assert_nothing_is_left(&project.read("answers/tables/generated/hanging"));
}
