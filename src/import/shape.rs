//! A version's schema, properties and protocol as a spec can say them.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::sync::Arc;

use serde_json::Value as Json;

use super::history::HeldVersion;
use super::nodes::{mapping, word};
use super::notes::Notes;
use super::trim::Trimmer;
use crate::model;
use crate::model::define::protocol::Requests;
use crate::protocol::features::{self, LISTING_WRITER, MappingMode, Protocol};
use crate::protocol::{Field, Properties, Schema, keys};
use crate::reader::SnapshotDefinition;
use crate::spec::decode::Decode;
use crate::spec::grammar::{ColumnSpec, ColumnSpecs, ProtocolVersions};
use crate::spec::{At, Node, Span};

/// All of a version that is not its rows.
#[derive(Clone, Debug, PartialEq)]
pub struct VersionShape {
    /// Without the metadata that a writer keeps for itself.
    pub schema: Schema,
    pub partition_by: Vec<String>,
    pub cluster_by: Vec<String>,
    pub properties: Properties,
    /// With its lists sorted.
    pub protocol: Protocol,
    /// Whether the spec holds its rows to the table's rules.
    pub with_rules: bool,
}

/// What a commit must ask for to reach a protocol.
#[derive(Default)]
pub struct ProtocolSteps {
    /// The items of `features` or `add_features`.
    pub added: Vec<Node>,
    /// The items of `drop_features`.
    pub dropped: Vec<&'static str>,
    /// The value of `protocol`, where the versions would not follow from the rest.
    pub versions: Option<Node>,
}

/// Gives the shapes of one version after another. Versions that define the table alike share one.
pub struct ShapeMaker {
    with_rules: bool,
    /// How much lower the spec's numbers are than the versions' own.
    shift: u64,
    latest: Option<MadeShape>,
}

struct MadeShape {
    definition: Arc<SnapshotDefinition>,
    clustering: Option<String>,
    shape: Arc<VersionShape>,
}

impl ShapeMaker {
    /// Without `with_rules`, every rule on rows is left out.
    pub fn new(with_rules: bool, shift: u64) -> Self {
        Self { with_rules, shift, latest: None }
    }

    /// Notes what is left out.
    pub fn shape_of(&mut self, version: &HeldVersion, notes: &mut Notes) -> Arc<VersionShape> {
        if let Some(latest) = &self.latest
            && Arc::ptr_eq(&latest.definition, &version.definition)
            && latest.clustering == version.clustering
        {
            return latest.shape.clone();
        }
        let mut shape = VersionShape::of(version, self.with_rules, notes);
        shape.renumber(self.shift);
        let made = MadeShape {
            definition: version.definition.clone(),
            clustering: version.clustering.clone(),
            shape: Arc::new(shape),
        };
        self.latest.insert(made).shape.clone()
    }
}

impl VersionShape {
    fn of(version: &HeldVersion, with_rules: bool, notes: &mut Notes) -> Self {
        let mut trimmer = Trimmer { version, with_rules, notes };
        let schema = Schema::new(version.schema().fields.iter().map(|field| trimmer.column(field)).collect());
        let properties = trimmer.properties();
        trimmer.note_name_and_format();
        Self {
            partition_by: version.definition.partition_fields().map(|field| field.name.clone()).collect(),
            cluster_by: trimmer.clustering(&properties),
            protocol: trimmer.protocol(),
            schema,
            properties,
            with_rules,
        }
    }

    /// Fields as the `schema` of a spec. Without rules, the limit of a `char` or a `varchar` is only metadata.
    pub fn columns(&self, fields: &[Field]) -> Node {
        let mut columns = Vec::with_capacity(fields.len());
        for field in fields {
            columns.push(ColumnSpec {
                field: field.clone(),
                span: Span::default(),
                expressions: Vec::new(),
                spells_lengths: self.with_rules,
            });
        }
        ColumnSpecs(columns).encode()
    }

    /// Whether columns are mapped, by name or by id.
    pub fn is_mapped(&self) -> bool {
        MappingMode::of(&self.properties).is_some_and(|mode| mode != MappingMode::None)
    }

    /// Moves `reached`, the protocol that the spec has so far, as near to this one as a spec can.
    /// The model is asked what each request would give, so that the spec asks only for what is not implied.
    pub fn reach_protocol(&self, previous: Option<&Self>, reached: &mut Option<Protocol>) -> ProtocolSteps {
        let (mut requests, mut steps) = (Requests::default(), ProtocolSteps::default());
        let wanted = self.protocol.features();
        for name in previous.map(|previous| self.droppable_since(previous)).unwrap_or_default() {
            if !wanted.contains(&name)
                && let Some(feature) = features::find(&name)
            {
                requests.dropped.push((feature, Span::default()));
                steps.dropped.push(feature.name);
            }
        }

        if self.protocol.min_writer_version == LISTING_WRITER {
            // Nothing implies a preview, but with one the ratified name is no longer implied.
            for preview in features::ALL.into_iter().filter(|feature| feature.preview_of.is_some()) {
                if wanted.contains(preview.name) && !requests.keeps(preview, reached.as_ref()) {
                    steps.added.push(self.request_feature(preview.name, &mut requests));
                }
            }
            let implied = self.serve(self.with_own_versions(&requests), reached.as_ref());
            let implied = implied.as_ref().map(Protocol::features).unwrap_or_default();
            for name in wanted.difference(&implied) {
                steps.added.push(self.request_feature(name, &mut requests));
            }
        }

        let mut served = self.serve(requests.clone(), reached.as_ref());
        let has_own_versions = served.as_ref().is_some_and(|served| {
            served.min_reader_version == self.protocol.min_reader_version
                && served.min_writer_version == self.protocol.min_writer_version
        });
        if !has_own_versions
            && let Some(exact) = self.serve(self.with_own_versions(&requests), reached.as_ref())
        {
            served = Some(exact);
            steps.versions = Some(self.own_versions().encode());
        }
        if served.is_some() {
            *reached = served;
        }
        steps
    }

    /// The features of the previous version that count as dropped if this one lacks them. A writer that starts
    /// to list features may leave out those that a legacy version implied, and has dropped nothing by that.
    fn droppable_since(&self, previous: &Self) -> BTreeSet<String> {
        let (old, new) = (&previous.protocol, &self.protocol);
        let goes_down = new.min_reader_version < old.min_reader_version
            || new.min_writer_version < old.min_writer_version;
        if old.writer_features.is_some() || goes_down { old.features() } else { BTreeSet::new() }
    }

    /// Moves the version before which checkpoints are protected, for a spec whose numbers are `shift` lower.
    fn renumber(&mut self, shift: u64) {
        if let Some(text) = self.properties.get_mut(keys::PROTECTED_BEFORE)
            && let Ok(version) = text.parse::<u64>()
        {
            *text = version.saturating_sub(shift).to_string();
        }
    }

    /// Adds a feature to the requests, and gives it as a spec lists it.
    fn request_feature(&self, name: &str, requests: &mut Requests) -> Node {
        if let Some(feature) = features::find(name) {
            requests.add(feature);
            return Node::quoted(name);
        }
        let binds_readers = self.protocol.features_for_readers().contains(name);
        requests.added.insert(name.to_owned(), binds_readers);
        let kind = if binds_readers { "reader" } else { "writer" };
        mapping([("name", Node::quoted(name)), ("kind", word(kind))])
    }

    /// The protocol that the model gives a table of this shape, or `None` if it refuses the requests.
    fn serve(&self, requests: Requests, current: Option<&Protocol>) -> Option<Protocol> {
        let definition = model::Definition {
            schema: self.schema.clone(),
            properties: self.properties.clone(),
            // Only whether the table is clustered matters to its protocol.
            cluster_by: if self.cluster_by.is_empty() { None } else { Some(Vec::new()) },
            ..Default::default()
        };
        requests.serve(&definition, current, Span::default()).ok()
    }

    fn own_versions(&self) -> ProtocolVersions {
        let [reader, writer] = [self.protocol.min_reader_version, self.protocol.min_writer_version]
            .map(|version| u32::try_from(version).ok().and_then(NonZeroU32::new));
        ProtocolVersions { reader, writer }
    }

    fn with_own_versions(&self, requests: &Requests) -> Requests {
        Requests { versions: Some(At::nowhere(self.own_versions())), ..requests.clone() }
    }
}

/// Properties as a spec writes them.
pub fn properties<'a>(entries: impl IntoIterator<Item = (&'a String, &'a String)>) -> Node {
    mapping(entries.into_iter().map(|(key, text)| (key, property_value(text))))
}

/// `true` and numbers need no quotes.
fn property_value(text: &str) -> Node {
    match serde_json::from_str(text) {
        Ok(Json::Bool(_) | Json::Number(_)) => Node::word(text),
        _ => Node::quoted(text),
    }
}
