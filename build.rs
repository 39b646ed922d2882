//! Gives dat a hash of its own sources, by which it knows the tables that another build of dat made.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut files = Vec::new();
    find_library_sources(Path::new("src"), &mut files)?;
    // Another version of a library may write other bytes too.
    if Path::new("Cargo.lock").exists() {
        files.push("Cargo.lock".into());
    }
    files.sort();

    let mut hash = DefaultHasher::new();
    for file in files {
        // Naming the folder instead would compile dat again for an editor's backup file.
        println!("cargo::rerun-if-changed={}", file.display());
        hash.write(&fs::read(&file)?);
    }
    println!("cargo::rustc-env=DAT_SOURCES_HASH={:016x}", hash.finish());
    Ok(())
}

fn find_library_sources(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if stem.starts_with('.') || stem == "tests" || stem == "main" {
            continue;
        }
        if path.is_dir() {
            find_library_sources(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    Ok(())
}
