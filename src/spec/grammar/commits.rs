//! `commits`: the list itself, `repeat`, and the keys that may stand beside a commit's operation.

use serde_json::{Value as Json, json};

use super::{Alteration, Expect, Gap, Operation, RejectedAttempt, Time, Upkeep, Write};
use crate::spec::decode::{Decode, Entries, Overlay, Steps, or_template, record, wrong_kind};
use crate::spec::{At, Mistakes, Node, Span};

record! {
    /// One commit, which makes one version of the table.
    pub struct CommitSpec {
        one_of operation: Operation;
        /// Steps of `alter` to apply before the operation, in the same version.
        pub evolve: Option<At<Steps<Alteration>>>,
        /// The time of the commit. By default the first commit is at 2024-01-01T00:00:00Z, and each later one
        /// is a second after the one before.
        pub at: Option<At<Time>>,
        /// How long after the previous commit this one is, such as `90s`. The units are `ms`, `s`, `m`, `h`
        /// and `d`.
        pub after: Option<At<Gap>>,
        /// Another modification time for the commit file. It needs in-commit timestamps, so readers must
        /// ignore it.
        pub file_time: Option<At<Time>>,
        /// The application transactions (`txn` actions) to record in this commit.
        pub txn: Vec<At<Transaction>>,
        /// The metadata domains to set, each written as `domain: configuration`. A null configuration removes
        /// the domain.
        pub domains: Entries<Node>,
        /// Log actions to add to this commit exactly as they are written.
        pub actions: Vec<Node>,
        /// Options that override those of the top-level `write`, for this commit only.
        pub write: Overlay<Write>,
        /// In a catalog-managed table, false says that the commit is ratified and not yet published, so that it
        /// is only a staged file. The default is the same as for the commit before, and at first true.
        pub published: Option<At<bool>>,
        /// Whether the catalog's answer names the commit's staged file. By default it does if the commit is not
        /// published, or if it names the commit before.
        pub in_catalog: Option<At<bool>>,
        /// Whether the commit's staged file is there. By default every commit that went through the catalog has
        /// one.
        pub staged: Option<At<bool>>,
        /// Other writers' attempts at this version, which the catalog rejected. Their files stay in the folder.
        pub rejected: Vec<At<RejectedAttempt>>,
        /// Upkeep to do after the commit, such as a checkpoint. It makes no new version.
        pub then: Vec<At<Upkeep>>,
        /// What must be true of the table after this commit. The build fails if it is not.
        pub expect: Option<At<Box<Expect>>>,
        /// Operations that a correct writer must refuse after this commit. `dat test --writer` tries them.
        pub refuses: Vec<RefusedWrite>,
        /// The commit is left out if this is false.
        pub when: bool,
    }
}

impl CommitSpec {
    /// A commit that has an operation and nothing beside it.
    pub fn of(operation: Option<At<Operation>>) -> Self {
        Self {
            operation,
            evolve: None,
            at: None,
            after: None,
            file_time: None,
            txn: Vec::new(),
            domains: Entries::default(),
            actions: Vec::new(),
            write: Overlay::default(),
            published: None,
            in_catalog: None,
            staged: None,
            rejected: Vec::new(),
            then: Vec::new(),
            expect: None,
            refuses: Vec::new(),
            when: true,
        }
    }

    /// Gives the commit the usual time, a second after the one before.
    pub fn clear_times(&mut self) {
        self.at = None;
        self.after = None;
        self.file_time = None;
    }

    /// The commit's own operation, and those under `refuses` and `rejected`.
    pub fn operations(&self) -> impl Iterator<Item = &At<Operation>> {
        let refused = self.refuses.iter().filter_map(|attempt| attempt.operation.as_ref());
        let rejected = self.rejected.iter().filter_map(|attempt| attempt.operation.as_ref());
        self.operation.iter().chain(refused).chain(rejected)
    }

    /// The commit in a few words, as in `append, then checkpoint`.
    #[cfg(feature = "live")]
    pub fn title(&self) -> String {
        use crate::spec::decode::Choice;
        let operation =
            self.operation.as_ref().map_or(Node::word("create"), |operation| operation.encode_entry().0);
        let mut title = operation.key_text().to_owned();
        for upkeep in &self.then {
            title += &format!(", then {}", upkeep.0.encode_entry().0.key_text());
        }
        title
    }

    /// The fields that hold the commit's own operation and those under `refuses` and `rejected`.
    pub fn operations_mut(&mut self) -> impl Iterator<Item = &mut Option<At<Operation>>> {
        let refused = self.refuses.iter_mut().map(|attempt| &mut attempt.operation);
        let rejected = self.rejected.iter_mut().map(|attempt| &mut attempt.value.operation);
        std::iter::once(&mut self.operation).chain(refused).chain(rejected)
    }
}

record! {
    /// An operation that the table's rules forbid.
    pub struct RefusedWrite {
        one_of operation: Operation;
    }
}

record! {
    /// A `txn` action.
    pub struct Transaction {
        /// The id of the application, which is the action's `appId`.
        pub app: String,
        /// The version that the application has reached, in its own numbering.
        pub version: i64,
    }
}

record! {
    /// The settings of a `repeat`.
    pub struct Repeat {
        /// How many times to repeat the commits.
        pub times: u64,
        /// The name by which templates know the counter, which starts at 0. The default is `n`.
        pub r#as: Option<String>,
        /// The commits to repeat.
        pub commits: Unexpanded,
    }
}

record! {
    /// An item of `commits` that stands for several commits.
    pub struct RepeatedCommits {
        /// Repeats a list of commits several times.
        pub repeat: Repeat,
        /// All of the repeated commits are left out if this is false.
        pub when: bool,
    }
}

/// The commits of a `repeat`. Nothing is kept of them here, as they are decoded only after they are expanded.
#[derive(Clone, Debug)]
pub struct Unexpanded;

impl Decode for Unexpanded {
    fn decode(_: &Node, _: &mut Mistakes) -> Option<Self> {
        Some(Self)
    }

    fn encode(&self) -> Node {
        Node::list(Vec::new(), Span::default())
    }

    fn json_schema() -> Json {
        Commits::json_schema()
    }
}

/// A table's commits, in the order of their versions.
#[derive(Clone, Debug)]
pub struct Commits(pub Vec<At<CommitSpec>>);

impl Commits {
    /// The operations that need no value, and so may be written as a bare word.
    const BARE_WORDS: [&str; 5] = ["create", "truncate", "optimize", "analyze", "empty"];

    /// The JSON Schema that `json_schema` refers to. It must stand apart, because `repeat` makes it recursive.
    pub(super) fn definition() -> Json {
        let forms =
            [CommitSpec::json_schema(), RepeatedCommits::json_schema(), json!({"enum": Self::BARE_WORDS})];
        json!({"type": "array", "items": or_template(json!({"anyOf": forms}))})
    }
}

impl Decode for Commits {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let items = node.items().unwrap_or_default();
        if items.is_empty() {
            return wrong_kind("a list of at least one commit", node, mistakes);
        }
        Some(Self(items.iter().filter_map(|item| At::decode(&word_to_mapping(item), mistakes)).collect()))
    }

    fn encode(&self) -> Node {
        Node::list(self.0.iter().map(|commit| mapping_to_word(commit.encode())).collect(), Span::default())
    }

    fn json_schema() -> Json {
        json!({"$ref": "#/definitions/commits"})
    }
}

/// The commits of `meanwhile` or of `past_catalog`. Unlike a table's own, they may be none.
#[derive(Clone, Debug, Default)]
pub struct FurtherCommits(pub Vec<At<CommitSpec>>);

impl Decode for FurtherCommits {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        match node.items() {
            Some([]) => Some(Self::default()),
            Some(_) => Some(Self(Commits::decode(node, mistakes)?.0)),
            None if node.is_null() => Some(Self::default()),
            None => Self::decode(&Node::list(vec![node.clone()], node.span), mistakes),
        }
    }

    fn encode(&self) -> Node {
        Commits(self.0.clone()).encode()
    }

    fn is_absent(&self) -> bool {
        self.0.is_empty()
    }

    fn json_schema() -> Json {
        Commits::json_schema()
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }
}

/// Turns a bare word such as `optimize` into the mapping `{optimize: }`. Any other node stays as it is.
pub(super) fn word_to_mapping(node: &Node) -> Node {
    if node.text().is_none() {
        return node.clone();
    }
    Node::map(vec![(node.clone(), Node::no_value(node.span))], node.span)
}

/// Turns a mapping such as `{optimize: }` into a bare word. Any other node stays as it is.
pub(super) fn mapping_to_word(node: Node) -> Node {
    // An `alter` with no steps stays a mapping, since the JSON Schema does not allow it as a word.
    if let Some([(key, value)]) = node.entries()
        && (value.is_null() || value.is_empty_mapping())
        && key.key_text() != "alter"
    {
        return key.clone();
    }
    node
}
