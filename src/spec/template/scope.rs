//! The names that a template can use.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::Object;

use super::values::{NumberForm, to_value};
use crate::spec::Node;

/// Names and their values. It is a linked list, so adding a name copies none of the others.
#[derive(Clone, Debug, Default)]
pub struct TemplateScope {
    newest: Option<Arc<TemplateVariable>>,
}

#[derive(Debug)]
struct TemplateVariable {
    name: String,
    value: Node,
    /// The names that were defined before this one.
    outer: TemplateScope,
}

impl TemplateScope {
    /// This scope with one more name, which hides any earlier one that is spelt the same.
    pub fn with(&self, name: &str, value: &Node) -> Self {
        let variable = TemplateVariable { name: name.to_owned(), value: value.clone(), outer: self.clone() };
        Self { newest: Some(Arc::new(variable)) }
    }

    /// The value of a name.
    pub fn get(&self, name: &str) -> Option<&Node> {
        let variable = self.variables().find(|variable| variable.name == name)?;
        Some(&variable.value)
    }

    /// Every name, newest first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.variables().map(|variable| variable.name.as_str())
    }

    /// The value in which MiniJinja looks names up.
    pub fn to_context(&self, numbers: NumberForm) -> Value {
        Value::from_object(ScopeObject { scope: self.clone(), numbers })
    }

    fn variables(&self) -> impl Iterator<Item = &TemplateVariable> {
        std::iter::successors(self.newest.as_deref(), |variable| variable.outer.newest.as_deref())
    }
}

/// A scope as a MiniJinja object. It converts only the values that a template asks for.
#[derive(Debug)]
struct ScopeObject {
    scope: TemplateScope,
    numbers: NumberForm,
}

impl Object for ScopeObject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let node = self.scope.get(key.as_str()?)?;
        Some(to_value(node, self.numbers))
    }
}
