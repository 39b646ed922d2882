//! The types of function calls.

use std::collections::HashSet;

use super::arithmetic::Arithmetic;
use super::bind::Binder;
use super::coerce::{self, is_number, is_time, is_timestamp};
use super::compare::Comparison;
use super::error::{ExprError, Result, excerpt};
use super::functions::{self, Function, Param, Returns};
use super::tree::{Node, Op};
use super::types;
use crate::diagnostic::suggest;
use crate::protocol::{DataType, Field, Schema, Value};

/// Calls that are another spelling of an operator, or whose types no signature describes.
const FORMS: &str = "array array_contains coalesce element_at if ifnull isnotnull isnull map mod named_struct \
    nullif nvl pmod struct to_date to_timestamp";

const UNREPEATABLE: &str = "curdate current_date current_time current_timestamp current_timezone current_user \
    localtimestamp monotonically_increasing_id now rand randn random randstr shuffle uniform unix_timestamp uuid";

/// Every function's name, apart from the names of types, which are casts.
pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    functions::names().chain(FORMS.split(' '))
}

pub fn refuse_unrepeatable(name: &str) -> Result<()> {
    if !UNREPEATABLE.split(' ').any(|known| known == name) {
        return Ok(());
    }
    let message = format!(
        "`{name}` reads a clock, a session or randomness, but a spec must give the same table every time"
    );
    Err(ExprError::syntax(message).with_help("use a literal, or xxhash64(i) for scattered values"))
}

fn check_count(name: &str, args: &[Node], least: usize, most: usize) -> Result<()> {
    let wanted = match most {
        _ if (least..=most).contains(&args.len()) => return Ok(()),
        usize::MAX => format!("at least {least}"),
        _ if least == most => least.to_string(),
        _ => format!("{least} to {most}"),
    };
    Err(ExprError::ill_typed(format!("`{name}` takes {wanted} argument(s), not {}", args.len())))
}

impl Binder<'_> {
    pub fn call(&mut self, name: &str, mut args: Vec<Node>) -> Result<Node> {
        let exactly = |count| check_count(name, &args, count, count);
        match name {
            "if" => exactly(3).and_then(|()| self.case(args)),
            "isnull" => exactly(1).and_then(|()| Node::boolean(Op::IsNull, args)),
            "isnotnull" => {
                exactly(1).and_then(|()| Node::boolean(Op::Not, vec![Node::boolean(Op::IsNull, args)?]))
            }
            "mod" => exactly(2).and_then(|()| self.arithmetic(Arithmetic::Remainder, args)),
            "pmod" => exactly(2).and_then(|()| self.arithmetic(Arithmetic::Modulo, args)),
            "nvl" | "ifnull" => exactly(2).and_then(|()| self.call("coalesce", args)),
            "element_at" => exactly(2).and_then(|()| self.element(args, 1)),
            "array_contains" => exactly(2).and_then(|()| self.array_contains(args)),
            "to_date" => self.call("date", args),
            "to_timestamp" => self.call("timestamp", args),
            "coalesce" => {
                check_count(name, &args, 1, usize::MAX)?;
                let (args, common) = self.unify(args, "`coalesce`")?;
                Node::new(Op::Coalesce, args, common)
            }
            "nullif" => {
                exactly(2)?;
                let equal = self.compare(Comparison::Equal, &args[0], &args[1])?;
                self.case(vec![equal, Node::literal(&Value::Null, DataType::Void)?, args.remove(0)])
            }
            "array" => {
                let (args, element) = self.unify(args, "`array`")?;
                Node::new(
                    Op::Call(&functions::ARRAY),
                    args,
                    DataType::Array { element: element.into(), contains_null: true },
                )
            }
            "map" => self.map(args),
            "struct" => {
                let name = |(index, arg): (usize, &Node)| match &arg.op {
                    Op::Column { name, .. } | Op::Field { name, .. } => name.clone(),
                    _ => coerce::positional_name(index),
                };
                structure(args.iter().enumerate().map(name).collect(), args)
            }
            "named_struct" => {
                let (names, values) = alternate(name, args)?;
                let text = |name: &Node| match name.value() {
                    Some(Value::String(name)) => Ok(name),
                    _ => Err(ExprError::ill_typed("the names in `named_struct` must be constant strings")),
                };
                structure(names.iter().map(text).collect::<Result<_>>()?, values)
            }
            _ => match (functions::find(name), types::primitive(name)) {
                (Some(function), _) => self.by_signature(function, args),
                (None, Some(to)) => exactly(1).and_then(|()| self.explicit_cast(args.remove(0), &to)),
                (None, None) => {
                    refuse_unrepeatable(name)?;
                    let name = excerpt(name);
                    Err(ExprError::syntax(format!("unknown function `{name}`"))
                        .with_help(suggest(&name, names())))
                }
            },
        }
    }

    fn by_signature(&mut self, function: &'static Function, args: Vec<Node>) -> Result<Node> {
        let Function { name, params, arity: (least, most), .. } = *function;
        check_count(name, &args, least, most)?;
        self.depends_on_dialect |= function.depends_on_dialect();
        let shared = match params[0] {
            Param::Common => coerce::common_type(&args, &format!("`{name}`"))?,
            Param::Bytes
                if args.iter().zip(0..).all(|(arg, index)| {
                    arg.data_type == DataType::Binary || params[index.min(params.len() - 1)] != Param::Bytes
                }) =>
            {
                DataType::Binary
            }
            _ => DataType::String,
        };
        let mut typed = Vec::with_capacity(args.len());
        for (index, arg) in args.into_iter().enumerate() {
            let param = params[index.min(params.len() - 1)];
            let to = accepted(param, &arg.data_type, &shared).ok_or_else(|| {
                ExprError::ill_typed(format!(
                    "argument {} of `{name}` cannot be {}",
                    index + 1,
                    arg.data_type
                ))
            })?;
            typed.push(self.implicit_cast(arg, &to)?);
        }
        let data_type = match &function.returns {
            Returns::Always(data_type) => data_type.clone(),
            Returns::First => typed[0].data_type.clone(),
            Returns::Computed(compute) => compute(&typed)?,
        };
        Node::new(Op::Call(function), typed, data_type)
    }

    /// An item of a map by its key, or of an array whose positions start at `first`.
    pub fn element(&mut self, mut args: Vec<Node>, first: usize) -> Result<Node> {
        self.depends_on_dialect = true;
        let (container, key) = (args[0].data_type.clone(), args[1].data_type.clone());
        let refusal = || ExprError::ill_typed(format!("cannot look up {key} in {container}"));
        let (function, key_type, item) = match &container {
            DataType::Array { element, .. } if key.is_integer() || key == DataType::Void => (
                if first == 0 { &functions::SUBSCRIPT } else { &functions::ELEMENT_AT },
                DataType::Long,
                element,
            ),
            DataType::Map { key: own, value, .. } if coerce::is_ordered(own) => {
                if let Some(constant) =
                    args[1].stored_as(own).filter(|_| coerce::is_exact(&key) && coerce::is_exact(own))
                {
                    args[1] = constant;
                }
                let keys = [Node::literal(&Value::Null, (**own).clone())?, args[1].clone()];
                let common = coerce::common_type(&keys, "a map's key").map_err(|_| refusal())?;
                (&functions::MAP_VALUE, common, value)
            }
            _ => return Err(refusal()),
        };
        args[1] = args[1].clone().cast(&key_type)?;
        Node::new(Op::Call(function), args, (**item).clone())
    }

    fn array_contains(&mut self, mut args: Vec<Node>) -> Result<Node> {
        let element = match &args[0].data_type {
            DataType::Array { element, .. } if coerce::is_ordered(element) => (**element).clone(),
            other => return Err(ExprError::ill_typed(format!("`array_contains` cannot search {other}"))),
        };
        self.depends_on_dialect = true;
        args[1] = self
            .unify(vec![Node::literal(&Value::Null, element)?, args[1].clone()], "`array_contains`")?
            .0
            .remove(1);
        Node::boolean(Op::Call(&functions::ARRAY_CONTAINS), args)
    }

    fn map(&mut self, args: Vec<Node>) -> Result<Node> {
        let (keys, values) = alternate("map", args)?;
        let (keys, key) = self.unify(keys, "the keys of `map`")?;
        let (values, value) = self.unify(values, "the values of `map`")?;
        if !coerce::is_ordered(&key) {
            return Err(ExprError::ill_typed(format!("a map's key cannot be {key}")));
        }
        let args = keys.into_iter().zip(values).flat_map(<[Node; 2]>::from).collect();
        Node::new(
            Op::Call(&functions::MAP),
            args,
            DataType::Map { key: key.into(), value: value.into(), value_contains_null: true },
        )
    }
}

/// The type that an argument is cast to, if the parameter takes it.
fn accepted(param: Param, given: &DataType, shared: &DataType) -> Option<DataType> {
    let is_untyped = matches!(given, DataType::String | DataType::Void);
    let is_scalar = is_untyped || given.is_comparable();
    let (allowed, to) = match param {
        Param::Text => (is_scalar, &DataType::String),
        Param::Bytes => (is_scalar, shared),
        Param::Whole => (is_untyped || given.is_integer(), &DataType::Long),
        Param::Double => (is_untyped || is_number(given), &DataType::Double),
        Param::Number if is_untyped => (true, &DataType::Double),
        Param::Number => (is_number(given), given),
        Param::Date => (is_untyped || is_time(given), &DataType::Date),
        Param::Clock if is_timestamp(given) => (true, given),
        Param::Clock | Param::Timestamp => (is_untyped || is_time(given), &DataType::Timestamp),
        Param::Common => (coerce::is_ordered(shared), shared),
        Param::Hex if given.is_integer() => (true, &DataType::Long),
        Param::Hex if *given == DataType::Binary => (true, given),
        Param::Hex => (is_untyped, &DataType::String),
        Param::Scalar => (is_scalar, given),
        Param::Container => (matches!(given, DataType::Array { .. } | DataType::Map { .. }), given),
    };
    allowed.then(|| to.clone())
}

/// The first, third, ... arguments, and the second, fourth, ...
fn alternate(name: &str, args: Vec<Node>) -> Result<(Vec<Node>, Vec<Node>)> {
    if args.len() % 2 == 1 {
        return Err(ExprError::ill_typed(format!("`{name}` takes its arguments in pairs")));
    }
    Ok(args.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).unzip())
}

fn structure(names: Vec<String>, values: Vec<Node>) -> Result<Node> {
    check_count("struct", &values, 1, usize::MAX)?;
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|name| !seen.insert(name.to_lowercase())) {
        return Err(ExprError::ill_typed(format!("the struct has two fields named `{name}`, ignoring case")));
    }
    let fields = names
        .into_iter()
        .zip(&values)
        .map(|(name, value)| Field::new(name, value.data_type.clone()))
        .collect();
    Node::new(Op::Call(&functions::STRUCT), values, DataType::Struct(Schema::new(fields)))
}
