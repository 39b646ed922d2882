//! The engines in the manual of dat 0.1.0 still work. The files in `released/` are its examples, word for word.

use super::adapters::python::run_adapter;
use super::{Project, TWO_ROWS, assert_outcome, spec};

mod rust_engine {
    use delta_dat::internals::run_suite;
    use delta_dat::testing::Outcome;

    use super::{Project, TWO_ROWS, spec};

    include!("released/engine.rs");

    #[test]
    fn compiles_and_reads() {
        // The example's `main` takes the test binary's own arguments, so it is compiled but not run.
        let _ = main;
        let project = Project::of_specs([("plain", spec("long", TWO_ROWS, ""))]);
        let reader = MyReader(Greeting { ops: vec!["read".into()], ..Greeting::default() });
        let results = run_suite(&project.path("out"), &reader).unwrap();
        let read = results.iter().find(|result| result.check == "read_latest").unwrap();
        assert_eq!(read.outcome, Outcome::Pass, "{read}");
    }
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn the_minimal_adapter_reads() {
    let project = Project::of_specs([("plain", spec("long", TWO_ROWS, ""))]);
    project.write("minimal.py", include_str!("released/minimal_adapter.py"));
    run_adapter(&project, "test --report r.json", "minimal.py").expect(0, &[]);
    assert_outcome(&project.outcomes("r.json"), "t_plain/read_latest", "pass", "");
}

#[test]
#[ignore = "needs DAT_PYTHON"]
fn a_panic_that_the_old_python_module_calls_an_error_is_a_crash() {
    let project = Project::of_specs([("plain", spec("long", TWO_ROWS, "may_refuse: true"))]);
    let adapter = r#"import sys
print('{"name": "old", "version": "1", "ops": ["read"]}', flush=True)
for line in sys.stdin:
    print('{"status": "error", "message": "PanicException: index out of bounds"}', flush=True)
"#;
    project.write("old.py", adapter);
    run_adapter(&project, "test --report r.json", "old.py").expect(1, &[]);
    assert_outcome(&project.outcomes("r.json"), "t_plain/read_latest", "crash", "PanicException");
}
