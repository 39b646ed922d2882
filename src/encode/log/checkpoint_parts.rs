//! Shares the actions of a multi-part checkpoint among its parts. The protocol fixes each action's part by
//! Spark's hash, so that two writers who race write the same files.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, StringBuilder};
use arrow::datatypes::Int32Type;

use crate::expr::Expr;
use crate::protocol::actions::{Action, FileKey};
use crate::protocol::{DataType, Field, Schema};
use crate::spec::{Mistake, Span};

/// Gives the actions of each part. The hash is of a file's path and, if `by_vector`, of its vector's unique
/// id.
pub fn split_into_parts(
    actions: Vec<Action>,
    parts: u32,
    by_vector: bool,
    span: Span,
) -> Result<Vec<Vec<Action>>, Mistake> {
    // Spark's hash passes over a null, so a null stands for whatever is not to be hashed.
    let mut paths = StringBuilder::new();
    let mut vectors = StringBuilder::new();
    for action in &actions {
        let (path, vector) = file_key(action).unzip();
        paths.append_option(path);
        vectors.append_option(if by_vector { vector.flatten() } else { None });
    }
    let schema =
        Schema::new(vec![Field::new("path", DataType::String), Field::new("vector", DataType::String)]);
    let columns: [ArrayRef; 2] = [Arc::new(paths.finish()), Arc::new(vectors.finish())];
    let numbers = Expr::bind(&format!("pmod(hash(path, vector), {parts})"), &schema)
        .and_then(|part| part.evaluate(&columns, actions.len()))
        .map_err(|error| Mistake::in_expression(error, span))?;

    let mut shares = vec![Vec::new(); parts as usize];
    for (action, part) in actions.into_iter().zip(numbers.as_primitive::<Int32Type>().values()) {
        shares[*part as usize].push(action);
    }
    Ok(shares)
}

fn file_key(action: &Action) -> Option<FileKey> {
    match action {
        Action::Add(add) => Some(add.key()),
        Action::Remove(remove) => Some(remove.key()),
        _ => None,
    }
}
