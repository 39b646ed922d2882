//! Masks strings, names and binary values.

use std::ops::RangeInclusive;

use super::codebook::{Alphabet, Codebook, SecretDice, between_fixed_points};

/// A character stays in its range, and so keeps its length in UTF-8 and UTF-16. One in none of them is kept:
/// those are punctuation, spaces, controls, combining accents, and the characters that Unicode sets apart.
const REPLACED: [RangeInclusive<char>; 14] = [
    '0'..='9',
    'A'..='Z',
    'a'..='z',
    '\u{c0}'..='\u{2ff}',
    '\u{370}'..='\u{52f}',
    '\u{530}'..='\u{7ff}',
    '\u{800}'..='\u{1fff}',
    '\u{2070}'..='\u{2fff}',
    '\u{3001}'..='\u{d7ff}',
    '\u{e000}'..='\u{fdcf}',
    '\u{fe10}'..='\u{fefe}',
    '\u{ff00}'..='\u{ffef}',
    '\u{10000}'..='\u{1fffd}',
    '\u{20000}'..='\u{10fffd}',
];
/// What Hive calls the folder of a null partition value. Readers take the text itself for null.
const HIVE_NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// The replacements of one kind of text.
#[derive(Default)]
pub struct TextMask(Codebook<u32>);

/// `keeps_hive_null` says that [`HIVE_NULL`] is among the texts.
struct Characters {
    keeps_hive_null: bool,
}

impl Alphabet<u32> for Characters {
    fn range_of_last(&self, start: &[u32]) -> RangeInclusive<i128> {
        let (&last, before) = start.split_last().expect("a symbol is asked about");
        let symbol = i128::from(last);
        let Some(range) =
            REPLACED.iter().find(|range| char::from_u32(last).is_some_and(|c| range.contains(&c)))
        else {
            return symbol..=symbol;
        };
        let (low, high) = (i128::from(u32::from(*range.start())), i128::from(u32::from(*range.end())));
        let mut fixed = vec![low - 1, high + 1];
        if let Some(kept) = self.kept_after(before).map(i128::from)
            && (low..=high).contains(&kept)
        {
            fixed.insert(1, kept);
        }
        between_fixed_points(symbol, &fixed)
    }

    fn joins_symbols(&self) -> bool {
        true
    }
}

impl Characters {
    /// The letter or digit that stays if it comes next, because it is part of a text that readers mistake.
    fn kept_after(&self, before: &[u32]) -> Option<u8> {
        // `%2` and a digit is the escape of a space or of punctuation, which shows who decodes a path twice.
        if before.last() == Some(&u32::from(b'%')) {
            return Some(b'2');
        }
        let next = *HIVE_NULL.as_bytes().get(before.len())?;
        let is_on_the_way = HIVE_NULL.bytes().zip(before).all(|(byte, symbol)| u32::from(byte) == *symbol);
        if self.keeps_hive_null && is_on_the_way { Some(next) } else { None }
    }
}

fn symbols_of(text: &str) -> Vec<u32> {
    text.chars().map(u32::from).collect()
}

impl TextMask {
    /// The text's replacement.
    pub fn replace(&mut self, text: &str) -> String {
        self.0.replace(symbols_of(text)).into_iter().filter_map(char::from_u32).collect()
    }

    /// Names that differ only in case are the same name, and so are their replacements.
    pub fn replace_name(&mut self, name: &str) -> String {
        let mut originals = name.chars();
        let mut replaced = String::new();
        for new in self.replace(&name.to_lowercase()).chars() {
            let was_capital = originals.next().is_some_and(|old| old.is_ascii_uppercase());
            replaced.push(if was_capital { new.to_ascii_uppercase() } else { new });
        }
        replaced
    }

    /// Draws the replacements of all that has been gathered.
    pub fn draw(&mut self, dice: &mut SecretDice) {
        let keeps_hive_null = self.0.entries().contains_key(&symbols_of(HIVE_NULL));
        self.0.draw(&Characters { keeps_hive_null }, dice);
    }
}

/// The symbols of binary values. The least and the greatest byte stay, and any other stays ASCII or not.
pub struct AnyBytes;

impl Alphabet<u8> for AnyBytes {
    fn range_of_last(&self, start: &[u8]) -> RangeInclusive<i128> {
        match start[start.len() - 1] {
            0 => 0..=0,
            1..=0x7f => 1..=0x7f,
            0x80..=0xfe => 0x80..=0xfe,
            0xff => 0xff..=0xff,
        }
    }

    fn joins_symbols(&self) -> bool {
        true
    }
}
