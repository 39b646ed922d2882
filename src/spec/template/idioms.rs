//! The lists of values that many specs share, and that a `matrix` can therefore take by name.

use std::sync::LazyLock;

use super::name_of;
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::{nearest, suggest};
use crate::spec::decode::wrong_kind_mistake;
use crate::spec::node::NodeKind;
use crate::spec::{Mistake, Mistakes, Node, Span, yaml};

static IDIOMS: LazyLock<Node> = LazyLock::new(|| {
    yaml::parse(include_str!("idioms.yaml"), &mut Mistakes::default()).expect("the suite uses idioms.yaml")
});

fn idiom_names() -> impl Iterator<Item = &'static str> + Clone {
    IDIOMS.entries().unwrap_or_default().iter().map(|(name, _)| name.key_text())
}

/// The values of one of a matrix's lists: its own items, all those of an idiom, or as in `{IDIOM: [a, b]}` some.
pub fn values_of(list: &Node) -> Result<Vec<Node>, Mistake> {
    let (idiom, chosen) = match (list.items(), list.entries()) {
        (Some(items @ [_, ..]), _) => return Ok(items.to_vec()),
        (_, Some([(idiom, chosen)])) => (idiom, Some(chosen)),
        _ => (list, None),
    };
    let Some(all) = IDIOMS.get(idiom.key_text()).and_then(Node::items) else {
        let help =
            nearest(idiom.key_text(), idiom_names()).map(|name| format!("did you mean the list `{name}`?"));
        return Err(Mistake { help, ..wrong_kind_mistake("a list of at least one value", list) });
    };
    let Some(chosen) = chosen else { return Ok(all.iter().map(|value| placed(value, list.span)).collect()) };
    let Some(names @ [_, ..]) = chosen.items() else {
        return Err(wrong_kind_mistake("a list of at least one name", chosen));
    };
    names.iter().map(|name| value_named(name, all)).collect()
}

fn value_named(name: &Node, all: &[Node]) -> Result<Node, Mistake> {
    let typed = name.key_text();
    match all.iter().find(|value| name_of(value).key_text() == typed) {
        Some(value) => Ok(placed(value, name.span)),
        None => Err(Mistake::new(codes::UNKNOWN_KEY, name.span, format!("the list has no value `{typed}`"))
            .help(suggest(typed, all.iter().map(|value| name_of(value).key_text())))),
    }
}

/// The same node as if it were written where a spec names it, so that a mistake is shown there.
fn placed(node: &Node, span: Span) -> Node {
    match &node.kind {
        NodeKind::Scalar { .. } => Node { span, ..node.clone() },
        NodeKind::List(items) => Node::list(items.iter().map(|item| placed(item, span)).collect(), span),
        NodeKind::Map(entries) => Node::map(
            entries.iter().map(|(key, value)| (placed(key, span), placed(value, span))).collect(),
            span,
        ),
    }
}
