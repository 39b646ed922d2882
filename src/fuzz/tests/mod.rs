//! Properties of the builder on random specs. `DAT_SEEDS=0..5000` runs them on other seeds.

mod builder;
mod generator;
#[cfg(feature = "deltalake")]
mod kernel;
mod mangled;
mod oracle;
mod reader;
mod search;

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::bench::{Bench, Flaw, Table};
use super::document::{with, word};
use super::shrink::shrink;
use super::{Features, generate};
use crate::build::on_threads;
use crate::spec::Node;
use crate::spec::convert::{Syntax, print};

/// How many failures of one kind are shrunk and shown.
const SHOWN: usize = 2;

fn seeds(usual: u64) -> Range<u64> {
    let Ok(given) = std::env::var("DAT_SEEDS") else { return 0..usual };
    let (start, end) = given.split_once("..").expect("DAT_SEEDS is a range such as 0..5000");
    start.parse().unwrap()..end.parse().unwrap()
}

fn spec(seed: u64, features: &Features) -> Node {
    with(&generate(&format!("seed_{seed}"), seed, features), "versions", word("all"))
}

fn flaw(kind: &str, message: impl ToString) -> Flaw {
    Flaw { kind: kind.to_owned(), message: message.to_string() }
}

/// Fails with the shrunk specs of which the property does not hold.
fn for_all(usual: u64, features: &Features, property: impl Fn(&Node, &Table) -> Result<(), Flaw> + Sync) {
    let bench = Bench::new().unwrap();
    let check = |document: &Node| property(document, &bench.build(document).unwrap()?);
    let report = || {
        let failures: Vec<_> = seeds(usual)
            .into_par_iter()
            .filter_map(|seed| Some((check(&spec(seed, features)).err()?.kind, seed)))
            .collect();
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        failures.into_iter().for_each(|(kind, seed)| by_kind.entry(kind).or_default().push(seed));
        let mut report = String::new();
        for (kind, seeds) in by_kind {
            report +=
                &format!("\n{kind}: {} seeds, such as {:?}\n", seeds.len(), &seeds[..seeds.len().min(10)]);
            for seed in seeds.into_iter().take(SHOWN) {
                let mut fails = |document: &Node| Ok(check(document).is_err_and(|flaw| flaw.kind == kind));
                let small = shrink(&spec(seed, features), &mut fails)?;
                report +=
                    &format!("{}\n{}\n", check(&small).unwrap_err().message, print(&small, Syntax::Yaml));
            }
        }
        Ok(report)
    };
    let report = on_threads(0, report).unwrap();
    assert!(report.is_empty(), "{report}");
}
