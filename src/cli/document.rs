//! Where and how `dat show` and `dat diff` put their result.

use std::path::{Path, PathBuf};

use super::console::{say_styled, say_verbatim};
use crate::error::{Error, Result};
use crate::files;
use crate::review::Document;

#[derive(Clone, Copy, clap::ValueEnum)]
enum DocumentFormat {
    Text,
    Markdown,
    Html,
}

/// The options that both commands take.
#[derive(clap::Args)]
pub struct DocumentOutput {
    /// How to print the result [default: text, or what the name of --out-file says]
    #[arg(long, value_enum)]
    format: Option<DocumentFormat>,
    /// Write the result to a .html, .md or .txt file instead
    #[arg(long, value_name = "FILE")]
    out_file: Option<PathBuf>,
}

impl DocumentOutput {
    /// Checks the file and takes the format from its name, before any work is done.
    pub fn checked(self, inputs: &[PathBuf]) -> Result<Self> {
        let Some(file) = &self.out_file else { return Ok(self) };
        let format_of_name = format_of(file)?;
        files::check_destination(file, inputs)?;
        Ok(Self { format: self.format.or(Some(format_of_name)), ..self })
    }

    /// Prints or writes the document. `markdown` gives its form in that format.
    pub fn emit(&self, document: &Document, markdown: fn(&Document) -> String) -> Result<()> {
        let text = match self.format.unwrap_or(DocumentFormat::Text) {
            DocumentFormat::Text if self.out_file.is_none() => {
                say_styled(&document.to_text());
                return Ok(());
            }
            DocumentFormat::Text => document.to_text().without_colours(),
            DocumentFormat::Markdown => markdown(document),
            DocumentFormat::Html => document.to_html()?,
        };
        match &self.out_file {
            Some(file) => files::replace(file, &text)?,
            None => say_verbatim(&format!("{}\n", text.trim_end())),
        }
        Ok(())
    }
}

fn format_of(file: &Path) -> Result<DocumentFormat> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "html" => Ok(DocumentFormat::Html),
        "md" => Ok(DocumentFormat::Markdown),
        "txt" => Ok(DocumentFormat::Text),
        _ => Err(Error::usage(format!("--out-file {} must end in .html, .md or .txt", file.display()))),
    }
}
