//! Where and how `dat show` and `dat diff` put their result.

use std::path::{Path, PathBuf};

use super::console::{say_styled, say_verbatim};
use crate::error::{Error, Result};
use crate::files;
use crate::review::Document;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Html,
}

/// The options that both commands take.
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
    /// Checks the file and takes the format from its name, before any work is done.
    pub fn checked(self, inputs: &[PathBuf]) -> Result<Self> {
        let Some(file) = &self.out_file else { return Ok(self) };
        let format_of_name = format_of(file)?;
        files::check_destination(file, inputs)?;
        Ok(Self { format: self.format.or(Some(format_of_name)), ..self })
    }

    /// Prints or writes the document. `markdown` gives its form in that format.
    pub fn emit(&self, document: &Document, markdown: fn(&Document) -> String) -> Result<()> {
        let text = match self.format.unwrap_or(Format::Text) {
            Format::Text if self.out_file.is_none() => {
                say_styled(&document.to_text());
                return Ok(());
            }
            Format::Text => document.to_text().without_colours(),
            Format::Markdown => markdown(document),
            Format::Html => document.to_html()?,
        };
        match &self.out_file {
            Some(file) => files::replace(file, &text)?,
            None => say_verbatim(&format!("{}\n", text.trim_end())),
        }
        Ok(())
    }
}

fn format_of(file: &Path) -> Result<Format> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "html" => Ok(Format::Html),
        "md" => Ok(Format::Markdown),
        "txt" => Ok(Format::Text),
        _ => Err(Error(format!("--out-file {} must end in .html, .md or .txt", file.display()))),
    }
}
