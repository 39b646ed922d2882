//! A report as one HTML page: features against engines, the causes, the areas, and a list of the checks.

mod data;
mod grid;
mod runs;

use self::data::PageData;
use self::grid::PageGrid;
use self::runs::PageRun;
use super::account::{provenance, shortfalls};
use crate::error::Result;
use crate::markup::html;
use crate::text::count;
use crate::verdict::TestResults;

/// The parts of the page's script, each after those that it uses.
const SCRIPT: [&str; 6] = [
    include_str!("../templates/report/data.js"),
    include_str!("../templates/report/address.js"),
    include_str!("../templates/report/diff.js"),
    include_str!("../templates/report/check.js"),
    include_str!("../templates/report/causes.js"),
    include_str!("../templates/report/list.js"),
];

/// The page, with its script and its data inside it.
pub(super) fn render(results: &TestResults) -> Result<String> {
    let runs = PageRun::of(results);
    let data = PageData::of(results);
    let context = minijinja::context! {
        features => PageGrid::of_features(results, &runs),
        areas => PageGrid::of_areas(results, &runs),
        shortfalls => shortfalls(results),
        table_count => count(data.table_count(), "table"),
        check_count => count(data.check_count(), "check"),
        provenance => provenance(results),
        runs,
        data,
        style => include_str!("../templates/report/page.css"),
        script => SCRIPT.join("\n"),
    };
    html::render(include_str!("../templates/report/page.html"), context)
}
