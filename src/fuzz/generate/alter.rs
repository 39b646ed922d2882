//! The steps of an `alter`.

use super::Generator;
use super::rows::fills_itself;
use super::schema::{Part, needs_mapping, parts};
use crate::expr::literal;
use crate::fuzz::document::{dotted, list, map, text, word};
use crate::protocol::features::{self, Feature, MappingMode};
use crate::protocol::{DataType, Schema, keys, widening};
use crate::spec::Node;

type Proposal<'a> = fn(&mut Generator<'a>) -> Option<Node>;

impl<'a> Generator<'a> {
    pub(super) fn alter(&mut self) -> Option<Node> {
        let given = |wanted: bool, weight: u32| if wanted { weight } else { 0 };
        let widens = self.definition().enables(keys::ENABLE_TYPE_WIDENING);
        let steps: [(u32, (&str, Proposal<'a>)); 17] = [
            (8, ("add_columns", Self::add_column)),
            (
                given(self.is_mapped(), 8),
                ("drop_columns", |this| Some(list([text(dotted(&this.field()?.path))]))),
            ),
            (given(self.is_mapped(), 10), ("rename_columns", Self::rename)),
            (if widens { 24 } else { 1 }, ("change_type", Self::change_type)),
            (3, ("reorder", |this| Some(list([text(dotted(&this.field()?.path))])))),
            (2, ("drop_not_null", Self::drop_not_null)),
            (1, ("set_comments", |this| Some(map([(dotted(&this.field()?.path), text("a note"))])))),
            (8, ("set_properties", Self::switch_feature)),
            (2, ("set_properties", |this| Some(map([this.property(&this.definition().schema)])))),
            (2, ("unset_properties", Self::unset_property)),
            (given(self.wants(&features::CHECK_CONSTRAINTS), 10), ("add_constraints", Self::add_constraint)),
            (
                given(self.constraint().is_some(), 6),
                ("drop_constraints", |this| Some(list([text(this.constraint()?)]))),
            ),
            (given(self.wants(&features::COLUMN_DEFAULTS), 4), ("set_defaults", Self::set_default)),
            (
                given(self.wants(&features::CLUSTERING), 4),
                ("cluster_by", |this| Some(this.clustering(&this.definition().schema))),
            ),
            (2, ("add_features", |this| Some(list([text(this.feature(false)?.name)])))),
            (4, ("drop_features", Self::drop_feature)),
            (1, ("protocol", |this| Some(this.protocol()))),
        ];
        let mut chosen: Vec<(&str, Node)> = Vec::new();
        for _ in 0..self.dice.pick(&[1, 1, 1, 2]) {
            let (key, proposal) = self.dice.weighted(&steps);
            if chosen.iter().all(|(other, _)| *other != key) {
                chosen.push((key, proposal(self)?));
            }
        }
        Some(map([("alter", map(chosen))]))
    }

    fn is_mapped(&self) -> bool {
        self.definition().mapping() != MappingMode::None
    }

    /// A column, or a struct's field at any depth.
    fn field(&mut self) -> Option<Part> {
        let fields: Vec<_> =
            parts(&self.definition().schema).into_iter().filter(|part| part.is_field).collect();
        self.dice.choose(&fields).cloned()
    }

    /// The struct that holds a field, and the path to it.
    fn siblings(&self, field: &Part) -> (Vec<String>, Schema) {
        let (schema, path) = (&self.definition().schema, &field.path[..field.path.len() - 1]);
        match parts(schema).into_iter().find(|part| part.path == path).map(|part| part.data_type) {
            Some(DataType::Struct(inner)) => (path.to_vec(), inner),
            _ => (Vec::new(), schema.clone()),
        }
    }

    fn add_column(&mut self) -> Option<Node> {
        let beside = self.field()?;
        let (mut path, siblings) = self.siblings(&beside);
        path.push(self.name(&siblings, self.is_mapped()));
        let data_type = self.data_type(path.len() as u32 - 1, self.is_mapped(), false);
        Some(map([(dotted(&path), text(data_type.to_string()))]))
    }

    fn drop_not_null(&mut self) -> Option<Node> {
        let field = self.field()?;
        let is_required = !self.siblings(&field).1.field(field.path.last()?)?.nullable;
        is_required.then(|| list([text(dotted(&field.path))]))
    }

    fn rename(&mut self) -> Option<Node> {
        let field = self.field()?;
        let (parent, siblings) = self.siblings(&field);
        let beside = |name: &str| dotted(&[&parent[..], &[name.to_owned()]].concat());
        let (old, other) = (dotted(&field.path), beside(&self.dice.pick(&siblings.fields).name));
        Some(if other != old && self.dice.chance(40) {
            map([(&old, text(&other)), (&other, text(&old))])
        } else {
            map([(old, text(beside(&self.name(&siblings, true))))])
        })
    }

    fn change_type(&mut self) -> Option<Node> {
        use DataType::*;
        let may_widen = self.definition().enables(keys::ENABLE_TYPE_WIDENING);
        let decimals = [(9, 2), (10, 0), (12, 2), (18, 4), (20, 0), (22, 2), (30, 14), (38, 2), (38, 19)];
        let targets = [Short, Integer, Long, Double].into_iter();
        let targets = targets
            .chain(Some(TimestampNtz).filter(|_| self.allowed.has(&features::TIMESTAMP_NTZ)))
            .chain(
                self.dice
                    .several(decimals.to_vec(), 3..=3)
                    .into_iter()
                    .map(|(precision, scale)| Decimal { precision, scale }),
            )
            .collect::<Vec<_>>();
        let all = parts(&self.definition().schema);
        let pairs = all.iter().flat_map(|part| targets.iter().map(move |target| (part, target)));
        let fits = |(part, target): &(&Part, &DataType)| {
            part.data_type == Void || may_widen && widening::is_widening(&part.data_type, target)
        };
        let (part, target) = *self.dice.choose(&pairs.filter(fits).collect::<Vec<_>>())?;
        Some(map([(dotted(&part.path), text(target.to_string()))]))
    }

    /// One of the table's own features, which the protocol supports or does not.
    fn feature(&mut self, supported: bool) -> Option<&'static Feature> {
        let protocol = self.latest().protocol.clone();
        let fit: Vec<_> =
            self.features.iter().filter(|feature| protocol.supports(feature) == supported).collect();
        self.dice.choose(&fit).copied()
    }

    /// Switches a feature on, or off again.
    fn switch_feature(&mut self) -> Option<Node> {
        let definition = self.definition();
        let wanted: Vec<_> = self.features.iter().collect();
        let switches: Vec<_> = wanted.into_iter().filter_map(|feature| self.switch(feature)).collect();
        let (key, on) = self.dice.choose(&switches)?.clone();
        let value = match key {
            // Files that were written without field ids rule out `id`.
            keys::MAPPING_MODE => (!self.is_mapped()).then(|| word("name"))?,
            _ if definition.enables(key) => self.dice.chance(40).then(|| word(false))?,
            _ => on,
        };
        Some(map([(key, value)]))
    }

    fn unset_property(&mut self) -> Option<Node> {
        let is_free = |key: &&String| !key.starts_with("delta.columnMapping") && !key.contains("Enablement");
        let definition = self.definition();
        let keys: Vec<_> = definition.properties.keys().filter(is_free).collect();
        Some(list([text(self.dice.choose(&keys)?)]))
    }

    fn drop_feature(&mut self) -> Option<Node> {
        let feature = self.feature(true)?;
        let is_needed = *feature == features::COLUMN_MAPPING && needs_mapping(&self.definition().schema);
        (!is_needed).then(|| list([text(feature.name)]))
    }

    fn constraint(&self) -> Option<String> {
        let properties = &self.latest().definition.properties;
        properties.keys().find_map(|key| key.strip_prefix(keys::CONSTRAINT_PREFIX)).map(str::to_owned)
    }

    fn add_constraint(&mut self) -> Option<Node> {
        let rule = self.rule(&self.definition().schema)?;
        Some(map([(format!("rule{}", self.changes.len()), text(rule))]))
    }

    fn set_default(&mut self) -> Option<Node> {
        let field = self.dice.pick(&self.definition().schema.fields);
        let fits = field.data_type.is_comparable() && !fills_itself(&field);
        fits.then(|| map([(&field.name, text(literal(&self.value(&field.data_type), &field.data_type)))]))
    }
}
