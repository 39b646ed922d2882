//! A suite as test cases.

use std::path::Path;
use std::process::ExitCode;

use delta_dat::testing::{Acceptance, Answer, Deltalake, Engine, Failure, Greeting, Request, Verdict};
use delta_dat::{BuildOptions, Level};

use crate::support::Project;

/// Says that every table has two rows.
struct AlwaysTwo(Greeting);

impl Engine for AlwaysTwo {
    fn greeting(&self) -> &Greeting {
        &self.0
    }

    fn ask(&self, _: &Path, _: &Request) -> Result<Answer, Failure> {
        Ok(Answer::Count(2))
    }
}

fn always_two() -> AlwaysTwo {
    AlwaysTwo(Greeting { name: "two".into(), ops: vec!["count".into()], ..Greeting::default() })
}

fn suite() -> (Project, Acceptance) {
    let project = Project::with_specs(&[
        ("advised", "{schema: {id: int}, level: should, commits: [{append: [1]}]}"),
        ("one", "{schema: {id: int}, commits: [{append: [1]}]}"),
        ("two", "{schema: {id: int}, commits: [{append: [1, 2]}]}"),
    ]);
    let acceptance =
        Acceptance::build(&BuildOptions::new([project.path("specs")], project.path("out"))).unwrap();
    (project, acceptance)
}

fn verdict(acceptance: &Acceptance, id: &str) -> Verdict {
    let [case] = &acceptance.clone().only([id]).cases().unwrap()[..] else { panic!("{id} is not one case") };
    case.run(&always_two()).unwrap()
}

#[test]
fn cases_are_judged_as_the_command_judges_them() {
    let (project, acceptance) = suite();
    assert_eq!(verdict(&acceptance, "two/read_latest.count"), Verdict::Passed);
    assert!(
        matches!(verdict(&acceptance, "one/read_latest.count"), Verdict::Failed(why) if why.contains("expected 1, got 2"))
    );
    assert!(matches!(verdict(&acceptance, "two/read_latest"), Verdict::Skipped(_)));
    assert!(matches!(verdict(&acceptance, "advised/read_latest.count"), Verdict::Tolerated(_)));
    assert!(matches!(
        verdict(&acceptance.clone().level(Level::Should), "advised/read_latest.count"),
        Verdict::Failed(_)
    ));
    assert!(acceptance.clone().only(["typo"]).cases().is_err());

    let listed = "{wrong: [read_latest.count]}";
    project.write(
        "known.yaml",
        format!("{{format_version: 1, readers: {{two: {{one: {listed}, two: {listed}}}}}}}"),
    );
    let acceptance = acceptance.known_failures(project.path("known.yaml"));
    assert!(matches!(verdict(&acceptance, "one/read_latest.count"), Verdict::Tolerated(_)));
    assert!(
        matches!(verdict(&acceptance, "two/read_latest.count"), Verdict::Failed(why) if why.contains("no longer fails"))
    );
}

#[test]
fn the_harness_has_one_case_a_check() {
    let (project, acceptance) = suite();
    let log = project.path("log").display().to_string();
    let arguments = |filter| ["acceptance", "--logfile", &log, filter];
    assert_eq!(acceptance.run_with(arguments(""), Deltalake::default()).unwrap(), ExitCode::SUCCESS);
    assert!(project.read("log").contains(&format!("{} passed", acceptance.cases().unwrap().len())));
    assert_eq!(acceptance.run_with(arguments("two::"), always_two()).unwrap(), ExitCode::SUCCESS);
    assert_ne!(acceptance.run_with(arguments("one::"), always_two()).unwrap(), ExitCode::SUCCESS);
    assert!(project.read("log").contains("one::read_latest.count"));
}
