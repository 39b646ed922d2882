//! SQL text into tokens: `sqlparser`'s, with Spark's number suffixes and string escapes.

use std::fmt;

use sqlparser::dialect::Dialect;
use sqlparser::tokenizer::{Token as Raw, Tokenizer};

use super::error::{ExprError, Result, excerpt};
use super::limits::{MAX_SQL_BYTES, MAX_TOKENS};

#[derive(Debug, PartialEq)]
pub enum Token {
    /// A keyword or a name.
    Word(String),
    /// A name in backticks.
    Quoted(String),
    /// With its suffix, if it has one.
    Number(String),
    Text {
        value: String,
        /// Spark read `'it''s'` as two strings before 4.1, and elsewhere double quotes make a name.
        varies: bool,
    },
    Hex(String),
    Symbol(String),
}

impl Token {
    /// Whether this is the keyword or symbol.
    pub fn is(&self, expected: &str) -> bool {
        matches!(self, Self::Word(text) | Self::Symbol(text) if text.eq_ignore_ascii_case(expected))
    }

    /// Whether dialects read it in different ways.
    pub fn varies(&self) -> bool {
        matches!(self, Self::Text { varies: true, .. })
    }
}

impl fmt::Display for Token {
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
struct Spark;

impl Dialect for Spark {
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

/// Many scripts spell words with marks that Unicode does not class as letters.
pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace())
}

pub fn split(sql: &str) -> Result<Vec<Token>> {
    if sql.len() > MAX_SQL_BYTES {
        return Err(ExprError::limit("the expression", MAX_SQL_BYTES, "bytes"));
    }
    let raw = Tokenizer::new(&Spark, sql).with_unescape(false).tokenize_with_location();
    let raw = raw.map_err(|error| ExprError::syntax(format!("cannot read the expression: {error}")))?;
    let mut tokens = Vec::new();
    let mut after_number = false;
    for spanned in raw {
        let touches_number = std::mem::replace(&mut after_number, matches!(spanned.token, Raw::Number(..)));
        let width = spanned.span.end.column.saturating_sub(spanned.span.start.column) as usize;
        let token = match spanned.token {
            Raw::Whitespace(_) => continue,
            Raw::Word(word) if word.quote_style.is_some() => Token::Quoted(word.value.replace("``", "`")),
            Raw::Word(word) => match tokens.last_mut() {
                Some(Token::Number(digits)) if touches_number => {
                    digits.push_str(&word.value);
                    continue;
                }
                _ => Token::Word(word.value),
            },
            Raw::Number(digits, long) => Token::Number(if long { digits + "L" } else { digits }),
            Raw::SingleQuotedString(text) => unescape(&text, '\'')?,
            Raw::DoubleQuotedString(text) => unescape(&text, '"')?,
            // `0xff` gives the same token as `X'ff'`, but Spark has no such literal.
            Raw::HexStringLiteral(digits) if width == digits.len() + 2 => {
                Token::Symbol(format!("0x{digits}"))
            }
            Raw::HexStringLiteral(digits) => Token::Hex(digits),
            other => Token::Symbol(other.to_string()),
        };
        tokens.push(token);
        if tokens.len() > MAX_TOKENS {
            return Err(ExprError::limit("the expression", MAX_TOKENS, "tokens"));
        }
    }
    Ok(tokens)
}

fn unescape(raw: &str, quote: char) -> Result<Token> {
    // UTF-16, because two `\u` escapes may make one character.
    let mut units = Vec::new();
    let mut varies = quote == '"';
    let mut chars = raw.chars();
    while let Some(mut c) = chars.next() {
        if c == quote {
            chars.next();
            varies = true;
        } else if c == '\\' {
            if let Some((code, length)) = numeric_escape(chars.as_str()) {
                chars.nth(length - 1);
                match char::from_u32(code) {
                    Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
                    None => units.push(u16::try_from(code).map_err(|_| not_unicode(raw))?),
                }
                continue;
            }
            c = match chars.next().unwrap_or('\\') {
                '0' => '\0',
                'b' => '\u{8}',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'Z' => '\u{1a}',
                wildcard @ ('%' | '_') => {
                    units.push(b'\\'.into());
                    wildcard
                }
                other => other,
            };
        }
        units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
    }
    Ok(Token::Text { value: String::from_utf16(&units).map_err(|_| not_unicode(raw))?, varies })
}

/// The code point and length of `uXXXX`, `UXXXXXXXX` or three octal digits.
fn numeric_escape(rest: &str) -> Option<(u32, usize)> {
    let (start, end, radix) = match rest.chars().next()? {
        'u' => (1, 5, 16),
        'U' => (1, 9, 16),
        '0' | '1' => (0, 3, 8),
        _ => return None,
    };
    let digits = rest.get(start..end).filter(|digits| !digits.starts_with('+'))?;
    Some((u32::from_str_radix(digits, radix).ok()?, end))
}

fn not_unicode(raw: &str) -> ExprError {
    ExprError::syntax(format!("an escape in '{}' is not a Unicode character", excerpt(raw)))
}
