//! Codes 5000 to 5999: checkpoints, compactions and checksums.

codes! {
    UPKEEP = 5000 Error "checkpoints, compactions and checksums",
        rule: "Each summary of the log agrees with the commits.",
        why: "Readers use the summary instead, so they would see different tables.",
        mend: "See the code of the diagnostic itself.";

    CHECKPOINTS = 5100 Error "checkpoints",
        rule: "A checkpoint holds the state of its version, in one of the protocol's layouts.",
        why: "Readers start from it, and the commits before it are deleted in time.",
        mend: "See the code of the diagnostic itself.";
    UNREADABLE_CHECKPOINT = 5101 Error "unreadable checkpoint",
        rule: "A checkpoint or sidecar is a sound Parquet file.",
        why: "Most readers fail rather than fall back to the commits.",
        mend: "Remove it if the commits before it remain, and write it again.";
    INCOMPLETE_CHECKPOINT = 5102 Info "multi-part checkpoint with parts missing",
        rule: "Readers ignore a multi-part checkpoint until every part is there.",
        why: "A writer stopped half way.",
        mend: "Remove the parts.";
    CHECKPOINT_DIFFERS = 5103 Error "checkpoint that differs from the commits",
        rule: "A checkpoint has the protocol, metadata, live files, transactions and domains that the commits give.",
        why: "Readers that use it see another table than those that do not.",
        mend: "If the commits are right, remove the checkpoint. If a commit was changed or cut short, put its original back.";
    CHECKPOINT_LAYOUT = 5104 Error "checkpoint in a layout that the table does not allow",
        rule: "V2 needs `v2Checkpoint` and one `checkpointMetadata` with its own version. A UUID name means V2. File actions are all inline or all in sidecars. Multi-part checkpoints are V1, and are not written with `v2Checkpoint`.",
        why: "Readers would miss files.",
        mend: "Write a layout that the protocol allows.";
    BAD_SIDECAR = 5105 Error "missing or wrong sidecar",
        rule: "Each sidecar is under `_delta_log/_sidecars`, with the size that its action gives.",
        why: "The data files that it lists are lost to readers.",
        mend: "Put it back from a backup. Or remove the checkpoint, if the commits before it remain.";
    CHECKPOINT_COLUMNS = 5106 Error "checkpoint that lacks parsed partition values",
        rule: "With `delta.checkpoint.writeStatsAsStruct`, a partitioned table's checkpoint has `partitionValues_parsed`, and it agrees with `partitionValues`.",
        why: "Readers prune partitions by it.",
        mend: "Write the checkpoint again.";
    CHECKPOINT_HABIT = 5107 Info "checkpoint that keeps more or less than advised",
        rule: "A checkpoint keeps tombstones, without `stats` or `tags`, until they expire, and keeps statistics in the forms that the table's properties ask for.",
        why: "Vacuum may miss files, and readers may skip fewer.",
        mend: "Write the checkpoint again.";

    HINT = 5200 Error "_last_checkpoint",
        rule: "`_last_checkpoint` is a JSON object that names a checkpoint.",
        why: "Readers start listing the log from it.",
        mend: "See the code of the diagnostic itself.";
    BAD_HINT = 5201 Error "malformed _last_checkpoint",
        rule: "It is one JSON object with `version` and `size`, no repeated key, and a `checksum` that is right if it is present.",
        why: "Some readers fail on it.",
        mend: "Remove the file, or write it again.";
    DANGLING_HINT = 5202 Error "_last_checkpoint that names no checkpoint",
        rule: "The checkpoint that it names exists, with all its parts.",
        why: "Some readers fail rather than list the log.",
        mend: "Remove the file, or write it again.";
    STALE_HINT = 5203 Info "_last_checkpoint that is behind or inexact",
        rule: "It may name an older checkpoint, and real writers count `size` in different ways.",
        why: "Readers do more work than they need to.",
        mend: "Nothing.";
    SPARKS_HINT_CHECKSUM = 5204 Info "_last_checkpoint with Spark's checksum",
        rule: "The canonical form is sorted by path. Spark sorts whole `path=value` entries, which gives another order for a list of more than ten items.",
        why: "The file is intact. A reader that computes the protocol's checksum ignores it, and lists the log.",
        mend: "Nothing.";

    COMPACTIONS = 5300 Error "log compaction files",
        rule: "A compaction file stands in for the commits in its range.",
        why: "Readers may use either.",
        mend: "See the code of the diagnostic itself.";
    COMPACTION_DIFFERS = 5301 Error "compaction that differs from its commits",
        rule: "`x.y.compacted.json` has x below y, and holds the last action for each file, application and domain in commits x to y.",
        why: "Readers that use it see another table than those that do not.",
        mend: "Remove it, and write it again.";
    UNRECONCILED = 5302 Info "compaction that is not reconciled",
        rule: "A compaction holds each key once, and no `commitInfo`.",
        why: "It gives the right state only to a reader that applies its lines in order.",
        mend: "Write it again.";

    CHECKSUMS = 5400 Error "version checksums",
        rule: "`<version>.crc` summarises the table at its version.",
        why: "Readers take the protocol and metadata from it, or refuse a table that differs.",
        mend: "See the code of the diagnostic itself.";
    BAD_CHECKSUM = 5401 Error "malformed checksum file",
        rule: "It is one JSON object with `tableSizeBytes`, `numFiles`, `numMetadata` and `numProtocol`, for a version that exists.",
        why: "Readers cannot use it.",
        mend: "Remove it: it is optional.";
    CHECKSUM_DIFFERS = 5402 Error "checksum that differs from the commits",
        rule: "Every value equals what the commits give at that version.",
        why: "Either the log has been changed or the writer miscounted.",
        mend: "Find out which. If the log is right, remove the file.";
    OLD_CHECKSUM = 5403 Info "checksum in an older form",
        rule: "`metadata` and `protocol` are required, but older writers left them out. Databricks calls the size histogram `histogramOpt`.",
        why: "Readers do without what they do not find.",
        mend: "Nothing.";
}
