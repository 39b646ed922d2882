//! What the command says when it is given nothing, or the wrong thing.

use assert_cmd::cargo::cargo_bin_cmd;

use crate::support::Project;

#[test]
fn a_bare_dat_prints_usage() {
    let output = cargo_bin_cmd!("dat").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Usage: dat"));
}

fn commands() -> Vec<String> {
    let help = Project::empty().dat(&["--help"]).exits(0).stdout;
    let listed = help.split("\n\n").find_map(|part| part.strip_prefix("Commands:\n")).unwrap().lines();
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_an_example() {
    let project = Project::empty();
    assert!(commands().len() >= 12);
    for command in commands() {
        let help = project.dat(&[&command, "--help"]).exits(0).stdout;
        let (_, examples) =
            help.rsplit_once("\nExample").unwrap_or_else(|| panic!("{command} has no example"));
        assert!(examples.contains(&format!("dat {command}")), "{command}");
    }
}

#[test]
fn completions_know_every_command() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Project::empty().dat(&["completions", shell]).exits(0).stdout;
        assert!(commands().iter().all(|command| script.contains(command)), "{shell}");
    }
}
