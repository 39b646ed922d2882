//! Tokens into a syntax tree, by Spark's precedence.
//!
//! `sqlparser`'s own grammar would give wrong answers: there `a DIV 2 + 1` divides by 3.

use super::arithmetic::Arithmetic;
use super::compare::Comparison;
use super::error::{ExprError, Result, excerpt};
use super::limits::MAX_DEPTH;
use super::tokens::Token;
use super::{literal, parse_type};
use crate::protocol::{DataType, Value};

pub struct Ast {
    pub form: Form,
    pub args: Vec<Ast>,
    depth: usize,
}

pub enum Form {
    Name(String),
    Field(String),
    Index,
    Literal(Value, DataType),
    /// `-0.0`, which Spark reads as a decimal zero and others as a double.
    NegativeZero(DataType),
    Interval(Interval),
    And,
    Or,
    Not,
    Compare(Comparison),
    IsNull,
    Is(bool),
    Between,
    In,
    Like {
        escape: char,
        ignore_case: bool,
    },
    Arithmetic(Arithmetic),
    Negate,
    Positive,
    Cast(DataType),
    /// The operand if there is one, each `WHEN` and `THEN`, then the `ELSE`.
    Case {
        has_operand: bool,
    },
    Call(String),
}

#[derive(Clone, Copy)]
pub struct Interval {
    pub micros: i64,
    /// Written in days or weeks alone, so that a date plus it is a date.
    pub in_days: bool,
}

impl Ast {
    fn new(form: Form, args: Vec<Ast>) -> Result<Self> {
        let depth = 1 + args.iter().map(|arg| arg.depth).max().unwrap_or(0);
        check_depth(depth).map(|()| Self { form, args, depth })
    }

    fn literal((value, data_type): (Value, DataType)) -> Result<Self> {
        Self::new(Form::Literal(value, data_type), Vec::new())
    }

    fn negated_if(self, negated: bool) -> Result<Self> {
        if negated { Self::new(Form::Not, vec![self]) } else { Ok(self) }
    }

    pub fn is_basic(&self) -> bool {
        use Form::*;
        matches!(
            self.form,
            Name(_)
                | Field(_)
                | Literal(..)
                | NegativeZero(_)
                | And
                | Or
                | Not
                | Compare(_)
                | IsNull
                | Between
        ) && self.args.iter().all(Self::is_basic)
    }
}

pub fn check_depth(depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        return Err(ExprError::limit("the expression", MAX_DEPTH, "levels of nesting"));
    }
    Ok(())
}

pub fn parse(tokens: &[Token]) -> Result<Ast> {
    let mut parser = Parser { rest: tokens, depth: 0 };
    let ast = parser.expression(Level::Or)?;
    if parser.rest.is_empty() { Ok(ast) } else { Err(parser.expected("an operator or the end")) }
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Not,
    Predicate,
    Comparison,
    Sum,
    Product,
    Sign,
}

/// An infix operator, its level, and the level of its right operand.
fn infix(token: &Token) -> Option<(Form, Level, Level)> {
    let (Token::Word(text) | Token::Symbol(text)) = token else { return None };
    let compare = |comparison| (Form::Compare(comparison), Level::Comparison, Level::Sum);
    let sum = |form| (form, Level::Sum, Level::Product);
    let product = |operator| (Form::Arithmetic(operator), Level::Product, Level::Sign);
    Some(match text.to_ascii_lowercase().as_str() {
        "or" => (Form::Or, Level::Or, Level::And),
        "and" => (Form::And, Level::And, Level::Not),
        "=" | "==" => compare(Comparison::Equal),
        "<>" | "!=" => compare(Comparison::NotEqual),
        "<" => compare(Comparison::Less),
        "<=" => compare(Comparison::LessOrEqual),
        ">" => compare(Comparison::Greater),
        ">=" => compare(Comparison::GreaterOrEqual),
        "<=>" => compare(Comparison::Same),
        "+" => sum(Form::Arithmetic(Arithmetic::Add)),
        "-" => sum(Form::Arithmetic(Arithmetic::Subtract)),
        "||" => sum(Form::Call("concat".to_owned())),
        "*" => product(Arithmetic::Multiply),
        "/" => product(Arithmetic::Divide),
        "%" => product(Arithmetic::Remainder),
        "div" => product(Arithmetic::Quotient),
        _ => return None,
    })
}

struct Parser<'a> {
    rest: &'a [Token],
    depth: usize,
}

impl Parser<'_> {
    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest.first().is_some_and(|token| token.is(expected));
        self.skip(found.into());
        found
    }

    fn expect(&mut self, expected: &str) -> Result<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.expected(&format!("`{expected}`"))) }
    }

    fn expected(&self, what: &str) -> ExprError {
        ExprError::syntax(match self.rest.first() {
            Some(token) => format!("expected {what}, found `{}`", excerpt(token)),
            None => format!("expected {what}, but the expression ends"),
        })
    }

    /// An expression whose operators bind at least as tightly as `floor`.
    fn expression(&mut self, floor: Level) -> Result<Ast> {
        self.depth += 1;
        check_depth(self.depth)?;
        let mut left = self.prefixed(floor)?;
        loop {
            if let Some((form, level, right)) = self.rest.first().and_then(infix) {
                if level < floor {
                    break;
                }
                self.skip(1);
                left = join(form, left, self.expression(right)?)?;
            } else if floor <= Level::Predicate && self.at_predicate() {
                left = self.predicate(left)?;
            } else {
                break;
            }
        }
        self.depth -= 1;
        Ok(left)
    }

    fn at_predicate(&self) -> bool {
        let words = ["IS", "NOT", "IN", "BETWEEN", "LIKE", "ILIKE"];
        self.rest.first().is_some_and(|token| words.iter().any(|word| token.is(word)))
    }

    fn predicate(&mut self, value: Ast) -> Result<Ast> {
        let mut args = vec![value];
        let is = self.eat("IS");
        let mut negated = self.eat("NOT");
        let form = if is {
            if self.eat("NULL") || self.eat("UNKNOWN") {
                Form::IsNull
            } else if self.eat("TRUE") {
                Form::Is(true)
            } else if self.eat("FALSE") {
                Form::Is(false)
            } else if self.eat("DISTINCT") {
                self.expect("FROM")?;
                args.push(self.expression(Level::Comparison)?);
                negated = !negated;
                Form::Compare(Comparison::Same)
            } else {
                return Err(self.expected("NULL, TRUE, FALSE or DISTINCT FROM"));
            }
        } else if self.eat("IN") {
            self.expect("(")?;
            args.extend(self.list()?);
            Form::In
        } else if self.eat("BETWEEN") {
            args.push(self.expression(Level::Comparison)?);
            self.expect("AND")?;
            args.push(self.expression(Level::Comparison)?);
            Form::Between
        } else {
            let ignore_case = self.eat("ILIKE");
            if !ignore_case && !self.eat("LIKE") {
                return Err(self.expected("IN, BETWEEN or LIKE"));
            }
            args.push(self.expression(Level::Comparison)?);
            Form::Like { escape: self.escape()?, ignore_case }
        };
        Ast::new(form, args)?.negated_if(negated)
    }

    fn escape(&mut self) -> Result<char> {
        if !self.eat("ESCAPE") {
            return Ok('\\');
        }
        let escape = match self.rest {
            [Token::Text { value, .. }, ..] => value.parse().ok(),
            _ => None,
        };
        let escape = escape.ok_or_else(|| self.expected("one character in quotes"))?;
        self.skip(1);
        Ok(escape)
    }

    /// One or more expressions, and the closing parenthesis.
    fn list(&mut self) -> Result<Vec<Ast>> {
        let mut items = vec![self.expression(Level::Or)?];
        while self.eat(",") {
            items.push(self.expression(Level::Or)?);
        }
        self.expect(")").map(|()| items)
    }

    fn prefixed(&mut self, floor: Level) -> Result<Ast> {
        let (form, level) = match self.rest {
            [not, ..] if floor <= Level::Not && (not.is("NOT") || not.is("!")) => (Form::Not, Level::Not),
            [minus, Token::Number(digits), ..] if minus.is("-") => {
                self.skip(2);
                return match literal::number(&format!("-{digits}"))? {
                    (Value::Decimal { unscaled: 0, .. }, zero) => {
                        Ast::new(Form::NegativeZero(zero), Vec::new())
                    }
                    number => Ast::literal(number),
                };
            }
            [minus, ..] if minus.is("-") => (Form::Negate, Level::Sign),
            [plus, ..] if plus.is("+") => (Form::Positive, Level::Sign),
            _ => return self.primary().and_then(|primary| self.accessors(primary)),
        };
        self.skip(1);
        Ast::new(form, vec![self.expression(level)?])
    }

    fn accessors(&mut self, mut ast: Ast) -> Result<Ast> {
        loop {
            if self.eat(".") {
                let [Token::Word(name) | Token::Quoted(name), ..] = self.rest else {
                    return Err(self.expected("a field's name"));
                };
                self.skip(1);
                ast = Ast::new(Form::Field(name.clone()), vec![ast])?;
            } else if self.eat("[") {
                ast = Ast::new(Form::Index, vec![ast, self.expression(Level::Or)?])?;
                self.expect("]")?;
            } else {
                return Ok(ast);
            }
        }
    }

    fn primary(&mut self) -> Result<Ast> {
        if let Some((form, length)) = literal::read(self.rest)? {
            self.skip(length);
            return Ast::new(form, Vec::new());
        }
        if self.eat("(") {
            let inner = self.expression(Level::Or)?;
            return self.expect(")").map(|()| inner);
        }
        if self.eat("CASE") {
            return self.case();
        }
        let keywords = ["AND", "OR", "NOT", "WHEN", "THEN", "ELSE", "SELECT"];
        match self.rest {
            [Token::Word(name), open, ..] if open.is("(") => {
                self.skip(2);
                self.call(name.to_lowercase())
            }
            [token @ (Token::Word(name) | Token::Quoted(name)), ..]
                if !keywords.iter().any(|word| token.is(word)) =>
            {
                self.skip(1);
                Ast::new(Form::Name(name.clone()), Vec::new())
            }
            _ => Err(self.expected("a value")),
        }
    }

    fn case(&mut self) -> Result<Ast> {
        let mut args = Vec::new();
        let has_operand = !self.eat("WHEN");
        if has_operand {
            args.push(self.expression(Level::Or)?);
            self.expect("WHEN")?;
        }
        loop {
            args.push(self.expression(Level::Or)?);
            self.expect("THEN")?;
            args.push(self.expression(Level::Or)?);
            if !self.eat("WHEN") {
                break;
            }
        }
        let otherwise = if self.eat("ELSE") {
            self.expression(Level::Or)
        } else {
            Ast::literal((Value::Null, DataType::Void))
        };
        args.push(otherwise?);
        self.expect("END")?;
        Ast::new(Form::Case { has_operand }, args)
    }

    fn call(&mut self, name: String) -> Result<Ast> {
        if name == "cast" {
            let value = self.expression(Level::Or)?;
            self.expect("AS")?;
            return Ast::new(Form::Cast(self.cast_type()?), vec![value]);
        }
        let args = if self.eat(")") { Vec::new() } else { self.list()? };
        Ast::new(if name == "not" && args.len() == 1 { Form::Not } else { Form::Call(name) }, args)
    }

    /// The type that runs up to a `CAST`'s closing parenthesis, and that parenthesis.
    fn cast_type(&mut self) -> Result<DataType> {
        let mut open = 1;
        let closes = |token: &Token| {
            open += i32::from(token.is("(")) - i32::from(token.is(")"));
            open == 0
        };
        let length = self.rest.iter().position(closes).unwrap_or(self.rest.len());
        let words: Vec<String> = self.rest[..length].iter().map(Token::to_string).collect();
        self.skip(length);
        self.expect(")")?;
        match parse_type(&words.join(" ")).map_err(ExprError::syntax)? {
            (data_type, true) => Ok(data_type),
            (_, false) => Err(ExprError::syntax("a CAST cannot be to a `not null` type")),
        }
    }
}

/// Chains of `AND`, `OR` and `||` stay flat, so that their length is not depth.
fn join(form: Form, mut left: Ast, right: Ast) -> Result<Ast> {
    let continues = match (&form, &left.form) {
        (Form::And, Form::And) | (Form::Or, Form::Or) => true,
        (Form::Call(name), Form::Call(earlier)) => name == earlier,
        _ => false,
    };
    if !continues {
        return Ast::new(form, vec![left, right]);
    }
    left.depth = left.depth.max(right.depth + 1);
    left.args.push(right);
    check_depth(left.depth).map(|()| left)
}
