//! Reads a spec file, and loads the tables that it describes.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::decode::Decode;
use super::frames::{self, NamedFrame};
use super::grammar::{Operation, RowSource, Spec};
use super::template::TableDocument;
use super::{At, Mistake, Mistakes, Node, ReadableFolders, Span, TableSpec, limits, names, template, yaml};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::spec as codes;
use crate::error::{OnPath, Result};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text of a spec, and where it came from.
pub struct SpecFile {
    /// The path as the user gave it, for messages. `from` paths are relative to its folder.
    pub path: PathBuf,
    pub text: String,
    /// Why the file could not be taken as text. `text` is then empty.
    unreadable: Option<Mistake>,
    /// The folders that `from` may read in, if not the file's own and the one that dat is run in.
    readable: Option<ReadableFolders>,
    frames: Vec<NamedFrame>,
}

/// What loading a spec file gives.
pub struct Loaded {
    /// The tables that could be decoded, including those that have mistakes.
    pub tables: Vec<TableSpec>,
    /// The mistakes that show without building the tables.
    pub mistakes: Vec<Mistake>,
}

impl SpecFile {
    /// Reads a file that the user named, or that [`find`](super::find) found.
    ///
    /// A file that is too large or is not UTF-8 is no error here. It is a mistake that loading reports.
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).on_path("read", path)?;
        let mut bytes = Vec::new();
        // One byte past the limit is enough to tell that the file is too large.
        file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).on_path("read", path)?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Ok(Self::too_large(path));
        }
        match std::str::from_utf8(&bytes) {
            Ok(text) => Ok(Self::from_text(path, text)),
            Err(error) => Ok(Self::not_utf8(path, &bytes[..error.valid_up_to()])),
        }
    }

    /// A spec that is not on disk. `path` gives its default name.
    pub fn from_text(path: &Path, text: &str) -> Self {
        if text.len() as u64 > limits::FILE_BYTES {
            return Self::too_large(path);
        }
        let text = text.trim_start_matches(BYTE_ORDER_MARK).to_owned();
        Self { path: path.to_owned(), text, unreadable: None, readable: None, frames: Vec::new() }
    }

    fn too_large(path: &Path) -> Self {
        let message = format!("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
        let mistake = Mistake::new(codes::LIMIT, Span::default(), message);
        Self::unreadable(path, mistake.help("use `generate` or `from` for many rows"))
    }

    /// `valid_start` is the file up to its first byte that is not UTF-8.
    fn not_utf8(path: &Path, valid_start: &[u8]) -> Self {
        let line = valid_start.split(|byte| *byte == b'\n').count() as u32;
        let mistake = Mistake::new(codes::SYNTAX, Span { line, ..Span::default() }, "the file is not UTF-8");
        Self::unreadable(path, mistake.help("save it as UTF-8"))
    }

    fn unreadable(path: &Path, mistake: Mistake) -> Self {
        Self {
            path: path.to_owned(),
            text: String::new(),
            unreadable: Some(mistake),
            readable: None,
            frames: Vec::new(),
        }
    }

    /// Lets `from` read in these folders, in place of the file's own and the one that dat is run in.
    pub fn within(self, readable: &ReadableFolders) -> Self {
        Self { readable: Some(readable.clone()), ..self }
    }

    /// Lets the word of each frame stand for its rows.
    pub fn with_frames(self, frames: Vec<NamedFrame>) -> Self {
        Self { frames, ..self }
    }

    /// Puts the rows of the frames into a document of this file.
    pub fn fill_in(&self, document: &Node) -> Node {
        frames::fill_in(document, &self.frames)
    }

    /// Parses the document. Its aliases are resolved, and its templates are left as they were written.
    pub fn document(&self, mistakes: &mut Mistakes) -> Option<Node> {
        let document = match &self.unreadable {
            Some(mistake) => Err(mistake.clone()),
            None => yaml::parse(&self.text, mistakes),
        };
        mistakes.keep(document)
    }

    /// Parses, expands and decodes the file's tables.
    pub fn load(&self) -> Loaded {
        let mut mistakes = Mistakes::default();
        let documents = match self.document(&mut mistakes) {
            Some(document) => template::expand(&document, &mut mistakes).unwrap_or_default(),
            None => Vec::new(),
        };
        let file_is_sound = mistakes.is_empty();
        let mut tables = Vec::new();
        for document in &documents {
            let before = mistakes.count();
            if let Some(mut table) = self.decode_table(document, &mut mistakes) {
                table.sound = file_is_sound && mistakes.count() == before;
                tables.push(table);
            }
        }
        if let Err(mistake) = check_totals(&tables) {
            mistakes.add(mistake);
            tables.clear();
        }
        Loaded { tables, mistakes: mistakes.into_vec() }
    }

    fn decode_table(&self, document: &TableDocument, mistakes: &mut Mistakes) -> Option<TableSpec> {
        // Frames come in after the templates are expanded, so that their text stays text.
        let mut spec = Spec::decode(&self.fill_in(&document.root), mistakes)?;
        let spec_name = spec.name.clone().unwrap_or_else(|| At::nowhere(self.default_name()));
        let name = names::table_name(spec_name, &document.suffixes, mistakes);
        self.confine_inputs(&mut spec, mistakes);
        Some(TableSpec::new(&document.root, name, spec, self.folder().to_owned()))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Takes out each operation whose `from` is off limits. Noting the mistake is not enough: a spec with
    /// a mistake is still run, to find the rest of them, and would then open the file.
    fn confine_inputs(&self, spec: &mut Spec, mistakes: &mut Mistakes) {
        for operation in spec.operations_mut() {
            if let Some(RowSource::From(path)) = operation.as_deref().and_then(Operation::row_source)
                && let Err(mistake) = self.check_input(path)
            {
                mistakes.add(mistake);
                *operation = None;
            }
        }
    }

    fn check_input(&self, path: &At<String>) -> Result<(), Mistake> {
        let readable = match &self.readable {
            Some(readable) => readable.clone(),
            None => ReadableFolders::of(std::slice::from_ref(&self.path)),
        };
        readable.check(&self.folder().join(&path.value)).map_err(|reason| {
            Mistake::new(codes::INPUT_FILE, path.span, format!("cannot use {}: {reason}", path.value))
                .help("put the file beside the spec, or run dat in a folder that holds both")
        })
    }

    /// Guesses what the names of the file's tables start with. It serves for a file that cannot be loaded.
    pub fn likely_names(&self) -> impl Iterator<Item = String> {
        let given = self.text.lines().filter_map(names::name_on_line).map(str::to_owned);
        given.chain([self.default_name()])
    }

    /// The name of a spec that has no `name`, which is made from the file's name.
    pub fn default_name(&self) -> String {
        names::to_name(&self.path.file_stem().unwrap_or_default().to_string_lossy())
    }

    /// Turns mistakes in this file into diagnostics that show their lines.
    pub fn diagnostics(&self, mistakes: impl IntoIterator<Item = Mistake>) -> Vec<Diagnostic> {
        let mut mistakes = mistakes.into_iter().peekable();
        // Most files have no mistakes, and need not be split into lines.
        if mistakes.peek().is_none() {
            return Vec::new();
        }
        let path = self.path.to_string_lossy();
        let lines: Vec<&str> = self.text.lines().collect();
        mistakes
            .dedup_by(|a, b| self.is_same_in_frame(a, b))
            .map(|mistake| mistake.into_diagnostic(&path, &lines))
            .collect()
    }

    /// All of a frame's rows are at one place, where a column of the wrong type would give a mistake for each.
    fn is_same_in_frame(&self, one: &Mistake, other: &Mistake) -> bool {
        !self.frames.is_empty() && (one.span, one.code, &one.help) == (other.span, other.code, &other.help)
    }
}

/// Checks the limits that hold for all of a file's tables together.
fn check_totals(tables: &[TableSpec]) -> Result<(), Mistake> {
    let mut commits = 0;
    let mut generated_rows = 0_u64;
    for commit in
        tables.iter().flat_map(|table| table.spec.commits.0.iter().chain(&table.spec.past_catalog.0))
    {
        commits += 1;
        if commits > limits::COMMITS_PER_FILE {
            return Err(limits::too_many_commits(commit.span));
        }
        let (count, span) = match commit.operation.as_deref().and_then(Operation::row_source) {
            Some(RowSource::Generate(generate)) => (generate.count.value, generate.count.span),
            Some(RowSource::Query(query)) => (query.0.sql.relation.generated_rows(), query.0.sql.span),
            _ => continue,
        };
        generated_rows = generated_rows.saturating_add(count);
        if generated_rows > limits::GENERATED_ROWS {
            let message = format!("the file is past the limit of {} generated rows", limits::GENERATED_ROWS);
            return Err(Mistake::new(codes::LIMIT, span, message));
        }
    }
    Ok(())
}
