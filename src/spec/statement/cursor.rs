//! Takes the tokens of a statement one by one, and knows where in the spec each was written.

use std::num::NonZeroU32;
use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;

use crate::diagnostic::codes::spec as codes;
use crate::expr::limits::MAX_DEPTH;
use crate::expr::{SqlToken, expression_length, located_tokens, with_greatest_float_respelt};
use crate::protocol::schema::{quote_name, same_name};
use crate::spec::grammar::Sql;
use crate::spec::node::TextPart;
use crate::spec::{At, Mistake, Span};
use crate::text::cut;

/// A message quotes at most this many characters of a token.
const CHARACTERS_SHOWN: usize = 60;

/// The words that start a part of a query that dat does not read.
pub const UNREAD_PARTS: [&str; 13] = [
    "CROSS",
    "DISTINCT",
    "EXCEPT",
    "FULL",
    "GROUP",
    "HAVING",
    "INNER",
    "INTERSECT",
    "JOIN",
    "LATERAL",
    "LEFT",
    "LIMIT",
    "ORDER",
];

/// The other words that end a table or a column.
const KEYWORDS: [&str; 9] = ["FROM", "ON", "RIGHT", "SELECT", "SET", "UNION", "USING", "WHEN", "WHERE"];

/// A statement that is being read.
pub struct SqlCursor<'a> {
    text: &'a At<String>,
    tokens: Vec<SqlToken>,
    /// The bytes of each token.
    bytes: Vec<Range<usize>>,
    /// The same places, counted as in a [`TextPart`].
    characters: Vec<Range<u32>>,
    /// The number of tokens that have been taken.
    pub position: usize,
    /// How many queries the next token is inside.
    depth: usize,
    /// A qualifier that the expressions from here on lose, since they can read only one table.
    pub table_qualifier: Option<String>,
}

impl<'a> SqlCursor<'a> {
    pub fn new(text: &'a At<String>) -> Result<Self, Mistake> {
        let (tokens, bytes) =
            located_tokens(text).map_err(|error| Mistake::in_expression(error, text.span))?;
        let mut characters = Vec::with_capacity(bytes.len());
        let (mut last_byte, mut counted) = (0, 0);
        for token in &bytes {
            let start = counted + visible_characters(&text[last_byte..token.start]);
            counted = start + visible_characters(&text[token.clone()]);
            characters.push(start..counted);
            last_byte = token.end;
        }
        Ok(Self { text, tokens, bytes, characters, position: 0, depth: 0, table_qualifier: None })
    }

    /// The tokens that have not been taken.
    pub fn rest(&self) -> &[SqlToken] {
        &self.tokens[self.position..]
    }

    pub fn is_at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// Such a word is not taken for a name or an alias, unless `AS` comes first.
    fn next_is_keyword(&self) -> bool {
        self.next_is_any(&KEYWORDS) || self.next_is_any(&UNREAD_PARTS)
    }

    pub fn next_is_any(&self, words: &[&str]) -> bool {
        self.rest().first().is_some_and(|token| token.is_any(words))
    }

    /// Takes some keywords or symbols, which spaces part, if all of them come next. It says whether they did.
    pub fn eat(&mut self, words: &str) -> bool {
        let mut rest = self.rest().iter();
        let are_next = words.split(' ').all(|word| rest.next().is_some_and(|token| token.is(word)));
        if are_next {
            self.position += words.split(' ').count();
        }
        are_next
    }

    pub fn expect(&mut self, words: &str) -> Result<(), Mistake> {
        if self.eat(words) { Ok(()) } else { Err(self.expected(&format!("`{words}`"))) }
    }

    /// The mistake of finding the next token in place of something else.
    pub fn expected(&self, what: &str) -> Mistake {
        self.mistake(match self.rest().first() {
            Some(token) => {
                format!("expected {what}, found `{}`", cut(&token.to_string(), CHARACTERS_SHOWN, "..."))
            }
            None => format!("expected {what}, but the SQL ends"),
        })
    }

    /// A mistake at the next token.
    pub fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake::new(codes::BAD_STATEMENT, self.next_span(), message)
    }

    /// Where the next token is, or the last if there is none.
    pub fn next_span(&self) -> Span {
        let next = self.position.min(self.tokens.len().saturating_sub(1));
        self.span_of(next..next + 1)
    }

    fn span_of(&self, tokens: Range<usize>) -> Span {
        let Some([first, .., last] | [first @ last]) = self.characters.get(tokens) else {
            return self.text.span;
        };
        let part =
            NonZeroU32::new(last.end - first.start).map(|length| TextPart { skipped: first.start, length });
        Span { part, ..self.text.span }
    }

    /// A value that was written in the tokens from an earlier position up to the present one.
    pub fn since<T>(&self, start: usize, value: T) -> At<T> {
        At { value, span: self.span_of(start..self.position) }
    }

    /// The text of those tokens.
    pub fn text_since(&self, start: usize) -> &'a str {
        &self.text.value[self.bytes[start].start..self.bytes[self.position - 1].end]
    }

    /// The text from the next token on.
    pub fn text_ahead(&self) -> &'a str {
        self.bytes.get(self.position).map_or("", |next| &self.text.value[next.start..])
    }

    /// Takes the tokens in so many bytes of [`Self::text_ahead`].
    pub fn skip_bytes(&mut self, length: usize) {
        let end = self.text.len() - self.text_ahead().len() + length;
        self.position = self.bytes.partition_point(|token| token.start < end);
    }

    /// Reads something that may hold itself, such as a query.
    pub fn nested<T>(&mut self, read: fn(&mut Self) -> Result<T, Mistake>) -> Result<T, Mistake> {
        if self.depth == MAX_DEPTH {
            let message = format!("the SQL has more than {MAX_DEPTH} levels of nesting");
            return Err(Mistake::new(codes::LIMIT, self.next_span(), message));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// Reads one or more items with commas between them.
    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn list_in_parentheses<T>(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        self.expect("(")?;
        let items = self.list(item)?;
        if self.eat(")") { Ok(items) } else { Err(self.expected("`,` or `)`")) }
    }

    pub fn list_in_optional_parentheses<T>(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        if self.next_is_any(&["("]) { self.list_in_parentheses(item) } else { self.list(item) }
    }

    /// Reads a word, or a name in backticks.
    pub fn name(&mut self) -> Result<At<String>, Mistake> {
        let [SqlToken::Word(name) | SqlToken::Quoted(name), ..] = self.rest() else {
            return Err(self.expected("a name"));
        };
        let name = name.clone();
        Ok(self.take_one(name))
    }

    fn take_one<T>(&mut self, value: T) -> At<T> {
        self.position += 1;
        self.since(self.position - 1, value)
    }

    /// Reads names with dots between them.
    pub fn dotted_names(&mut self) -> Result<At<Vec<String>>, Mistake> {
        let start = self.position;
        let mut names = vec![self.name()?.value];
        while self.eat(".") {
            names.push(self.name()?.value);
        }
        Ok(self.since(start, names))
    }

    /// Reads the path of a column or a field, without the table's qualifier, and spells it as YAML does.
    pub fn path(&mut self) -> Result<At<String>, Mistake> {
        if self.is_table_qualifier(self.position) {
            self.position += 2;
        }
        let At { value: names, span } = self.dotted_names()?;
        Ok(At { value: names.iter().map(|name| quote_name(name)).join("."), span })
    }

    fn is_table_qualifier(&self, position: usize) -> bool {
        let [SqlToken::Word(name) | SqlToken::Quoted(name), dot, ..] = &self.tokens[position..] else {
            return false;
        };
        let follows_dot = self.tokens[..position].last().is_some_and(|token| token.is("."));
        dot.is(".")
            && !follows_dot
            && self.table_qualifier.as_ref().is_some_and(|table| same_name(table, name))
    }

    /// Reads a table's name or path, and gives the last part of it.
    pub fn table_name(&mut self) -> Result<String, Mistake> {
        if matches!(self.rest(), [SqlToken::Text { .. }, ..]) {
            return Ok(self.string()?.value);
        }
        if !matches!(self.rest(), [SqlToken::Word(_) | SqlToken::Quoted(_), ..]) || self.next_is_keyword() {
            return Err(self.expected("the table's name").help("any name will do, such as `t`"));
        }
        Ok(self.dotted_names()?.value.pop().unwrap_or_default())
    }

    /// Reads `[AS] name`, if that comes next.
    pub fn alias(&mut self) -> Result<Option<At<String>>, Mistake> {
        let is_name = matches!(self.rest(), [SqlToken::Word(_) | SqlToken::Quoted(_), ..]);
        if self.eat("AS") || (is_name && !self.next_is_keyword()) { self.name().map(Some) } else { Ok(None) }
    }

    /// Reads a table and its alias, and gives the name by which expressions know it.
    pub fn aliased_table(&mut self) -> Result<String, Mistake> {
        let name = self.table_name()?;
        Ok(self.alias()?.map_or(name, |alias| alias.value))
    }

    pub fn string(&mut self) -> Result<At<String>, Mistake> {
        let [SqlToken::Text { value, .. }, ..] = self.rest() else {
            return Err(self.expected("text in quotes"));
        };
        let value = value.clone();
        Ok(self.take_one(value))
    }

    /// Reads a whole number.
    pub fn number<T: FromStr>(&mut self) -> Result<At<T>, Mistake> {
        let start = self.position;
        let sign = if self.eat("-") { "-" } else { "" };
        if let [SqlToken::Number(digits), ..] = self.rest()
            && let Ok(number) = format!("{sign}{}", digits.trim_end_matches(['L', 'l'])).parse()
        {
            self.position += 1;
            return Ok(self.since(start, number));
        }
        self.position = start;
        Err(self.expected("a whole number"))
    }

    pub fn expression(&mut self) -> Result<At<Sql>, Mistake> {
        self.expression_within(self.rest().len())
    }

    /// Reads an expression that has at most so many tokens.
    pub fn expression_within(&mut self, most_tokens: usize) -> Result<At<Sql>, Mistake> {
        let start = self.position;
        match expression_length(&self.rest()[..most_tokens]) {
            Ok(length) => self.position += length,
            Err((error, length)) => {
                self.position += length;
                return Err(Mistake::in_expression(error, self.next_span()));
            }
        }
        let mut sql = String::new();
        let mut copied = self.bytes[start].start;
        for position in start..self.position - 1 {
            if self.is_table_qualifier(position) {
                sql += &self.text[copied..self.bytes[position].start];
                copied = self.bytes[position + 1].end;
            }
        }
        sql += &self.text[copied..self.bytes[self.position - 1].end];
        Ok(self.since(start, Sql(with_greatest_float_respelt(&sql))))
    }

    /// Reads some keywords and the expression after them, if they come next.
    pub fn expression_after(&mut self, words: &str) -> Result<Option<At<Sql>>, Mistake> {
        if self.eat(words) { self.expression().map(Some) } else { Ok(None) }
    }
}

fn visible_characters(text: &str) -> u32 {
    text.chars().filter(|character| !character.is_whitespace()).count() as u32
}
