//! The standard suite: this project's `specs/`, named as they are in its checkout wherever they come from.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::Dir;

use super::{BuildOptions, BuildPlan};
use crate::error::{OnPath, Result};
use crate::spec::is_spec_name;
use crate::suite::format::Manifest;

/// The folder of the standard specs, and the default one for a user's own.
pub const FOLDER: &str = "specs";

/// The manifest of the standard suite, as it was when dat was compiled.
pub static MANIFEST: LazyLock<Manifest> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../out/manifest.json")).expect("`dat build` wrote the manifest")
});

impl BuildOptions {
    /// Builds the standard suite, from the sources of this crate where cargo keeps them.
    pub fn standard(out: impl AsRef<Path>) -> Result<Self> {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut texts = Vec::new();
        for path in BuildPlan::find(&[sources.join(FOLDER)], None)? {
            let text = fs::read_to_string(&path).on_path("read", &path)?;
            texts.push((path.strip_prefix(sources).unwrap_or(&path).to_owned(), text));
        }
        Ok(Self::of_standard_texts(texts, out.as_ref()))
    }

    /// Builds the standard suite, from the copy of its folder that a program carries.
    #[doc(hidden)]
    pub fn embedded(specs: &Dir, out: impl AsRef<Path>) -> Self {
        let mut folders = vec![specs];
        let mut texts = Vec::new();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs().filter(|inner| is_visible(inner.path())));
            for file in folder.files().filter(|file| is_visible(file.path()) && is_spec_name(file.path())) {
                let text = String::from_utf8_lossy(file.contents()).into_owned();
                texts.push((Path::new(FOLDER).join(file.path()), text));
            }
        }
        texts.sort();
        Self::of_standard_texts(texts, out.as_ref())
    }

    fn of_standard_texts(texts: Vec<(PathBuf, String)>, out: &Path) -> Self {
        Self { paths: vec![FOLDER.into()], is_standard: true, ..Self::of_texts(texts, out) }
    }
}

fn is_visible(path: &Path) -> bool {
    !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
