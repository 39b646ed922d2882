//! The lowest protocol that serves a definition, and never lower than the version before.

use std::collections::BTreeMap;

use super::legality::has_widening_beyond_iceberg;
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::{nearest, suggest};
use crate::model::Definition;
use crate::protocol::features::{self, Feature, LISTING_READER, LISTING_WRITER, Protocol};
use crate::protocol::keys;
use crate::spec::grammar::{FeatureKind, FeatureName, ProtocolVersions, Spec};
use crate::spec::{At, Mistake, Span};

/// Spark's table properties that ask for protocol versions. They are never stored.
pub(super) const MIN_READER_VERSION: &str = "delta.minReaderVersion";
pub(super) const MIN_WRITER_VERSION: &str = "delta.minWriterVersion";

/// The reader and writer versions of a new table that asks for nothing.
const DEFAULT_VERSIONS: (i32, i32) = (1, 2);

/// What one commit asks of the protocol, beyond what its definition implies.
#[derive(Clone, Debug, Default)]
pub struct Requests {
    /// Features by name, each with whether it binds readers.
    pub added: BTreeMap<String, bool>,
    pub dropped: Vec<(&'static Feature, Span)>,
    pub versions: Option<At<ProtocolVersions>>,
    /// The value given for `delta.minReaderVersion`.
    pub reader_property: Option<i32>,
    /// The value given for `delta.minWriterVersion`.
    pub writer_property: Option<i32>,
}

impl Requests {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty()
            && self.dropped.is_empty()
            && self.versions.is_none()
            && !self.has_version_property()
    }

    fn has_version_property(&self) -> bool {
        self.reader_property.is_some() || self.writer_property.is_some()
    }

    /// As in Spark, the two properties stand for the features that their versions imply, and for no more.
    /// So writer version 7, which implies none, changes nothing by itself.
    fn add_features_of_version_properties(&mut self, definition: &Definition, current: Option<&Protocol>) {
        let (reader, writer) = current
            .map_or(DEFAULT_VERSIONS, |protocol| (protocol.min_reader_version, protocol.min_writer_version));
        let (reader, writer) =
            (self.reader_property.unwrap_or(reader), self.writer_property.unwrap_or(writer));
        if writer < LISTING_WRITER {
            for feature in implied_by(reader, writer) {
                self.add(feature);
            }
        }
        if has_not_null(definition) {
            self.add(&features::INVARIANTS);
        }
    }

    pub fn add(&mut self, feature: &Feature) {
        self.added.insert(feature.name.to_owned(), feature.for_readers);
        feature.requires.iter().for_each(|required| self.add(required));
    }

    /// An unknown name is taken for a slip, unless the spec shows that it means to have one.
    pub fn add_named(&mut self, feature: &At<FeatureName>, spec: &Spec) -> Result<(), Mistake> {
        if let Some(known) = features::find(&feature.name) {
            self.add(known);
            return Ok(());
        }
        let implied = if spec.invalid.is_some() {
            Some(FeatureKind::Reader)
        } else {
            (!spec.diagnostics.is_empty()).then_some(FeatureKind::Writer)
        };
        let kind = feature.kind.or(implied).ok_or_else(|| {
            let slip = nearest(&feature.name, features::ALL.map(|known| known.name))
                .map(|name| format!("did you mean `{name}`? "));
            let help = format!(
                "{}for a feature that the protocol lacks, write {{name: {}, kind: writer}} or `kind: reader`",
                slip.unwrap_or_default(),
                feature.name
            );
            Mistake::new(codes::FEATURE, feature.span, format!("unknown feature `{}`", feature.name))
                .help(help)
        })?;
        self.added.insert(feature.name.clone(), kind == FeatureKind::Reader);
        Ok(())
    }

    pub fn drop_named(
        &mut self,
        name: &At<String>,
        current: Option<&Protocol>,
    ) -> Result<&'static Feature, Mistake> {
        let feature = features::find(name)
            .filter(|feature| current.is_some_and(|protocol| protocol.supports(feature)))
            .ok_or_else(|| {
                let supported = current.map(Protocol::features).unwrap_or_default();
                Mistake::new(
                    codes::FEATURE,
                    name.span,
                    format!("the table has no feature `{}` to drop", name.value),
                )
                .help(suggest(name, supported.iter().map(String::as_str)))
            })?;
        self.dropped.push((feature, name.span));
        Ok(feature)
    }

    pub fn drops(&self, feature: &Feature) -> bool {
        self.dropped.iter().any(|(dropped, _)| *dropped == feature)
    }

    /// The protocol after this commit. `current` is `None` at version 0.
    pub fn serve(
        mut self,
        definition: &Definition,
        current: Option<&Protocol>,
        span: Span,
    ) -> Result<Protocol, Mistake> {
        let by_property = definition
            .properties
            .keys()
            .filter_map(|key| features::find(key.strip_prefix(keys::FEATURE_PREFIX)?));
        let clustering = definition.cluster_by.is_some().then_some(&features::CLUSTERING);
        for feature in features::in_use(&definition.schema, &definition.properties)
            .into_iter()
            .chain(by_property)
            .chain(clustering)
        {
            self.add(feature);
        }
        if self.has_version_property() {
            self.add_features_of_version_properties(definition, current);
        }
        let needed = self.added.clone();
        for name in current.map(Protocol::features).unwrap_or_default() {
            match features::find(&name) {
                Some(feature) if self.drops(feature) => {}
                Some(feature) => self.add(feature),
                None => drop(self.added.insert(
                    name.clone(),
                    current.is_some_and(|protocol| protocol.features_for_readers().contains(&name)),
                )),
            }
        }
        if let Some((feature, span)) =
            self.dropped.iter().find(|(feature, _)| self.added.contains_key(feature.name))
        {
            return Err(Mistake::new(
                codes::FEATURE,
                *span,
                format!("`{}` cannot be dropped: the table still uses it", feature.name),
            ));
        }

        let (reader, writer) = self.lowest_versions(current);
        let (reader, writer) = self.with_asked_versions(reader, writer, current, &needed)?;
        // Spark treats `not null` as an invariant, and refuses a listing protocol that has one without the feature.
        if writer == LISTING_WRITER && has_not_null(definition) && !self.drops(&features::INVARIANTS) {
            self.add(&features::INVARIANTS);
        }
        let names = |only_for_readers: bool| {
            self.added
                .iter()
                .filter(|(_, for_readers)| **for_readers || !only_for_readers)
                .map(|(name, _)| name.clone())
                .collect()
        };
        let protocol = Protocol {
            min_reader_version: reader,
            min_writer_version: writer,
            reader_features: (reader == LISTING_READER).then(|| names(true)),
            writer_features: (writer == LISTING_WRITER).then(|| names(false)),
        };
        check_exclusions(&protocol, definition, span).map(|()| protocol)
    }

    fn lowest_versions(&self, current: Option<&Protocol>) -> (i32, i32) {
        let of_feature = |(name, for_readers): (&String, &bool)| {
            features::find(name)
                .and_then(|feature| feature.legacy)
                .unwrap_or((if *for_readers { LISTING_READER } else { 1 }, LISTING_WRITER))
        };
        let so_far = current.map(|protocol| (protocol.min_reader_version, protocol.min_writer_version));
        // Only a list can leave out a feature that a legacy version implies.
        let to_drop = (!self.dropped.is_empty()).then_some((1, LISTING_WRITER));
        self.added
            .iter()
            .map(of_feature)
            .chain(so_far)
            .chain(to_drop)
            .fold((1, 1), |(reader, writer), (r, w)| (reader.max(r), writer.max(w)))
    }

    fn with_asked_versions(
        &self,
        reader: i32,
        writer: i32,
        current: Option<&Protocol>,
        needed: &BTreeMap<String, bool>,
    ) -> Result<(i32, i32), Mistake> {
        let Some(asked) = &self.versions else {
            // Spark keeps legacy versions only where they imply no feature that the table lacks.
            let has_gaps = implied_by(reader, writer).any(|feature| !self.added.contains_key(feature.name));
            let writer = if !self.has_version_property() {
                writer.max(default_writer(1, current))
            } else if has_gaps {
                LISTING_WRITER
            } else {
                writer
            };
            return Ok((reader, writer));
        };
        let number = |version: std::num::NonZeroU32| i32::try_from(version.get()).unwrap_or(i32::MAX);
        let asked_reader = asked.reader.map_or(reader, number);
        let asked_writer = asked.writer.map_or(writer.max(default_writer(asked_reader, current)), number);
        let wrong = |message: String| Mistake::new(codes::PROTOCOL_TOO_LOW, asked.span, message);
        if asked_reader < reader || asked_writer < writer {
            let reason = if needed.is_empty() {
                "a protocol never goes down".to_owned()
            } else {
                format!("it uses {}", needed.keys().cloned().collect::<Vec<_>>().join(", "))
            };
            return Err(wrong(format!(
                "protocol ({asked_reader}, {asked_writer}) is too low: the table needs ({reader}, {writer})"
            ))
            .help(reason));
        }
        if asked_reader == LISTING_READER && asked_writer != LISTING_WRITER {
            return Err(wrong("reader version 3 goes with writer version 7".to_owned()));
        }
        Ok((asked_reader, asked_writer))
    }
}

/// The features that a pair of legacy versions implies.
fn implied_by(reader: i32, writer: i32) -> impl Iterator<Item = &'static Feature> {
    features::ALL.into_iter().filter(move |feature| {
        feature
            .legacy
            .is_some_and(|(least_reader, least_writer)| reader >= least_reader && writer >= least_writer)
    })
}

/// The lowest writer version that goes with a reader version, where the spec gives none.
fn default_writer(reader: i32, current: Option<&Protocol>) -> i32 {
    match reader {
        LISTING_READER.. => LISTING_WRITER,
        2 => 5,
        _ if current.is_none() => DEFAULT_VERSIONS.1,
        _ => 1,
    }
}

fn has_not_null(definition: &Definition) -> bool {
    definition.schema.all_fields().iter().any(|field| !field.nullable)
}

fn check_exclusions(protocol: &Protocol, definition: &Definition, span: Span) -> Result<(), Mistake> {
    let for_iceberg = protocol.supports(&features::ICEBERG_V1) || protocol.supports(&features::ICEBERG_V2);
    let broken = match () {
        () if definition.enables(keys::ENABLE_ICEBERG_V1)
            && protocol.supports(&features::DELETION_VECTORS) =>
        {
            "Iceberg compatibility V1 excludes the feature `deletionVectors`"
        }
        () if for_iceberg && has_widening_beyond_iceberg(definition) => {
            "Iceberg compatibility allows only widening among integers, float to double, and a decimal's precision"
        }
        () if protocol.supports(&features::CLUSTERING)
            && definition.cluster_by.is_none()
            && !definition.partition_by.is_empty() =>
        {
            "a table is partitioned or clustered, not both"
        }
        () if protocol.supports(&features::CATALOG_MANAGED)
            && !definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) =>
        {
            "`catalogManaged` needs in-commit timestamps enabled"
        }
        () => return Ok(()),
    };
    Err(Mistake::new(codes::FEATURE, span, broken))
}

/// Why a reader that opens the table by its path must refuse this protocol, if it must.
pub fn refusal(protocol: &Protocol) -> Option<String> {
    if protocol.min_reader_version > LISTING_READER {
        return Some(format!("its reader version is {}", protocol.min_reader_version));
    }
    let unreadable =
        |name: &&String| features::find(name).is_none_or(|feature| *feature == features::CATALOG_MANAGED);
    protocol
        .reader_features
        .iter()
        .flatten()
        .find(unreadable)
        .map(|name| format!("it has the reader feature `{name}`"))
}
