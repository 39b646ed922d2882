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

use super::bench::{BenchTable, DatFault, TableBench};
use super::document::{with, word};
use super::shrink::shrink;
use super::{FeatureSet, generate};
use crate::build::on_threads;
use crate::spec::Node;
use crate::spec::print::{Syntax, print};

/// How many failures of one kind are shrunk and shown.
const SHOWN: usize = 2;

/// The seeds to try: the first `usual` ones, unless `DAT_SEEDS` names others.
fn seeds(usual: u64) -> Range<u64> {
    let Ok(given) = std::env::var("DAT_SEEDS") else { return 0..usual };
    let (start, end) = given.split_once("..").expect("DAT_SEEDS is a range such as 0..5000");
    let seeds = start.parse().unwrap()..end.parse().unwrap();
    assert!(!Range::is_empty(&seeds), "DAT_SEEDS={given} holds no seed, so nothing would be tested");
    seeds
}

fn spec(seed: u64, features: &FeatureSet) -> Node {
    with(&generate(&format!("seed_{seed}"), seed, features), "versions", word("all"))
}

fn dat_fault(kind: &str, message: impl ToString) -> DatFault {
    DatFault { kind: kind.to_owned(), message: message.to_string() }
}

/// Fails with the shrunk specs of which the property does not hold.
fn for_all(
    usual: u64,
    features: &FeatureSet,
    property: impl Fn(&Node, &BenchTable) -> Result<(), DatFault> + Sync,
) {
    let bench = TableBench::new().unwrap();
    let check = |document: &Node| property(document, &bench.build(document).unwrap()?);
    let report = on_threads(0, || Ok(report_failures(seeds(usual), features, &check))).unwrap();
    assert!(report.is_empty(), "{report}");
}

/// Describes the seeds that fail the check, by the kind of failure. It is empty if all pass.
fn report_failures(
    seeds: Range<u64>,
    features: &FeatureSet,
    check: &(dyn Fn(&Node) -> Result<(), DatFault> + Sync),
) -> String {
    let results: Vec<_> = seeds.into_par_iter().map(|seed| (seed, check(&spec(seed, features)))).collect();
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for (seed, result) in results {
        if let Err(fault) = result {
            by_kind.entry(fault.kind).or_default().push(seed);
        }
    }
    let mut report = String::new();
    for (kind, seeds) in by_kind {
        report += &format!("\n{kind}: {} seeds, such as {:?}\n", seeds.len(), &seeds[..seeds.len().min(10)]);
        for seed in seeds.into_iter().take(SHOWN) {
            let mut fails = |document: &Node| Ok(check(document).is_err_and(|fault| fault.kind == kind));
            let small = shrink(&spec(seed, features), &|| false, &mut fails).unwrap();
            report += &format!("{}\n{}\n", check(&small).unwrap_err().message, print(&small, Syntax::Yaml));
        }
    }
    report
}
