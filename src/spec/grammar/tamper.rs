//! `tamper`: edits to a finished table's files.

use std::num::NonZeroU32;

use serde_json::{Value as Json, json};

use crate::spec::decode::{Decode, Entries, choice, record};
use crate::spec::{At, Mistakes, Node};

record! {
    pub struct Tamper {
        one_of edit: Edit;
        /// For `truncate`: how many bytes are left. For `flip`: how far into the file the byte is.
        pub bytes: Option<u64>,
        /// For `replace`: the new content.
        pub text: Option<String>,
        /// For `copy`: the new file's path.
        pub to: Option<At<String>>,
        /// For `edit`: the kind of action, such as `add`.
        pub action: Option<String>,
        /// For `edit`: which action of that kind, from 0.
        pub index: Option<u64>,
        /// For `edit`: dotted paths and their new values.
        pub set: Entries<Node>,
        /// For `edit`: dotted paths to remove. With neither `set` nor `unset`, the whole action goes.
        pub unset: Vec<At<String>>,
        /// The edit is left out if this is false.
        pub when: bool,
    }
}

choice! {
    pub enum Edit {
        /// Deletes a file.
        "remove" => Remove(Target),
        /// Cuts a file short.
        "truncate" => Truncate(Target),
        /// Inverts one byte of a file.
        "flip" => Flip(Target),
        /// Gives a file new content, or makes a file that was not there.
        "replace" => Replace(Target),
        /// Copies a file.
        "copy" => Copy(Target),
        /// Changes one action of a JSON log file.
        "edit" => Action(Target),
    }
}

choice! {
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
    pub struct NumberedFile {
        one_of kind: FileKind;
        /// Which file of that kind, from 0.
        pub index: Option<u64>,
        /// Which part of a checkpoint, from 1.
        pub part: Option<NonZeroU32>,
    }
}

#[derive(Clone, Debug)]
pub enum Target {
    /// A path inside the table.
    Path(String),
    /// The file at a position, from 0, among those of a kind.
    Numbered(FileKind, u64),
}

impl Decode for Target {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if let Some(path) = node.text() {
            return Some(Self::Path(path.to_owned()));
        }
        let file = NumberedFile::decode(node, mistakes)?;
        let position = file.part.map(|part| u64::from(part.get()) - 1).or(file.index).unwrap_or(0);
        Some(Self::Numbered(file.kind?.value, position))
    }

    fn encode(&self) -> Node {
        match self {
            Self::Path(path) => path.encode(),
            Self::Numbered(kind, position) => {
                let (kind, index) =
                    (Some(At::nowhere(kind.clone())), Some(*position).filter(|position| *position > 0));
                NumberedFile { kind, index, part: None }.encode()
            }
        }
    }

    fn json_schema() -> Json {
        json!({"anyOf": [{"type": "string"}, NumberedFile::json_schema()]})
    }
}
