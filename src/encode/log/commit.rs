//! One change as the actions of a commit.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::{Log, LoggedCommit, lines};
use crate::diagnostic::codes::spec as codes;
use crate::encode::bounds::Collector;
use crate::encode::stats::{StatsColumns, with_tight_bounds};
use crate::encode::vectors;
use crate::model::{BuildError, Change, LiveFile};
use crate::protocol::actions::{Action, Add, Cdc, DomainMetadata, Format, Metadata, Remove, Txn};
use crate::protocol::{features, keys};
use crate::spec::grammar::{self, ActionOrder, Operation, Removes, VectorBounds};
use crate::spec::{Mistake, Mistakes, Node};

impl Log<'_> {
    /// The commit file's content.
    pub(super) fn commit(
        &mut self,
        change: &Change,
        spec: &grammar::CommitSpec,
        mistakes: &mut Mistakes,
    ) -> Result<Vec<u8>, BuildError> {
        let write = &change.write;
        let mut commit = LoggedCommit::default();
        let mut actions: Vec<Action> = (write.commit_info != Some(false))
            .then(|| Action::CommitInfo(self.commit_info(change, spec)))
            .into_iter()
            .collect();
        actions.extend(self.definition_actions(change));
        actions.extend(self.transactions_and_domains(change, spec, mistakes));
        actions.extend(
            change.effect.removed.iter().map(|live| Action::Remove(Arc::new(self.remove(change, live)))),
        );
        actions.extend(self.add_actions(change, &mut commit, mistakes)?.into_iter().map(Action::Add));
        for file in change.change_files.iter().map(|file| &self.files[file.id]) {
            commit.change_files.push(file.path.clone());
            actions.push(Action::Cdc(Cdc {
                path: file.uri.clone(),
                partition_values: file.partition_values.clone(),
                size: file.size as i64,
                data_change: false,
            }));
        }
        if write.data_files == Some(false) {
            self.lost.extend(commit.data_files.iter().chain(&commit.change_files).cloned());
        }
        if write.action_order == ActionOrder::Reversed {
            actions[usize::from(change.definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS))..].reverse();
        }

        let mut bytes = lines::of(&actions, write.null_fields);
        actions.iter().for_each(|action| self.state.apply(action));
        commit.line_count = actions.len() + spec.actions.len();
        for raw in &spec.actions {
            let line = raw.text().map_or_else(|| raw.to_json(), str::to_owned);
            actions.extend(self.apply_raw(&line, raw));
            bytes.extend(line.bytes().chain(*b"\n"));
        }
        commit.follows_model = self.disputed.is_empty() && !self.is_overridden;
        commit.actions = actions;
        self.commits.push(commit);
        Ok(bytes)
    }

    /// Replays a raw action, noting where it makes the log disagree with the model.
    fn apply_raw(&mut self, line: &str, node: &Node) -> Option<Action> {
        let Ok(action) = serde_json::from_str::<Action>(line) else {
            let names = ["add", "remove", "metaData", "protocol"];
            self.is_overridden |= node.entries().is_some()
                && names.iter().any(|name| node.get(name).is_some_and(|fields| !fields.is_null()));
            return None;
        };
        let liveness = match &action {
            Action::Add(add) => Some((add.key(), true)),
            Action::Remove(remove) => Some((remove.key(), false)),
            _ => None,
        };
        if let Some((key, _)) = liveness.filter(|(key, is_live)| self.state.is_live(key) != *is_live)
            && !self.disputed.remove(&key)
        {
            self.disputed.insert(key);
        }
        if let (Action::MetaData(raw), Some(own)) = (&action, &self.state.metadata) {
            self.is_overridden |= (&raw.schema_string, &raw.partition_columns, &raw.configuration)
                != (&own.schema_string, &own.partition_columns, &own.configuration);
        }
        self.state.apply(&action);
        Some(action)
    }

    fn commit_info(&self, change: &Change, spec: &grammar::CommitSpec) -> Json {
        let mut info = json!({});
        if change.definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) {
            info["inCommitTimestamp"] = change.time.into();
        }
        info["timestamp"] = change.time.into();
        info["operation"] = change.operation.into();
        info["operationParameters"] = match spec.operation.as_deref() {
            Some(Operation::Append(_)) => json!({"mode": "Append"}),
            Some(Operation::Overwrite(_)) => json!({"mode": "Overwrite"}),
            _ => json!({}),
        };
        if let Some(read_version) = change.version.checked_sub(1) {
            info["readVersion"] = read_version.into();
        }
        info["isBlindAppend"] = matches!(spec.operation.as_deref(), Some(Operation::Append(_))).into();
        if change.protocol.supports(&features::ROW_TRACKING) {
            let is_preserved =
                change.definition.enables(keys::ENABLE_ROW_TRACKING) || change.effect.removed.is_empty();
            info["tags"] = json!({"delta.rowTracking.preserved": is_preserved.to_string()});
        }
        info["engineInfo"] = "dat".into();
        info["txnId"] = self.transaction_id(change.version).into();
        info
    }

    pub(super) fn transaction_id(&self, version: u64) -> String {
        self.table.ids.part(format_args!("commit {version}")).to_string()
    }

    fn definition_actions(&self, change: &Change) -> Vec<Action> {
        let previous = change.version.checked_sub(1).map(|version| &self.table.changes[version as usize]);
        let mut actions = Vec::new();
        if previous.is_none_or(|previous| !Arc::ptr_eq(&previous.definition, &change.definition)) {
            let metadata = Metadata {
                id: self.table.ids.to_string(),
                name: None,
                description: None,
                format: Format { provider: "parquet".to_owned(), options: Default::default() },
                schema_string: change.definition.schema.to_json().to_string(),
                partition_columns: change.definition.partition_names(),
                configuration: change.definition.properties.clone(),
                created_time: Some(self.table.changes[0].time),
            };
            actions.extend(
                (self.state.metadata.as_deref() != Some(&metadata))
                    .then(|| Action::MetaData(Arc::new(metadata))),
            );
        }
        if previous.is_none_or(|previous| previous.protocol != change.protocol) {
            actions.push(Action::Protocol(change.protocol.as_ref().clone()));
        }
        actions
    }

    fn transactions_and_domains(
        &self,
        change: &Change,
        spec: &grammar::CommitSpec,
        mistakes: &mut Mistakes,
    ) -> Vec<Action> {
        let mut actions = Vec::new();
        for (position, txn) in spec.txn.iter().enumerate() {
            if spec.txn[..position].iter().any(|earlier| earlier.app == txn.app) {
                mistakes.add(Mistake::new(
                    codes::ILLEGAL_COMMIT,
                    txn.span,
                    format!("a commit has one `txn` for the application `{}`", txn.app),
                ));
            }
            actions.push(Action::Txn(Txn {
                app_id: txn.app.clone(),
                version: txn.version,
                last_updated: Some(change.time),
            }));
        }
        for (domain, configuration) in &change.domains {
            let last = || {
                self.state.domains.get(domain).map(|known| known.configuration.clone()).unwrap_or_default()
            };
            let (removed, configuration) =
                (configuration.is_none(), configuration.clone().unwrap_or_else(last));
            actions.push(Action::DomainMetadata(DomainMetadata {
                domain: domain.clone(),
                configuration,
                removed,
            }));
        }
        actions
    }

    fn remove(&self, change: &Change, live: &LiveFile) -> Remove {
        let (add, _) = &self.adds[&live.key()];
        let extended = change.write.removes == Removes::Extended;
        Remove {
            path: add.path.clone(),
            deletion_timestamp: extended.then_some(change.time),
            data_change: !change.effect.rearranges,
            extended_file_metadata: extended.then_some(true),
            partition_values: extended.then(|| add.partition_values.clone()),
            size: extended.then_some(add.size),
            deletion_vector: add.deletion_vector.clone(),
            base_row_id: add.base_row_id,
            default_row_commit_version: add.default_row_commit_version,
        }
    }

    fn add_actions(
        &mut self,
        change: &Change,
        commit: &mut LoggedCommit,
        mistakes: &mut Mistakes,
    ) -> Result<Vec<Arc<Add>>, BuildError> {
        let effect = &change.effect;
        let with_new_vector: Vec<&LiveFile> = effect
            .added
            .iter()
            .filter(|live| live.vector.is_some() && !self.adds.contains_key(&live.key()))
            .collect();
        let mut new_vectors = vectors::write(self.table, change, &with_new_vector)?.into_iter();
        let columns = (effect.refreshes_stats || change.write.vector_bounds == VectorBounds::Tight)
            .then(|| StatsColumns::of(&change.definition));
        let marks_bounds = change.protocol.supports(&features::DELETION_VECTORS);
        let mut adds = Vec::with_capacity(effect.added.len());
        for live in &effect.added {
            let stats_of = |rows| {
                let columns = columns.as_ref().expect("they are worked out where statistics are");
                Ok::<_, BuildError>(columns.to_json(
                    live.file.rows.len(),
                    &Collector::of_rows(&rows, &columns.leaves)?.bounds,
                    &change.write,
                ))
            };
            if effect.refreshes_stats {
                self.files[live.file.id].stats = stats_of(live.physical_rows(&change.definition, false))?;
            }
            let (file, earlier) = (&self.files[live.file.id], self.adds.get(&live.key()));
            let (deletion_vector, vector_file) = match (earlier, &live.vector) {
                (Some((add, path)), _) => (add.deletion_vector.clone(), path.clone()),
                (None, Some(_)) => {
                    new_vectors.next().map_or((None, None), |(descriptor, path)| (Some(descriptor), path))
                }
                (None, None) => (None, None),
            };
            match (earlier, &live.vector) {
                (Some(_), _)
                    if [Some(&file.path), vector_file.as_ref()]
                        .into_iter()
                        .flatten()
                        .any(|path| self.removed.contains(path)) =>
                {
                    mistakes.add(Mistake::new(
                        codes::ILLEGAL_COMMIT,
                        self.table.span_of(change),
                        "this would bring back a file that `vacuum` has removed",
                    ));
                }
                (None, None) => commit.data_files.push(file.path.clone()),
                (None, Some(_)) if commit.vector_files.last() != vector_file.as_ref() => {
                    commit.vector_files.extend(vector_file.clone())
                }
                _ => {}
            }
            let stats = if live.vector.is_some() {
                let is_tight = change.write.vector_bounds == VectorBounds::Tight;
                let stats = if is_tight {
                    stats_of(live.rows(&change.definition, false))?
                } else {
                    file.stats.clone()
                };
                // The protocol demands the row count of a file with a vector, whatever else is left out.
                Some(with_tight_bounds(
                    &stats.unwrap_or_else(|| format!(r#"{{"numRecords":{}}}"#, live.file.rows.len())),
                    is_tight,
                ))
            } else {
                file.stats
                    .as_ref()
                    .map(|stats| if marks_bounds { with_tight_bounds(stats, true) } else { stats.clone() })
            };
            let add = Arc::new(Add {
                path: file.uri.clone(),
                partition_values: file.partition_values.clone(),
                size: file.size as i64,
                modification_time: file.time,
                data_change: !effect.rearranges,
                stats,
                tags: None,
                deletion_vector,
                base_row_id: live.row_ids.map(|ids| ids.base),
                default_row_commit_version: live.row_ids.map(|ids| ids.commit_version as i64),
                clustering_provider: live.file.clustered.then(|| "dat".to_owned()),
            });
            self.adds.insert(live.key(), (add.clone(), vector_file));
            adds.push(add);
        }
        Ok(adds)
    }
}
