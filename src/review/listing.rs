//! Finds tables by text, tag, feature and requirement, without building them.

use std::collections::BTreeSet;

use globset::Glob;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::answers::table::kind_of;
use crate::build::{BuildPlan, PlannedTable};
use crate::coverage::requirements;
use crate::diagnostic::suggest;
use crate::error::{Error, Result};
use crate::model;
use crate::protocol::features;
use crate::spec::Mistakes;
use crate::suite::format::TableKind;

/// Chooses tables. A table must match at least one entry of every list that is not empty.
#[derive(Clone, Debug, Default)]
pub struct TableFilter {
    pub tags: Vec<String>,
    /// Table features, in any letter case.
    pub features: Vec<String>,
    /// Globs on requirement ids.
    pub covers: Vec<String>,
    /// Pieces of text, in any letter case, of a table's name or of its spec's file.
    pub texts: Vec<String>,
}

/// What `dat list` shows of one table.
#[derive(Debug, Serialize)]
pub struct TableDescription {
    pub name: String,
    pub spec: String,
    pub kind: TableKind,
    pub description: String,
    pub tags: Vec<String>,
    pub covers: Vec<String>,
    /// What the protocol of any version lists or implies.
    pub features: BTreeSet<String>,
    pub source: Option<String>,
}

/// The plan's selected tables that pass the filter. Mistakes met on the way are noted in the plan.
/// A tag, feature or requirement that does not exist is an error.
pub fn list(plan: &mut BuildPlan, filter: &TableFilter) -> Result<Vec<TableDescription>> {
    check_tags(&filter.tags, plan)?;
    let ids = ids_matching(&filter.covers)?;
    let mut wanted = plan.selected();
    if !filter.tags.is_empty() {
        wanted.retain(|planned| planned.table.spec.tags.iter().any(|tag| filter.tags.contains(tag)));
    }
    if !ids.is_empty() {
        wanted.retain(|planned| planned.table.spec.covers.iter().any(|id| ids.contains(id.as_str())));
    }
    if !filter.texts.is_empty() {
        wanted.retain(|planned| has_any_text(planned, plan, &filter.texts));
    }
    let files: Vec<usize> = wanted.iter().map(|planned| planned.file).collect();
    let described: Vec<_> =
        wanted.into_par_iter().map(|planned| describe(planned, plan)).collect::<Result<_>>()?;

    let mut tables = Vec::new();
    for (file, (table, mistakes)) in files.into_iter().zip(described) {
        plan.note(file, &table.name, mistakes.into_vec());
        tables.push(table);
    }
    // A table's features are known only once the model has run, so they are filtered last.
    check_features(&filter.features, &tables)?;
    if !filter.features.is_empty() {
        tables.retain(|table| filter.features.iter().any(|name| table.has_feature(name)));
    }
    Ok(tables)
}

/// A line break counts as a space, since descriptions and comments are wrapped.
fn has_any_text(planned: &PlannedTable, plan: &BuildPlan, texts: &[String]) -> bool {
    let searched = searchable(&format!("{} {}", planned.table.name.value, plan.files[planned.file].text));
    texts.iter().any(|text| searched.contains(&searchable(text)))
}

fn searchable(text: &str) -> String {
    text.split_whitespace().filter(|word| *word != "#").join(" ").to_lowercase()
}

impl TableDescription {
    fn has_feature(&self, name: &str) -> bool {
        self.features.iter().any(|feature| feature.eq_ignore_ascii_case(name))
    }
}

fn describe(planned: &PlannedTable, plan: &BuildPlan) -> Result<(TableDescription, Mistakes)> {
    let mut mistakes = Mistakes::default();
    let changes = model::run(&planned.table, &mut mistakes)?;
    let spec = &planned.table.spec;
    let table = TableDescription {
        name: planned.table.name.value.clone(),
        spec: plan.files[planned.file].path.display().to_string(),
        kind: kind_of(&planned.table),
        description: spec.description.as_deref().unwrap_or_default().trim().to_owned(),
        tags: spec.tags.clone(),
        covers: spec.covers.iter().map(|id| id.value.clone()).collect(),
        features: changes.iter().flat_map(|change| change.protocol.features()).collect(),
        source: spec.source.clone(),
    };
    Ok((table, mistakes))
}

fn check_tags(wanted: &[String], plan: &BuildPlan) -> Result<()> {
    let known: BTreeSet<&str> =
        plan.tables.iter().flat_map(|planned| &planned.table.spec.tags).map(String::as_str).collect();
    match wanted.iter().find(|tag| !known.contains(tag.as_str())) {
        Some(tag) => Err(Error::usage(format!("no table has the tag `{tag}`; {}", suggest(tag, known)))),
        None => Ok(()),
    }
}

fn ids_matching(globs: &[String]) -> Result<BTreeSet<&'static str>> {
    let mut ids = BTreeSet::new();
    for text in globs {
        let glob = Glob::new(text).map_err(|cause| Error::usage(cause.to_string()))?.compile_matcher();
        let known = requirements::all().iter().map(|requirement| requirement.id.as_str());
        let matching: Vec<&str> = known.filter(|id| glob.is_match(id)).collect();
        if matching.is_empty() {
            return Err(Error::usage(format!(
                "no requirement matches `{text}`; {}",
                requirements::advice(text)
            )));
        }
        ids.extend(matching);
    }
    Ok(ids)
}

fn check_features(wanted: &[String], tables: &[TableDescription]) -> Result<()> {
    let in_tables = tables.iter().flat_map(|table| &table.features).map(String::as_str);
    let known: BTreeSet<&str> = features::ALL.iter().map(|feature| feature.name).chain(in_tables).collect();
    match wanted.iter().find(|name| !known.iter().any(|known| known.eq_ignore_ascii_case(name))) {
        Some(name) => {
            Err(Error::usage(format!("there is no table feature `{name}`; {}", suggest(name, known))))
        }
        None => Ok(()),
    }
}
