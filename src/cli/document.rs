//! Where and how `dat show` and `dat diff` put their result.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::say;
use crate::error::{Error, Result};
use crate::report::replace_file;
use crate::review::Document;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Html,
}

#[derive(clap::Args)]
pub struct Output {
    /// How to print the result [default: text, or what the name of --out-file says]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the result to a .html, .md or .txt file instead
    #[arg(long, value_name = "FILE")]
    out_file: Option<PathBuf>,
}

impl Output {
    /// Takes the format from the file's name, before any work is done.
    pub fn checked(self) -> Result<Self> {
        let Some(file) = &self.out_file else { return Ok(self) };
        let format = match file
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("html") => Format::Html,
            Some("md") => Format::Markdown,
            Some("txt") => Format::Text,
            _ => return Err(Error(format!("--out-file {} must end in .html, .md or .txt", file.display()))),
        };
        Ok(Self { format: self.format.or(Some(format)), ..self })
    }

    pub fn emit(&self, document: &Document, markdown: fn(&Document) -> String) -> Result<()> {
        let colour = self.out_file.is_none()
            && std::io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none();
        let text = match self.format.unwrap_or(Format::Text) {
            Format::Text => document.to_text(colour),
            Format::Markdown => markdown(document),
            Format::Html => document.to_html()?,
        };
        match &self.out_file {
            Some(file) => replace_file(file, &text)?,
            None => say(text.trim_end()),
        }
        Ok(())
    }
}
