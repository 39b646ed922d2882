use std::{path::Path, process::ExitCode};

use delta_dat::BuildOptions;
use delta_dat::testing::{Acceptance, Answer, Engine, Failure, Greeting, Request, Subject};

struct MyReader(Greeting);

impl Engine for MyReader {
    fn greeting(&self) -> &Greeting {
        &self.0
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        match request {
            Request::Read(query) if (&query.timestamp, &query.predicate, &query.columns) == (&None, &None, &None) => {
                // Your reader goes here. `?` makes its error a refusal.
                Ok(Answer::Rows(Subject::table(table, query.version)?.rows().clone().into()))
            }
            _ => Err(Failure::Unsupported("only whole versions".into())),
        }
    }
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let (ops, features) = (vec!["read".into()], vec!["deletionVectors".into()]);
    let reader = MyReader(Greeting { name: "mine".into(), ops, features, ..Greeting::default() });
    // `Acceptance::standard(folder)` takes every table. A folder under CARGO_TARGET_TMPDIR lasts between runs.
    let folder = tempfile::tempdir()?;
    let some = BuildOptions { only: vec!["reference_table_*".into()], ..BuildOptions::standard(&folder)? };
    Ok(Acceptance::build(&some)?.run(reader)?)
}
