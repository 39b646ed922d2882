//! `tamper`: edits to a finished table's files.

use std::num::NonZeroU32;

use serde_json::{Value as Json, json};

use crate::spec::decode::{Decode, Entries, choice, record};
use crate::spec::{At, Mistakes, Node};

record! {
    /// One edit to a file of the finished table, with its options.
    pub struct Tamper {
        one_of edit: Edit;
        /// For `truncate`, this is how many bytes are left. For `flip`, it is how many bytes into the file
        /// the inverted byte is.
        pub bytes: Option<u64>,
        /// The new content of the file, for `replace`.
        pub text: Option<String>,
        /// The path of the new file, for `copy`.
        pub to: Option<At<String>>,
        /// The kind of action that `edit` changes, such as `add`.
        pub action: Option<String>,
        /// Which action of that kind `edit` changes, counting from 0.
        pub index: Option<u64>,
        /// The fields that `edit` sets, each written as a dotted path and its new value.
        pub set: Entries<Node>,
        /// The dotted paths of the fields that `edit` removes. With neither `set` nor `unset`, it removes the
        /// whole action.
        pub unset: Vec<At<String>>,
        /// The edit is left out if this is false.
        pub when: bool,
    }
}

choice! {
    /// What is done to a file.
    pub enum Edit {
        /// Deletes a file.
        "remove" => Remove(Target),
        /// Cuts a file short, to the length in `bytes`.
        "truncate" => Truncate(Target),
        /// Inverts one byte of a file, at the position in `bytes`.
        "flip" => Flip(Target),
        /// Gives a file the content in `text`, and creates the file if it is not there.
        "replace" => Replace(Target),
        /// Copies a file to the path in `to`.
        "copy" => Copy(Target),
        /// Changes one action of a JSON log file.
        "edit" => Action(Target),
    }
}

choice! {
    /// A kind of file, with the version that it belongs to.
    pub enum FileKind {
        /// The commit file of this version.
        "commit" => Commit(u64),
        /// The checkpoint of this version.
        "checkpoint" => Checkpoint(u64),
        /// A sidecar of this version's checkpoint.
        "sidecar" => Sidecar(u64),
        /// The checksum file of this version.
        "checksum" => Checksum(u64),
        /// The compaction file that ends at this version.
        "compaction" => Compaction(u64),
        /// A data file that this version wrote.
        "data" => Data(u64),
        /// A change file that this version wrote.
        "change" => Change(u64),
        /// A deletion vector file that this version wrote.
        "vector" => Vector(u64),
    }
}

record! {
    /// A file that is named by its kind and version, since its path is not known until the table is built.
    pub struct NumberedFile {
        one_of kind: FileKind;
        /// Which of that version's files of this kind is meant, counting from 0.
        pub index: Option<u64>,
        /// Which part of a checkpoint is meant, counting from 1.
        pub part: Option<NonZeroU32>,
    }
}

/// The file that an edit applies to.
#[derive(Clone, Debug)]
pub enum Target {
    /// A path inside the table.
    Path(String),
    /// One of a version's files of a kind, by its position from 0.
    Numbered(FileKind, u64),
}

impl Decode for Target {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if let Some(path) = node.text() {
            return Some(Self::Path(path.to_owned()));
        }
        let file = NumberedFile::decode(node, mistakes)?;
        // The protocol numbers a checkpoint's parts from 1.
        let position = match file.part {
            Some(part) => u64::from(part.get()) - 1,
            None => file.index.unwrap_or(0),
        };
        Some(Self::Numbered(file.kind?.value, position))
    }

    fn encode(&self) -> Node {
        match self {
            Self::Path(path) => path.encode(),
            Self::Numbered(kind, position) => {
                let index = if *position == 0 { None } else { Some(*position) };
                NumberedFile { kind: Some(At::nowhere(kind.clone())), index, part: None }.encode()
            }
        }
    }

    fn json_schema() -> Json {
        json!({"anyOf": [{"type": "string"}, NumberedFile::json_schema()]})
    }
}
