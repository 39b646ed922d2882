//! Codes 2000 to 2999: the log's files, lines and commits.

codes! {
    LOG = 2000 Error "the log",
        rule: "`_delta_log` holds consecutive commits, each a list of well-formed actions.",
        why: "Every reader starts from the log.",
        mend: "See the code of the diagnostic itself.";

    FILES = 2100 Error "the log's files",
        rule: "The log has every commit from version 0, or from a checkpoint, to the latest.",
        why: "A version is the sum of the commits before it.",
        mend: "See the code of the diagnostic itself.";
    NO_LOG = 2101 Error "no log",
        rule: "A table has a `_delta_log` folder with a commit or a checkpoint in it.",
        why: "Without one, the files are not a table.",
        mend: "Name the folder that holds `_delta_log`, or put the log back from a backup.";
    GAP = 2102 Error "missing commit",
        rule: "Versions are consecutive integers.",
        why: "The versions from the gap to the next checkpoint cannot be read, and a writer could fill the gap with something else.",
        mend: "Put the commit back from a backup. If there is a checkpoint after the gap, cleaning up the log before it ends the fault too.";
    NO_START = 2103 Error "log with no start",
        rule: "A log starts at version 0 or has a complete checkpoint.",
        why: "The files that the lost commits added are unknown.",
        mend: "Put the early commits, or a checkpoint, back from a backup.";
    STRAY_FILE = 2104 Info "other file in the log",
        rule: "Readers ignore a file in `_delta_log` whose name the protocol does not define.",
        why: "It may be a commit with a mistyped name.",
        mend: "Remove it if nothing needs it.";
    LONE_CHECKPOINT = 2105 Info "checkpoint without its commit",
        rule: "Log cleanup keeps the commit of the oldest checkpoint that it keeps.",
        why: "The version's `commitInfo` and commit time are lost, and some readers refuse the table.",
        mend: "Put the commit back from a backup.";
    UNREACHABLE = 2106 Info "commits before the first checkpoint",
        rule: "After log cleanup, the oldest version that is kept has a checkpoint.",
        why: "These versions cannot be rebuilt, so only their lines are checked.",
        mend: "Nothing, or clean the log again.";
    UNOPENABLE_COMMIT = 2107 Error "commit that is not a file",
        rule: "What has a commit's name is a file, and not a folder or a link that leads nowhere.",
        why: "The commit's actions are lost. Some readers fail, and others return the version before it as the latest.",
        mend: "Put the commit back from a backup.";
    UNOPENABLE_FILE = 2108 Warning "other log file that is not a file",
        rule: "What has the name of a checkpoint, a compaction, a checksum or `_last_checkpoint` is a file.",
        why: "It cannot be checked. Some readers pass over it, and others fail.",
        mend: "Remove the folder or the link that has the file's name.";

    LINES = 2200 Error "lines and fields",
        rule: "Each line of a commit is one JSON object that holds one action, with the fields that the protocol lists.",
        why: "A reader that cannot parse a line cannot know the table's state.",
        mend: "See the code of the diagnostic itself.";
    BAD_JSON = 2201 Error "not a JSON object",
        rule: "Each line of a log file is one JSON object, in UTF-8.",
        why: "The file was cut short or damaged, and its actions are lost.",
        mend: "Put the file back from a backup. A writer must put a commit in place whole or not at all.";
    MISSING_FIELD = 2202 Error "missing field",
        rule: "An action has every field that the protocol marks as required.",
        why: "Readers fail on it, or assume a value.",
        mend: "Make the writer set the field.";
    BAD_FIELD = 2203 Error "field of the wrong type or range",
        rule: "Each field of an action occurs once, has the JSON type that the protocol gives it, and is in range.",
        why: "Readers fail on it, or read it as null.",
        mend: "Make the writer give the type that the message names.";
    UNKNOWN_ACTION = 2204 Info "unknown action",
        rule: "Readers skip an action that they do not know.",
        why: "If it is a known action misspelt, its effect is lost.",
        mend: "Check the spelling.";
    SEVERAL_ACTIONS = 2205 Error "several actions on one line",
        rule: "A line, or a checkpoint's row, holds one action.",
        why: "Many readers take only one of them.",
        mend: "Write each on its own line.";
    MISPLACED_ACTION = 2206 Error "action in the wrong kind of file",
        rule: "`sidecar` and `checkpointMetadata` occur only in V2 checkpoints; `commitInfo`, `cdc` and removed domains never occur in checkpoints; a sidecar holds only `add` and `remove`.",
        why: "Readers look for each action only where it belongs.",
        mend: "Leave the action out of this file.";
    EMPTY_COMMIT = 2207 Warning "commit with no actions",
        rule: "A commit file holds the commit's actions.",
        why: "An empty file may be a commit that changes nothing, or one whose content was lost.",
        mend: "If the commit had content, put it back from a backup. Otherwise make the writer record a `commitInfo`.";

    COMMITS = 2300 Error "the actions of a commit",
        rule: "The actions of a commit agree with each other and with the table so far.",
        why: "Their order carries no meaning, so readers would resolve a conflict in different ways.",
        mend: "See the code of the diagnostic itself.";
    DUPLICATE_ACTION = 2301 Error "repeated action",
        rule: "A commit or checkpoint has at most one `protocol`, one `metaData`, one `txn` for each application, one action for each domain, and one `add` and one `remove` for each path.",
        why: "Nothing says which of the two counts.",
        mend: "Find out which of the two was meant, and correct the commit while nothing uses the table.";
    NO_PROTOCOL = 2302 Error "no protocol",
        rule: "The first commit, and every checkpoint, has a `protocol` action.",
        why: "A reader cannot tell whether it may read the table.",
        mend: "Add the action.";
    NO_METADATA = 2303 Error "no metadata",
        rule: "The first commit, and every checkpoint, has a `metaData` action.",
        why: "The table has no schema.",
        mend: "Add the action.";
    ADDED_AND_REMOVED = 2304 Error "file both added and removed",
        rule: "A commit or checkpoint does not add and remove the same path with the same deletion vector.",
        why: "Whether the file is live would depend on the order of the lines.",
        mend: "Find out which of the two was meant, and correct the commit while nothing uses the table.";
    LIVE_TWICE = 2305 Error "path that is live twice",
        rule: "A commit that gives a live file another deletion vector removes the file with its old one.",
        why: "Readers return the file's rows twice.",
        mend: "Commit a `remove` of the file with its old `deletionVector`.";
    REMOVES_NOTHING = 2306 Info "remove that matches no live file",
        rule: "A `remove` names a live file by the same path and deletion vector as its `add`.",
        why: "It has no effect. If it was meant for a live file, rows that were to go are still there.",
        mend: "Copy `path` and `deletionVector` from the `add`.";
    REMOVE_DIFFERS = 2307 Error "remove that contradicts its add",
        rule: "The `size` and `partitionValues` of a `remove` are those of the file.",
        why: "The change feed and checksums are worked out from them.",
        mend: "Copy the fields from the `add`.";
    APPEND_ONLY = 2308 Error "data removed from an append-only table",
        rule: "While `delta.appendOnly` is true, no commit changes or deletes rows.",
        why: "Readers of such a table may never look for deletions.",
        mend: "If the removal was not meant, restore the version before it. A writer must unset the property before it removes rows.";
    TWO_SPELLINGS = 2309 Warning "file under two spellings",
        rule: "While a file is live, every action spells its path and its deletion vector as its `add` does.",
        why: "The protocol does not say whether paths are compared as text or by where they lead. Readers that compare text return the file's rows twice, or return rows that were removed.",
        mend: "Copy `path` and `deletionVector` from the `add`, character for character.";
    FEWER_THAN_COUNTED = 2310 Info "commit with fewer files than it counts",
        rule: "A commit has as many files as the `operationMetrics` of its `commitInfo` say that it adds and removes.",
        why: "A commit that was cut at the end of a line is still valid. Readers then lose the rows of a lost `add`, and keep those of a lost `remove`.",
        mend: "Restore the commit from a backup. Until then do not vacuum, which would delete the files that it has lost.";
}
