//! A spec file: reading it, and the tables that it describes.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::decode::Decode;
use super::grammar::{Operation, RowSource, Spec};
use super::{At, Mistake, Mistakes, Node, ReadableFolders, Span, limits, template, yaml};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::spec as codes;
use crate::error::{OnPath, Result};

pub struct SpecFile {
    /// As the user gave it, for messages. `from` paths are relative to its folder.
    pub path: PathBuf,
    pub text: String,
    /// Why the file could not be taken as text.
    unreadable: Option<Mistake>,
    /// Where `from` may lead. Unless it is set, the file counts as the one thing that dat was given.
    readable: Option<ReadableFolders>,
}

/// One table of a file.
#[derive(Clone)]
pub struct TableSpec {
    pub name: At<String>,
    pub spec: Spec,
    /// The folder that `from` paths are relative to.
    pub folder: PathBuf,
    /// False if it has a mistake already. It is then run only to find the rest of them.
    pub sound: bool,
    /// Where it has `diagnostics`, even an empty list of them.
    pub diagnostics_span: Option<Span>,
    /// False if only the Delta table is wanted, and nobody will be held to its checks' answers.
    pub gives_answers: bool,
}

impl TableSpec {
    /// The Parquet files that it takes rows from.
    pub fn input_files(&self) -> std::collections::BTreeSet<PathBuf> {
        let commits = self.spec.commits.0.iter();
        let operations = commits.flat_map(|commit| {
            commit.operation.iter().chain(commit.refuses.iter().flat_map(|attempt| &attempt.operation))
        });
        let file = |operation: &At<Operation>| match operation.row_source()? {
            RowSource::From(path) => Some(self.folder.join(&path.value)),
            _ => None,
        };
        operations.filter_map(file).collect()
    }

    /// The table of a document that no file holds, and that has no templates.
    pub fn of_document(document: &Node) -> Result<Self, Vec<Mistake>> {
        let mut mistakes = Mistakes::default();
        let spec = Spec::decode(document, &mut mistakes).filter(|_| mistakes.is_empty());
        let spec = spec.ok_or_else(|| mistakes.into_vec())?;
        let name = spec.name.clone().unwrap_or_else(|| At::nowhere("table".to_owned()));
        Ok(Self::new(document, name, spec, PathBuf::new()))
    }

    fn new(document: &Node, name: At<String>, spec: Spec, folder: PathBuf) -> Self {
        let diagnostics_span = document.get("diagnostics").map(|codes| codes.span);
        Self { name, spec, folder, sound: true, diagnostics_span, gives_answers: true }
    }
}

pub struct Loaded {
    pub tables: Vec<TableSpec>,
    pub mistakes: Vec<Mistake>,
}

impl SpecFile {
    /// Reads a file that the user named, or that [`find`](super::find) found.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
            .on_path("read", path)?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Ok(Self::too_large(path));
        }
        Ok(match String::from_utf8(bytes) {
            Ok(text) => Self::from_text(path, &text),
            Err(error) => {
                let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let span =
                    Span { line: before.split(|byte| *byte == b'\n').count() as u32, ..Span::default() };
                Self::refused(
                    path,
                    Mistake::new(codes::SYNTAX, span, "the file is not UTF-8").help("save it as UTF-8"),
                )
            }
        })
    }

    fn refused(path: &Path, mistake: Mistake) -> Self {
        Self { path: path.to_owned(), text: String::new(), unreadable: Some(mistake), readable: None }
    }

    fn too_large(path: &Path) -> Self {
        let message = format!("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
        let mistake = Mistake::new(codes::LIMIT, Span::default(), message);
        Self::refused(path, mistake.help("use `generate` or `from` for many rows"))
    }

    /// A spec that is not on disk. `path` gives its default name.
    pub fn from_text(path: &Path, text: &str) -> Self {
        if text.len() as u64 > limits::FILE_BYTES {
            return Self::too_large(path);
        }
        let text = text.trim_start_matches('\u{feff}').to_owned();
        Self { path: path.to_owned(), text, unreadable: None, readable: None }
    }

    /// Lets `from` read in these folders, in place of the file's own and the one that dat is run in.
    pub fn within(self, readable: &ReadableFolders) -> Self {
        Self { readable: Some(readable.clone()), ..self }
    }

    /// The document, with aliases resolved and templates as they were written.
    pub fn document(&self, mistakes: &mut Mistakes) -> Option<Node> {
        let document = self.unreadable.clone().map_or_else(|| yaml::parse(&self.text, mistakes), Err);
        mistakes.keep(document)
    }

    /// The file's tables, with the mistakes that show without building them.
    pub fn load(&self) -> Loaded {
        let mut mistakes = Mistakes::default();
        let document = self.document(&mut mistakes);
        let variants =
            document.and_then(|document| template::expand(&document, &mut mistakes)).unwrap_or_default();
        let file_is_sound = mistakes.is_empty();
        let mut tables = Vec::new();
        for variant in &variants {
            let before = mistakes.count();
            let Some(mut spec) = Spec::decode(&variant.root, &mut mistakes) else { continue };
            let name = self.table_name(&spec, &variant.suffixes, &mut mistakes);
            self.confine_inputs(&mut spec, &mut mistakes);
            let sound = file_is_sound && mistakes.count() == before;
            tables.push(TableSpec {
                sound,
                ..TableSpec::new(&variant.root, name, spec, self.folder().to_owned())
            });
        }
        if let Err(mistake) = check_totals(&tables) {
            mistakes.add(mistake);
            tables.clear();
        }
        Loaded { tables, mistakes: mistakes.into_vec() }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Takes out each operation whose `from` is off limits. A spec with a mistake is still run, to find
    /// the rest of them, so only this keeps every later step from opening the file.
    fn confine_inputs(&self, spec: &mut Spec, mistakes: &mut Mistakes) {
        for commit in &mut spec.commits.value.0 {
            for operation in commit.value.operations_mut() {
                if let Some(RowSource::From(path)) = operation.as_deref().and_then(Operation::row_source)
                    && let Err(mistake) = self.check_input(path)
                {
                    mistakes.add(mistake);
                    *operation = None;
                }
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

    /// What its tables' names may start with, for a file too broken to say.
    pub fn likely_names(&self) -> impl Iterator<Item = String> {
        let given = self.text.lines().filter_map(|line| {
            line.trim_start()
                .trim_start_matches('"')
                .strip_prefix("name")?
                .split(|c| !is_name_character(c))
                .find(|word| !word.is_empty())
        });
        given.map(str::to_owned).chain([self.default_name()])
    }

    pub fn default_name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().replace(|c| !is_name_character(c), "_")
    }

    fn table_name(&self, spec: &Spec, suffixes: &[Node], mistakes: &mut Mistakes) -> At<String> {
        let mut name = spec.name.clone().unwrap_or_else(|| At::nowhere(self.default_name()));
        for suffix in suffixes {
            let help = "give the value a name, as in {name: wide, type: \"decimal(38,0)\"}";
            mistakes.keep(check_name(suffix.key_text(), suffix.span).map_err(|mistake| mistake.help(help)));
            name.value =
                format!("{}_{}", name.value, suffix.key_text().replace(|c| !is_name_character(c), "_"));
        }
        mistakes.keep(check_name(&name, name.span));
        name
    }

    pub fn diagnostics(&self, mistakes: impl IntoIterator<Item = Mistake>) -> Vec<Diagnostic> {
        let mut mistakes = mistakes.into_iter().peekable();
        let lines: Vec<&str> =
            if mistakes.peek().is_some() { self.text.lines().collect() } else { Vec::new() };
        mistakes.map(|mistake| mistake.into_diagnostic(&self.path.to_string_lossy(), &lines)).collect()
    }
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

/// Names become folders, so they can hold nothing that means something in a path.
pub fn check_name(name: &str, span: Span) -> Result<(), Mistake> {
    if name.is_empty() || !name.chars().all(is_name_character) {
        let message = format!("`{name}` cannot be part of a folder's name");
        return Err(Mistake::new(codes::BAD_NAME, span, message).help("use letters, digits, `_` and `-`"));
    }
    if name.len() > limits::NAME_BYTES {
        return Err(Mistake::new(
            codes::BAD_NAME,
            span,
            format!("the name is longer than the limit of {} bytes", limits::NAME_BYTES),
        ));
    }
    Ok(())
}

/// The limits that hold for all of a file's tables together.
fn check_totals(tables: &[TableSpec]) -> Result<(), Mistake> {
    let mut generated = 0_u64;
    for (number, commit) in tables.iter().flat_map(|table| &table.spec.commits.0).enumerate() {
        if number as u64 >= limits::COMMITS_PER_FILE {
            return Err(template::too_many_commits(commit.span));
        }
        if let Some(RowSource::Generate(generate)) =
            commit.operation.as_deref().and_then(Operation::row_source)
        {
            generated = generated.saturating_add(generate.count.value);
            if generated > limits::GENERATED_ROWS {
                let message =
                    format!("the file is past the limit of {} generated rows", limits::GENERATED_ROWS);
                return Err(Mistake::new(codes::LIMIT, generate.count.span, message));
            }
        }
    }
    Ok(())
}
