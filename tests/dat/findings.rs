//! dat agrees with `scripts/findings`, whose own tests are in `scripts/findings_tool/tests/`.

use std::fs;

use crate::support::{Project, REPOSITORY};

fn notes(list: &str) -> Vec<&str> {
    list.lines().filter(|line| line.trim_start().starts_with("note:")).collect()
}

/// Otherwise the two would undo each other's quoting, and every update would leave the notes stale.
#[test]
fn an_update_writes_the_notes_back_as_they_are() {
    let project = Project::built("schema: {id: long}\ncommits: [append: [1]]");
    let mut count = 0;
    for entry in fs::read_dir(format!("{REPOSITORY}/known-failures")).unwrap() {
        let before = fs::read_to_string(entry.unwrap().path()).unwrap();
        // The blank line at the end is gone once dat has written the list.
        project.write("list.yaml", format!("{before}\n"));
        project.dat(&["test", "--known-failures", "list.yaml", "--update", "--only", "t"]).exits(0);
        let after = project.read("list.yaml");
        assert!(!after.ends_with("\n\n"));
        assert_eq!(notes(&after), notes(&before));
        count += notes(&before).len();
    }
    assert!(count > 0);
}
