//! Parses tokens into a syntax tree, by Spark's precedence.
//!
//! `sqlparser`'s own grammar would give wrong answers: there `a DIV 2 + 1` divides by 3.

use super::arithmetic::ArithmeticOp;
use super::coerce::positional_name;
use super::compare::ComparisonOp;
use super::error::{ExprError, ExprResult, excerpt};
use super::syntax::{Ast, SqlForm, check_depth};
use super::tokens::SqlToken;
use super::{literal, parse_type};
use crate::protocol::{DataType, Value};

/// The words that start a predicate after its first operand.
const PREDICATE_WORDS: &[&str] = &["IS", "NOT", "IN", "BETWEEN", "LIKE", "ILIKE", "RLIKE", "REGEXP"];

/// The words that are never read as a column's name without backticks.
const KEYWORDS: &[&str] = &["AND", "OR", "NOT", "WHEN", "THEN", "ELSE", "SELECT"];

/// The parts of a time for which `extract(part FROM x)` is the same as `part(x)`.
const EXTRACTED_PARTS: &[&str] = &["year", "quarter", "month", "day", "hour", "minute"];

/// Parses the tokens, which must be exactly one expression.
pub fn parse(tokens: &[SqlToken]) -> ExprResult<Ast> {
    let mut parser = ExprParser { rest: tokens, depth: 0 };
    let ast = parser.expression(Precedence::Or)?;
    if !parser.rest.is_empty() {
        let error = parser.expected("an operator or the end");
        return Err(ExprError {
            help: instead_of_habit(tokens, &parser.rest[0]).map(str::to_owned),
            ..error
        });
    }
    Ok(ast)
}

/// Counts the tokens of the expression that comes first. An error comes with the number of tokens before it.
pub fn expression_length(tokens: &[SqlToken]) -> Result<usize, (ExprError, usize)> {
    let mut parser = ExprParser { rest: tokens, depth: 0 };
    let parsed = parser.expression(Precedence::Or);
    let length = tokens.len() - parser.rest.len();
    parsed.map(|_| length).map_err(|error| (error, length))
}

/// What to write for an expression that stops at a token, if that comes from pandas or from a whole statement.
fn instead_of_habit(tokens: &[SqlToken], unexpected: &SqlToken) -> Option<&'static str> {
    let calls_method = tokens.windows(3).any(|three| three[0].is(".") && three[2].is("("));
    if tokens[0].is("WHERE") {
        Some("leave out WHERE, as in `id = 1`")
    } else if unexpected.is_any(&["&", "&&", "|"]) {
        Some("join conditions with AND or OR, as in `id = 1 AND name = 'a'`")
    } else if calls_method {
        Some("a column has no methods in SQL; write `id IN (1, 2)`, `name IS NULL` or `upper(name)`")
    } else {
        None
    }
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Not,
    Predicate,
    Comparison,
    Sum,
    Product,
    Sign,
}

impl Precedence {
    /// Returns the next tighter precedence, if there is one, and otherwise the tightest.
    fn tighter(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And => Self::Not,
            Self::Not => Self::Predicate,
            Self::Predicate => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product | Self::Sign => Self::Sign,
        }
    }
}

/// Returns the infix operator that a token is, with its precedence.
fn infix_operator(token: &SqlToken) -> Option<(SqlForm, Precedence)> {
    let (SqlToken::Word(text) | SqlToken::Symbol(text)) = token else {
        return None;
    };
    Some(match text.to_ascii_lowercase().as_str() {
        "or" => (SqlForm::Or, Precedence::Or),
        "and" => (SqlForm::And, Precedence::And),
        "=" | "==" => (SqlForm::Compare(ComparisonOp::Equal), Precedence::Comparison),
        "<>" | "!=" => (SqlForm::Compare(ComparisonOp::NotEqual), Precedence::Comparison),
        "<" => (SqlForm::Compare(ComparisonOp::Less), Precedence::Comparison),
        "<=" => (SqlForm::Compare(ComparisonOp::LessOrEqual), Precedence::Comparison),
        ">" => (SqlForm::Compare(ComparisonOp::Greater), Precedence::Comparison),
        ">=" => (SqlForm::Compare(ComparisonOp::GreaterOrEqual), Precedence::Comparison),
        "<=>" => (SqlForm::Compare(ComparisonOp::NullSafeEqual), Precedence::Comparison),
        "+" => (SqlForm::Arithmetic(ArithmeticOp::Add), Precedence::Sum),
        "-" => (SqlForm::Arithmetic(ArithmeticOp::Subtract), Precedence::Sum),
        "||" => (SqlForm::Call("concat".to_owned()), Precedence::Sum),
        "*" => (SqlForm::Arithmetic(ArithmeticOp::Multiply), Precedence::Product),
        "/" => (SqlForm::Arithmetic(ArithmeticOp::Divide), Precedence::Product),
        "%" => (SqlForm::Arithmetic(ArithmeticOp::Remainder), Precedence::Product),
        "div" => (SqlForm::Arithmetic(ArithmeticOp::Quotient), Precedence::Product),
        _ => return None,
    })
}

struct ExprParser<'a> {
    /// The tokens that have not been read yet.
    rest: &'a [SqlToken],
    /// How deeply the parser has recursed. Parentheses count here, though they make no node.
    depth: usize,
}

impl ExprParser<'_> {
    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn next_is_any(&self, expected: &[&str]) -> bool {
        self.rest.first().is_some_and(|token| token.is_any(expected))
    }

    /// Takes the keyword or symbol if it comes next, and says whether it did.
    fn eat(&mut self, expected: &str) -> bool {
        let found = self.next_is_any(&[expected]);
        if found {
            self.skip(1);
        }
        found
    }

    fn expect(&mut self, expected: &str) -> ExprResult<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.expected(&format!("`{expected}`"))) }
    }

    fn expected(&self, what: &str) -> ExprError {
        ExprError::syntax(match self.rest.first() {
            Some(token) => format!("expected {what}, found `{}`", excerpt(token)),
            None => format!("expected {what}, but the expression ends"),
        })
    }

    /// Reads an expression whose operators bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: Precedence) -> ExprResult<Ast> {
        self.depth += 1;
        check_depth(self.depth)?;
        let mut left = self.prefixed(loosest)?;
        loop {
            if let Some((form, precedence)) = self.rest.first().and_then(infix_operator) {
                if precedence < loosest {
                    break;
                }
                self.skip(1);
                // The right operand binds more tightly, so that equal operators group from the left.
                let right = self.expression(precedence.tighter())?;
                left = Ast::infix(form, left, right)?;
            } else if loosest <= Precedence::Predicate && self.next_is_any(PREDICATE_WORDS) {
                left = if self.eat("IS") { self.is_predicate(left)? } else { self.predicate(left)? };
                self.check_predicate_ends()?;
            } else {
                break;
            }
        }
        self.depth -= 1;
        Ok(left)
    }

    /// Refuses the likes of `a IS NULL = b`. Spark takes no operator but `AND` and `OR` after a predicate.
    fn check_predicate_ends(&self) -> ExprResult<()> {
        let operator = self.rest.first().and_then(infix_operator);
        if self.next_is_any(PREDICATE_WORDS) || operator.is_some_and(|(_, next)| next > Precedence::And) {
            let help = "put the test before it in parentheses, as in `(a IS NULL) = b`";
            return Err(self.expected("AND, OR or the end").with_help(help));
        }
        Ok(())
    }

    /// Reads what follows `value IS`.
    fn is_predicate(&mut self, value: Ast) -> ExprResult<Ast> {
        let negated = self.eat("NOT");
        if self.eat("DISTINCT") {
            self.expect("FROM")?;
            let other = self.expression(Precedence::Comparison)?;
            let same = Ast::new(SqlForm::Compare(ComparisonOp::NullSafeEqual), vec![value, other])?;
            return same.negated_if(!negated);
        }
        let form = if self.eat("NULL") {
            SqlForm::IsNull
        } else if self.eat("UNKNOWN") {
            SqlForm::IsUnknown
        } else if self.eat("TRUE") {
            SqlForm::Is(true)
        } else if self.eat("FALSE") {
            SqlForm::Is(false)
        } else {
            return Err(self.expected("NULL, TRUE, FALSE or DISTINCT FROM"));
        };
        Ast::new(form, vec![value])?.negated_if(negated)
    }

    /// Reads `[NOT] IN`, `BETWEEN`, `LIKE`, `ILIKE` or `RLIKE`, and the operands that follow.
    fn predicate(&mut self, value: Ast) -> ExprResult<Ast> {
        let negated = self.eat("NOT");
        let mut args = vec![value];
        let form = if self.eat("IN") {
            self.expect("(")?;
            args.extend(self.list()?);
            SqlForm::In
        } else if self.eat("BETWEEN") {
            args.push(self.expression(Precedence::Comparison)?);
            self.expect("AND")?;
            args.push(self.expression(Precedence::Comparison)?);
            SqlForm::Between
        } else if self.eat("RLIKE") || self.eat("REGEXP") {
            args.push(self.expression(Precedence::Comparison)?);
            SqlForm::Call("rlike".to_owned())
        } else {
            let ignore_case = self.eat("ILIKE");
            if !ignore_case && !self.eat("LIKE") {
                return Err(self.expected("IN, BETWEEN or LIKE"));
            }
            args.push(self.expression(Precedence::Comparison)?);
            SqlForm::Like { escape: self.escape()?, ignore_case }
        };
        Ast::new(form, args)?.negated_if(negated)
    }

    /// Reads the optional `ESCAPE 'c'` of a `LIKE`, and returns the escape character.
    fn escape(&mut self) -> ExprResult<char> {
        if !self.eat("ESCAPE") {
            return Ok('\\');
        }
        if let [SqlToken::Text { value, .. }, ..] = self.rest
            && let Ok(escape) = value.parse::<char>()
            && escape.len_utf16() == 1
        {
            self.skip(1);
            return Ok(escape);
        }
        Err(self.expected("one character in quotes"))
    }

    /// Reads one or more expressions, and the closing parenthesis.
    fn list(&mut self) -> ExprResult<Vec<Ast>> {
        if self.next_is_any(&["SELECT"]) {
            return Err(subquery());
        }
        let mut items = vec![self.expression(Precedence::Or)?];
        while self.eat(",") {
            items.push(self.expression(Precedence::Or)?);
        }
        self.expect(")")?;
        Ok(items)
    }

    /// Reads an operand, with any `NOT` or sign in front of it.
    fn prefixed(&mut self, loosest: Precedence) -> ExprResult<Ast> {
        let (form, precedence) = match self.rest {
            [not, ..] if loosest <= Precedence::Not && not.is_any(&["NOT", "!"]) => {
                (SqlForm::Not, Precedence::Not)
            }
            [minus, SqlToken::Number(digits), ..] if minus.is("-") => {
                self.skip(2);
                return negative_number(digits);
            }
            [minus, ..] if minus.is("-") => (SqlForm::Negate, Precedence::Sign),
            [plus, ..] if plus.is("+") => (SqlForm::Positive, Precedence::Sign),
            _ => {
                let primary = self.primary()?;
                return self.accessors(primary);
            }
        };
        self.skip(1);
        let operand = self.expression(precedence)?;
        Ast::new(form, vec![operand])
    }

    /// Reads each `.name` and `[index]` that follows an operand.
    fn accessors(&mut self, mut ast: Ast) -> ExprResult<Ast> {
        loop {
            if self.eat(".") {
                let [SqlToken::Word(name) | SqlToken::Quoted(name), ..] = self.rest else {
                    return Err(self.expected("a field's name"));
                };
                self.skip(1);
                ast = Ast::new(SqlForm::Field(name.clone()), vec![ast])?;
            } else if self.eat("[") {
                let index = self.expression(Precedence::Or)?;
                ast = Ast::new(SqlForm::Index, vec![ast, index])?;
                self.expect("]")?;
            } else {
                return Ok(ast);
            }
        }
    }

    /// Reads a literal, an expression in parentheses, a `CASE`, a call or a name.
    fn primary(&mut self) -> ExprResult<Ast> {
        if let Some((mut form, token_count)) = literal::read(self.rest)? {
            if let SqlForm::Literal(Value::Timestamp(micros), _) = form
                && let [_, SqlToken::Text { value, .. }, ..] = self.rest
                && !super::zone::has_offset(value)
            {
                form = SqlForm::LocalTimestamp(micros);
            }
            self.skip(token_count);
            return Ok(Ast::leaf(form));
        }
        if let [open, select, ..] = self.rest
            && open.is("(")
            && select.is("SELECT")
        {
            return Err(subquery());
        }
        if self.eat("(") {
            let inner = self.expression(Precedence::Or)?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.eat("CASE") {
            return self.case();
        }
        match self.rest {
            [SqlToken::Word(name), open, ..] if open.is("(") => {
                self.skip(2);
                self.call(name.to_lowercase())
            }
            [SqlToken::Word(name) | SqlToken::Quoted(name), ..] if !self.next_is_any(KEYWORDS) => {
                self.skip(1);
                Ok(Ast::leaf(SqlForm::Name(name.clone())))
            }
            _ => Err(self.expected("a value")),
        }
    }

    /// Reads what follows `CASE`.
    fn case(&mut self) -> ExprResult<Ast> {
        let mut args = Vec::new();
        let has_operand = !self.eat("WHEN");
        if has_operand {
            args.push(self.expression(Precedence::Or)?);
            self.expect("WHEN")?;
        }
        loop {
            args.push(self.expression(Precedence::Or)?);
            self.expect("THEN")?;
            args.push(self.expression(Precedence::Or)?);
            if !self.eat("WHEN") {
                break;
            }
        }
        if self.eat("ELSE") {
            args.push(self.expression(Precedence::Or)?);
        } else {
            args.push(Ast::leaf(SqlForm::Literal(Value::Null, DataType::Void)));
        }
        self.expect("END")?;
        Ast::new(SqlForm::Case { has_operand }, args)
    }

    /// Reads what follows `name(`.
    fn call(&mut self, name: String) -> ExprResult<Ast> {
        if name == "cast" {
            let value = self.expression(Precedence::Or)?;
            self.expect("AS")?;
            return Ast::new(SqlForm::Cast(self.cast_type()?), vec![value]);
        }
        if name == "extract" {
            return self.extract();
        }
        if name == "struct" && !self.next_is_any(&[")"]) {
            return self.structure();
        }
        let first_token = self.rest.first();
        let args = if self.eat(")") { Vec::new() } else { self.list()? };
        let with_unit = match (name.as_str(), args.len()) {
            ("timestampadd" | "dateadd" | "date_add", 3) => Some("timestampadd"),
            ("timestampdiff" | "datediff" | "date_diff", 3) => Some("timestampdiff"),
            _ => None,
        };
        if let Some(name) = with_unit {
            return call_with_unit(name, first_token, args);
        }
        // Where the operator `NOT` may not stand, as in `a = not(b)`, it looks like a call.
        let form = if name == "not" && args.len() == 1 { SqlForm::Not } else { SqlForm::Call(name) };
        Ast::new(form, args)
    }

    /// Reads what follows `struct(`. If a field is given a name, as in `1 AS a`, the call is one of `named_struct`.
    fn structure(&mut self) -> ExprResult<Ast> {
        let mut fields = Vec::new();
        while fields.is_empty() || self.eat(",") {
            let value = self.expression(Precedence::Or)?;
            let mut name = None;
            if let [keyword, SqlToken::Word(given) | SqlToken::Quoted(given), ..] = self.rest
                && keyword.is("AS")
            {
                name = Some(given.clone());
                self.skip(2);
            }
            fields.push((name, value));
        }
        self.expect(")")?;
        let has_names = fields.iter().any(|(name, _)| name.is_some());
        let mut args = Vec::new();
        for (index, (name, value)) in fields.into_iter().enumerate() {
            if has_names {
                let name = name.or(value.field_name().map(str::to_owned)).unwrap_or(positional_name(index));
                args.push(Ast::leaf(SqlForm::Literal(Value::String(name), DataType::String)));
            }
            args.push(value);
        }
        Ast::new(SqlForm::Call(if has_names { "named_struct" } else { "struct" }.to_owned()), args)
    }

    /// Reads what follows `extract(`, as a call of the function that is named after the part.
    fn extract(&mut self) -> ExprResult<Ast> {
        let Some(part) = EXTRACTED_PARTS.iter().find(|part| self.next_is_any(&[part])) else {
            return Err(self.expected(&format!("one of {}", EXTRACTED_PARTS.join(", "))));
        };
        self.skip(1);
        self.expect("FROM")?;
        let time = self.expression(Precedence::Comparison)?;
        self.expect(")")?;
        Ast::new(SqlForm::Call((*part).to_owned()), vec![time])
    }

    /// Reads the type that runs up to a `CAST`'s closing parenthesis, and that parenthesis.
    fn cast_type(&mut self) -> ExprResult<DataType> {
        let mut words = Vec::new();
        let mut open_parentheses = 0;
        for token in self.rest {
            if token.is("(") {
                open_parentheses += 1;
            } else if token.is(")") {
                if open_parentheses == 0 {
                    break;
                }
                open_parentheses -= 1;
            }
            words.push(token.to_string());
        }
        self.skip(words.len());
        self.expect(")")?;
        check_cast_spelling(&words)?;
        let (data_type, _) =
            parse_type(&words.join(" ")).map_err(|error| ExprError::syntax(error.message))?;
        Ok(data_type)
    }
}

fn subquery() -> ExprError {
    ExprError::syntax("an expression cannot hold a subquery")
        .with_help("list the values, as in `id IN (1, 2)`")
}

/// Refuses the words that the type of a column may have, but that of Spark's `CAST` may not.
fn check_cast_spelling(words: &[String]) -> ExprResult<()> {
    for (index, word) in words.iter().enumerate() {
        let next = words.get(index + 1);
        if word.eq_ignore_ascii_case("not") && next.is_some_and(|next| next.eq_ignore_ascii_case("null")) {
            return Err(ExprError::syntax("a CAST cannot be to a type with `not null` in it"));
        }
        // Before anything else, the word is a field's name.
        if word.eq_ignore_ascii_case("bool") && next.is_none_or(|next| next.starts_with([',', '>'])) {
            return Err(ExprError::syntax("Spark has no type `bool`").with_help("write `boolean`"));
        }
    }
    Ok(())
}

/// Makes a call whose first argument is a unit, which is written like a column's name, and passed as a string.
fn call_with_unit(name: &str, first_token: Option<&SqlToken>, mut args: Vec<Ast>) -> ExprResult<Ast> {
    let (Some(SqlToken::Word(unit)), SqlForm::Name(_)) = (first_token, &args[0].form) else {
        return Err(ExprError::syntax(format!("`{name}` starts with a unit without quotes, such as DAY")));
    };
    args[0] = Ast::leaf(SqlForm::Literal(Value::String(unit.to_lowercase()), DataType::String));
    Ast::new(SqlForm::Call(name.to_owned()), args)
}

/// Reads a number together with its minus sign, because `-128Y` is a byte although `128Y` is not.
fn negative_number(digits: &str) -> ExprResult<Ast> {
    let (value, data_type) = literal::number(&format!("-{digits}"))?;
    if matches!(value, Value::Decimal { unscaled: 0, .. }) {
        return Ok(Ast::leaf(SqlForm::NegativeZero(data_type)));
    }
    Ok(Ast::leaf(SqlForm::Literal(value, data_type)))
}
