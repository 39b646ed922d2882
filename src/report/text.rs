//! Small pieces of text for people.

/// "1 table", "2 tables".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The text with an escape for each character that would break a line, steer a terminal or turn text around.
pub fn one_line(text: &str) -> String {
    let is_unfit = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars().map(|c| if is_unfit(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
