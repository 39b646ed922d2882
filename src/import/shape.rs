//! A version's schema, properties and protocol, cut down to what a spec can say.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::history::Version;
use super::nodes::{mapping, word};
use super::notes::Notes;
use crate::expr::{Expr, unasked_text};
use crate::model;
use crate::model::define::protocol::Requests;
use crate::model::define::{Draft, check_spelling, leaf, split_list, steps};
use crate::protocol::features::{self, Feature, LISTING_WRITER, MappingMode, Protocol};
use crate::protocol::{Field, Properties, Schema, is_enabled, keys};
use crate::reader::ratified_name;
use crate::spec::decode::Decode;
use crate::spec::grammar::{Column, Columns, ProtocolVersions};
use crate::spec::{At, Node, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Without the metadata that a writer keeps for itself.
    pub schema: Schema,
    pub partition_by: Vec<String>,
    pub cluster_by: Vec<String>,
    pub properties: Properties,
    /// With preview features under their ratified names, and the lists sorted.
    pub protocol: Protocol,
}

/// What a commit must ask for to reach a protocol.
#[derive(Default)]
pub struct ProtocolSteps {
    pub added: Vec<Node>,
    pub dropped: Vec<&'static str>,
    pub versions: Option<Node>,
}

impl Shape {
    pub fn of(version: &Version, with_rules: bool, notes: &mut Notes) -> Self {
        let mut trimmer = Trimmer { version, with_rules, notes };
        let schema = Schema::new(version.schema.fields.iter().map(|field| trimmer.column(field)).collect());
        let properties = version.definition().metadata.configuration.iter();
        let properties: Properties = properties
            .filter(|(key, value)| trimmer.keeps_property(key, value))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        let metadata = &version.definition().metadata;
        if metadata.name.is_some() || metadata.description.is_some() || !metadata.format.options.is_empty() {
            trimmer.notes.of_table("the table's own name, description and format options are left out");
        }
        Self {
            partition_by: version.definition().partition_fields().map(|field| field.name.clone()).collect(),
            cluster_by: trimmer.clustering(&properties),
            protocol: trimmer.protocol(),
            schema,
            properties,
        }
    }

    pub fn is_mapped(&self) -> bool {
        MappingMode::of(&self.properties).is_some_and(|mode| mode != MappingMode::None)
    }

    /// Moves `built`, the protocol that the spec has reached, as near to this one as a spec can.
    pub fn reach_protocol(&self, previous: Option<&Shape>, built: &mut Option<Protocol>) -> ProtocolSteps {
        let definition = model::Definition {
            schema: self.schema.clone(),
            properties: self.properties.clone(),
            cluster_by: (!self.cluster_by.is_empty()).then(Vec::new),
            ..Default::default()
        };
        let serve =
            |requests: &Requests| requests.clone().serve(&definition, built.as_ref(), Span::default()).ok();
        let (mut requests, mut steps) = (Requests::default(), ProtocolSteps::default());
        let (wanted, for_readers) = (self.protocol.features(), self.protocol.features_for_readers());
        let listed_before =
            previous.iter().flat_map(|previous| previous.protocol.writer_features.iter().flatten());
        for feature in
            listed_before.filter(|name| !wanted.contains(*name)).filter_map(|name| features::find(name))
        {
            requests.dropped.push((feature, Span::default()));
            steps.dropped.push(feature.name);
        }
        let versions = |protocol: &Protocol| (protocol.min_reader_version, protocol.min_writer_version);
        let (reader, writer) = versions(&self.protocol);
        let number = |version: i32| u32::try_from(version).ok()?.try_into().ok();
        let asked = At::nowhere(ProtocolVersions { reader: number(reader), writer: number(writer) });
        let at_versions =
            |requests: &Requests| serve(&Requests { versions: Some(asked.clone()), ..requests.clone() });
        let implied = at_versions(&requests).as_ref().map(Protocol::features).unwrap_or_default();
        for name in wanted.difference(&implied).filter(|_| writer == LISTING_WRITER) {
            if let Some(feature) = features::find(name) {
                requests.add(feature);
                steps.added.push(Node::quoted(name));
            } else {
                let kind = if for_readers.contains(name) { "reader" } else { "writer" };
                requests.added.insert(name.clone(), for_readers.contains(name));
                steps.added.push(mapping([("name", Node::quoted(name)), ("kind", word(kind))]));
            }
        }
        let mut served = serve(&requests);
        if let Some(exact) =
            at_versions(&requests).filter(|_| served.as_ref().map(versions) != Some((reader, writer)))
        {
            (served, steps.versions) = (Some(exact), Some(asked.encode()));
        }
        *built = served.or(built.take());
        steps
    }
}

/// Fields as the `schema` of a spec.
pub fn columns(fields: impl IntoIterator<Item = Field>) -> Node {
    let column = |field| Column { field, span: Span::default(), expressions: Vec::new() };
    Columns(fields.into_iter().map(column).collect()).encode()
}

/// Properties as a spec writes them: `true` and numbers need no quotes.
pub fn properties<'a>(entries: impl IntoIterator<Item = (&'a String, &'a String)>) -> Node {
    let value = |text: &str| match serde_json::from_str(text) {
        Ok(Json::Bool(_) | Json::Number(_)) => Node::word(text),
        _ => Node::quoted(text),
    };
    mapping(entries.into_iter().map(|(key, text)| (key, value(text))))
}

struct Trimmer<'a> {
    version: &'a Version,
    with_rules: bool,
    notes: &'a mut Notes,
}

impl Trimmer<'_> {
    /// Notes why something is left out, if there is a reason. Whether it is kept.
    fn keep_unless(&mut self, what: std::fmt::Arguments, reason: Option<String>) -> bool {
        reason.map(|reason| self.notes.of_table(format!("{what} is left out: {reason}"))).is_none()
    }

    fn unsupported(&self, feature: &Feature) -> Option<String> {
        (!self.version.definition().supports(feature))
            .then(|| format!("it has no effect, as the protocol lacks `{}`", feature.name))
    }

    /// Why a rule on rows cannot be kept. `fault` is what is wrong with its SQL.
    fn unkept_rule(&self, feature: &Feature, fault: Option<String>) -> Option<String> {
        let broken =
            || (!self.with_rules).then(|| "the history does not replay under the table's rules".to_owned());
        self.unsupported(feature)
            .or(fault.map(|fault| format!("dat cannot evaluate it ({fault})")))
            .or_else(broken)
    }

    fn column(&mut self, source: &Field) -> Field {
        let mut field = source.clone();
        field.metadata.retain(|key, _| {
            let reason = self.unkept_metadata(source, key);
            self.keep_unless(format_args!("`{key}` of column `{}`", source.name), reason)
                && !is_maintained(key)
        });
        if field.metadata.contains_key(keys::IDENTITY_START)
            && field.metadata.insert(keys::IDENTITY_ALLOW_EXPLICIT.to_owned(), true.into())
                != Some(true.into())
        {
            self.notes.of_table(format!(
                "the identity column `{}` allows explicit values, so that rows can list them",
                field.name
            ));
        }
        for inner in field.data_type.structs_mut() {
            inner.for_each_field_mut(&mut |nested| {
                for key in std::mem::take(&mut nested.metadata).keys().filter(|key| !is_maintained(key)) {
                    let reason = "a spec gives metadata only to columns".to_owned();
                    self.keep_unless(
                        format_args!("`{key}` of the field `{}` in `{}`", nested.name, source.name),
                        Some(reason),
                    );
                }
            });
        }
        field
    }

    fn unkept_metadata(&self, field: &Field, key: &str) -> Option<String> {
        let schema = &self.version.schema;
        let assigned = |schema: &Schema| {
            let sql = field.metadata_text(key).unwrap_or_default();
            let error = Expr::assigned(sql, schema, &field.data_type).err();
            error.or_else(|| unasked_text(sql, schema, &field.data_type)).map(|cause| cause.message)
        };
        match key {
            keys::GENERATION_EXPRESSION => self.unkept_rule(&features::GENERATED_COLUMNS, assigned(schema)),
            keys::DEFAULT => self.unkept_rule(&features::COLUMN_DEFAULTS, assigned(&Schema::default())),
            keys::INVARIANTS => {
                let fault = field.invariant()?.map_or_else(Some, |sql| fault_of_condition(&sql, schema));
                self.unkept_rule(&features::INVARIANTS, fault)
            }
            keys::IDENTITY_HIGH_WATER_MARK => Some("it moves only when dat numbers the rows".to_owned()),
            _ if key.starts_with("delta.identity.") => self.unkept_rule(&features::IDENTITY_COLUMNS, None),
            _ => None,
        }
    }

    fn keeps_property(&mut self, key: &str, value: &str) -> bool {
        let (definition, schema) = (self.version.definition(), &self.version.schema);
        let is_on = is_enabled(&definition.metadata.configuration, key);
        let switched_on = features::ALL.into_iter().find(|feature| is_on && feature.property == Some(key));
        let reason = match (key, switched_on) {
            _ if keys::MAINTAINED_PROPERTIES.contains(&key) => return false,
            (keys::APPEND_ONLY, Some(feature)) => self.unkept_rule(feature, None),
            (_, Some(feature)) => self.unsupported(feature),
            (keys::MAPPING_MODE, _) if !value.eq_ignore_ascii_case("none") => {
                self.unsupported(&features::COLUMN_MAPPING)
            }
            (keys::CHECKPOINT_POLICY, _) if value.eq_ignore_ascii_case("v2") => {
                self.unsupported(&features::V2_CHECKPOINT)
            }
            (keys::STATS_COLUMNS, _) => {
                let is_gone =
                    |path: &Vec<String>| path.first().is_some_and(|name| schema.field(name).is_none());
                split_list(value)
                    .iter()
                    .any(is_gone)
                    .then(|| "it names a column that the spec lacks".to_owned())
            }
            _ if key.starts_with(keys::CONSTRAINT_PREFIX) => {
                self.unkept_rule(&features::CHECK_CONSTRAINTS, fault_of_condition(value, schema))
            }
            _ => None,
        };
        let refused = || {
            let [key, value] = [key, value].map(|text| At::nowhere(text.to_owned()));
            check_spelling(&key, &value)
                .and_then(|()| Draft::default().set_property(&key, &value))
                .err()
                .map(|mistake| mistake.message)
        };
        self.keep_unless(format_args!("the property `{key}`"), reason.or_else(refused))
    }

    fn clustering(&mut self, properties: &Properties) -> Vec<String> {
        let Some(domain) = self.version.snapshot.domains.get(keys::CLUSTERING_DOMAIN) else {
            return Vec::new();
        };
        let paths = serde_json::from_str::<Json>(domain).and_then(|mut domain| {
            serde_json::from_value(domain.get_mut("clusteringColumns").map(Json::take).unwrap_or_default())
        });
        let schema = &self.version.schema;
        let definition = model::Definition {
            schema: schema.clone(),
            properties: properties.clone(),
            cluster_by: paths.ok(),
            ..Default::default()
        };
        let names = Draft::of(&definition, false).clustering_names();
        let is_whole =
            |names: &Vec<String>| names.iter().all(|name| leaf(schema, &steps(schema, name)).is_some());
        names.filter(is_whole).unwrap_or_else(|| {
            self.notes.of_table("the clustering columns are left out: they are not all columns of the spec");
            Vec::new()
        })
    }

    fn protocol(&mut self) -> Protocol {
        let source = &self.version.definition().protocol;
        let mut ratified = |names: &Option<Vec<String>>| {
            let rename = |name: &String| {
                if ratified_name(name) != name {
                    self.notes
                        .of_table(format!("the feature `{name}` is written as `{}`", ratified_name(name)));
                }
                ratified_name(name).to_owned()
            };
            Some(names.as_ref()?.iter().map(rename).collect::<BTreeSet<_>>().into_iter().collect())
        };
        Protocol {
            reader_features: ratified(&source.reader_features),
            writer_features: ratified(&source.writer_features),
            ..*source
        }
    }
}

fn is_maintained(key: &str) -> bool {
    key.starts_with("delta.columnMapping.") || key == keys::TYPE_CHANGES
}

fn fault_of_condition(sql: &str, schema: &Schema) -> Option<String> {
    Expr::predicate(sql, schema).err().map(|cause| cause.message)
}
