//! Splits SQL text into tokens. They are `sqlparser`'s, with Spark's number suffixes and string escapes.

use std::fmt;
use std::ops::Range;
use std::str::Chars;
use std::sync::LazyLock;

use regex::Regex;
use sqlparser::dialect::Dialect;
use sqlparser::tokenizer::{Location, Token, TokenWithSpan, Tokenizer, Whitespace};

use super::error::{ExprError, ExprResult, excerpt};
use super::limits::{MAX_SQL_BYTES, MAX_TOKENS};

/// What Spark replaces in SQL before it parses, even inside a string.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$\{\S+?\}").expect("the pattern is valid"));

/// A word, literal or symbol of an expression.
#[derive(Debug, PartialEq)]
pub enum SqlToken {
    /// A keyword or a name.
    Word(String),
    /// A name in backticks.
    Quoted(String),
    /// A number, with its suffix if it has one.
    Number(String),
    /// A string, with its escapes resolved.
    Text {
        value: String,
        /// Spark read `'it''s'` as two strings before 4.1, and in other dialects double quotes make a name.
        depends_on_dialect: bool,
    },
    /// The digits of `X'00ff'`.
    Hex(String),
    Symbol(String),
}

impl SqlToken {
    /// Whether this is the given keyword or symbol, in any letter case.
    pub fn is(&self, expected: &str) -> bool {
        matches!(self, Self::Word(text) | Self::Symbol(text) if text.eq_ignore_ascii_case(expected))
    }

    /// Whether this is one of the given keywords or symbols.
    pub fn is_any(&self, expected: &[&str]) -> bool {
        expected.iter().any(|word| self.is(word))
    }

    /// Whether dialects read this token in different ways.
    pub fn depends_on_dialect(&self) -> bool {
        matches!(self, Self::Text { depends_on_dialect: true, .. })
    }
}

impl fmt::Display for SqlToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(text) | Self::Number(text) | Self::Symbol(text) => f.write_str(text),
            Self::Quoted(name) => write!(f, "`{}`", name.replace('`', "``")),
            Self::Text { value, .. } => write!(f, "'{value}'"),
            Self::Hex(digits) => write!(f, "X'{digits}'"),
        }
    }
}

#[derive(Debug)]
struct SparkDialect;

impl Dialect for SparkDialect {
    fn is_delimited_identifier_start(&self, c: char) -> bool {
        c == '`'
    }

    fn is_identifier_start(&self, c: char) -> bool {
        c.is_alphabetic() || c == '_'
    }

    fn is_identifier_part(&self, c: char) -> bool {
        is_name_part(c)
    }

    fn supports_string_literal_backslash_escape(&self) -> bool {
        true
    }

    fn supports_nested_comments(&self) -> bool {
        true
    }
}

/// Whether a name may hold this character without backticks. Any character outside ASCII but a space may,
/// because many scripts spell words with marks that Unicode does not class as letters.
pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace())
}

/// Splits an expression into tokens, without its whitespace and comments.
pub fn split(sql: &str) -> ExprResult<Vec<SqlToken>> {
    Ok(tokens_of(sql, "the expression")?.0)
}

/// Splits a statement into tokens, and gives the bytes that each of them takes.
pub fn located_tokens(sql: &str) -> ExprResult<(Vec<SqlToken>, Vec<Range<usize>>)> {
    tokens_of(sql, "the SQL")
}

/// `subject` names the text in an error.
fn tokens_of(sql: &str, subject: &str) -> ExprResult<(Vec<SqlToken>, Vec<Range<usize>>)> {
    if sql.len() > MAX_SQL_BYTES {
        return Err(ExprError::limit(subject, MAX_SQL_BYTES, "bytes"));
    }
    let raw_tokens = Tokenizer::new(&SparkDialect, sql)
        .with_unescape(false)
        .tokenize_with_location()
        .map_err(|error| ExprError::syntax(format!("cannot read {subject}: {error}")))?;

    let mut tokens = Vec::new();
    let mut places: Vec<Range<usize>> = Vec::new();
    let mut position = TextPosition { rest: sql.chars(), line: 1, column: 1 };
    let mut follows_number = false;
    for raw in raw_tokens {
        let is_number = matches!(raw.token, Token::Number(..));
        let start = sql.len() - position.rest.as_str().len();
        position.advance_to(raw.span.end);
        let end = sql.len() - position.rest.as_str().len();
        match (convert(raw)?, tokens.last_mut().zip(places.last_mut())) {
            (None, _) => {}
            // `sqlparser` splits `1.5BD` into a number and a word.
            (Some(SqlToken::Word(suffix)), Some((SqlToken::Number(digits), place))) if follows_number => {
                digits.push_str(&suffix);
                place.end = end;
            }
            (Some(token), _) => {
                tokens.push(token);
                places.push(start..end);
            }
        }
        follows_number = is_number;
        if tokens.len() > MAX_TOKENS {
            return Err(ExprError::limit(subject, MAX_TOKENS, "tokens"));
        }
    }
    Ok((tokens, places))
}

/// A place in a text, by the line and the column that `sqlparser` gives it.
struct TextPosition<'a> {
    rest: Chars<'a>,
    line: u64,
    column: u64,
}

impl TextPosition<'_> {
    fn advance_to(&mut self, place: Location) {
        while (self.line, self.column) < (place.line, place.column) {
            match self.rest.next() {
                Some('\n') => (self.line, self.column) = (self.line + 1, 1),
                Some(_) => self.column += 1,
                None => break,
            }
        }
    }
}

/// Converts one of `sqlparser`'s tokens. Whitespace and comments give `None`.
fn convert(raw: TokenWithSpan) -> ExprResult<Option<SqlToken>> {
    let width = raw.span.end.column.saturating_sub(raw.span.start.column) as usize;
    let token = match raw.token {
        Token::Whitespace(Whitespace::MultiLineComment(comment)) if comment.starts_with('+') => {
            return Err(ExprError::syntax("`/*+` starts a hint, and not a comment").with_help("write `/* +`"));
        }
        Token::Whitespace(_) => return Ok(None),
        Token::Word(word) if word.quote_style.is_some() => SqlToken::Quoted(word.value.replace("``", "`")),
        Token::Word(word) => SqlToken::Word(word.value),
        Token::Number(digits, is_long) => SqlToken::Number(if is_long { digits + "L" } else { digits }),
        Token::SingleQuotedString(text) => unescape(&text, '\'')?,
        Token::DoubleQuotedString(text) => unescape(&text, '"')?,
        // Spark has no literal `0xff`. It gives the same token as `X'ff'`, so only its width tells it apart.
        Token::HexStringLiteral(digits) if width == "0x".len() + digits.len() => {
            SqlToken::Symbol(format!("0x{digits}"))
        }
        Token::HexStringLiteral(digits) => SqlToken::Hex(digits),
        other => SqlToken::Symbol(other.to_string()),
    };
    Ok(Some(token))
}

/// Resolves the escapes in the text between a string's quotes.
fn unescape(raw: &str, quote: char) -> ExprResult<SqlToken> {
    if let Some(variable) = VARIABLE.find(raw) {
        let message = format!("Spark would put a setting in place of `{}`", excerpt(variable.as_str()));
        return Err(ExprError::syntax(message).with_help(r"write `$\u007B` for `${`"));
    }
    // The string is gathered as UTF-16, because two `\u` escapes may make one character.
    let mut units = Vec::new();
    let mut depends_on_dialect = quote == '"';
    let mut chars = raw.chars();
    while let Some(c) = chars.next() {
        if c == quote {
            // A quote inside the string is the first of a pair.
            chars.next();
            depends_on_dialect = true;
            push_utf16(&mut units, quote);
        } else if c != '\\' {
            push_utf16(&mut units, c);
        } else if let Some((code, rest)) = numeric_escape(chars.as_str()) {
            chars = rest.chars();
            match char::from_u32(code) {
                Some(c) => push_utf16(&mut units, c),
                // This may be half of a surrogate pair.
                None => units.push(u16::try_from(code).map_err(|_| not_unicode(raw))?),
            }
        } else {
            let escaped = chars.next().unwrap_or('\\');
            // Spark keeps the backslash before a wildcard, for `LIKE` to see.
            if matches!(escaped, '%' | '_') {
                push_utf16(&mut units, '\\');
            }
            push_utf16(&mut units, letter_escape(escaped));
        }
    }
    let value = String::from_utf16(&units).map_err(|_| not_unicode(raw))?;
    Ok(SqlToken::Text { value, depends_on_dialect })
}

fn push_utf16(units: &mut Vec<u16>, c: char) {
    units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
}

/// Returns the character that a backslash and `escaped` stand for.
fn letter_escape(escaped: char) -> char {
    match escaped {
        '0' => '\0',
        'b' => '\u{8}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'Z' => '\u{1a}',
        other => other,
    }
}

/// Reads `uXXXX`, `UXXXXXXXX` or three octal digits, and returns the code point and the text after it.
fn numeric_escape(text: &str) -> Option<(u32, &str)> {
    match text.chars().next()? {
        'u' => leading_number(&text[1..], 4, 16),
        'U' => leading_number(&text[1..], 8, 16),
        '0' | '1' => leading_number(text, 3, 8),
        _ => None,
    }
}

fn leading_number(text: &str, digit_count: usize, radix: u32) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at_checked(digit_count)?;
    // Rust would accept a sign.
    if digits.starts_with('+') {
        return None;
    }
    Some((u32::from_str_radix(digits, radix).ok()?, rest))
}

fn not_unicode(raw: &str) -> ExprError {
    ExprError::syntax(format!("an escape in '{}' is not a Unicode character", excerpt(raw)))
}
