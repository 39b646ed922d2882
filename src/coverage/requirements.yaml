# The protocol's testable requirements, which specs name under `covers`.
# `binds` is R (readers), W (writers) or RW; an entry without it is a note, which no spec need cover.
# `untestable` says why no table can exercise a reader's rule.
# `name?` is an optional field, and `<v>` a version padded to 20 digits.

- area: Table layout and commit files
  requirements:
    - id: log.versions
      binds: RW
      statement: 'Versions are consecutive integers; snapshot v is snapshot v-1 plus commit v, applied atomically.'
    - id: log.name
      binds: RW
      statement: 'Commit v is `_delta_log/<v>.json`.'
    - id: log.ndjson
      binds: RW
      statement: 'One action per line; each line is a JSON object keyed by the action name.'
    - id: log.no-overwrite
      binds: W
      statement: 'An existing commit file is never replaced; use put-if-absent where storage offers it.'
    - id: log.first-commit
      binds: W
      statement: 'The first version holds `metaData`; it also needs `protocol`, as every snapshot has one.'
    - id: log.unordered
      binds: R
      statement: 'Line order inside a commit carries no meaning for replay (but see `ict.first`).'
    - id: log.one-metadata
      binds: W
      statement: 'At most one `metaData` per commit.'
    - id: log.one-protocol
      binds: W
      statement: 'At most one `protocol` per commit.'
    - id: log.one-txn
      binds: W
      statement: 'At most one `txn` per `appId` per commit.'
    - id: log.no-v2-actions
      binds: RW
      statement: '`sidecar` and `checkpointMetadata` never occur in commits and play no part in replay.'
    - id: log.unknown
      binds: R
      statement: 'Unknown actions, fields and metadata domains are skipped without error.'
    - id: data.location
      binds: W
      statement: 'Data files sit in the root or in subdirectories whose names do not begin with `_`.'
    - id: data.partition-from-log
      binds: R
      statement: 'Partition values come from the action; `col=value/` directories are only a habit.'
    - id: data.immutable
      binds: W
      statement: 'Data file names are unique and files are never overwritten.'
    - id: data.types
      binds: W
      statement: 'A file column that is in the schema has the schema''s type, type widening aside.'
    - id: data.missing-column
      binds: R
      statement: 'A schema column absent from a file should read as null.'
    - id: data.partition-complete
      binds: W
      statement: 'Every file has a value for every partition column.'

- area: metaData
  requirements:
    - id: meta.fields
      binds: RW
      statement: '`id` (GUID), `name?`, `description?`, `format`, `schemaString`, `partitionColumns` (string array), `createdTime?` (long), `configuration` (string to string map).'
    - id: meta.format
      binds: RW
      statement: '`format` is `{provider, options}` with a string map for options; in practice `parquet` and `{}`.'
    - id: meta.schema-string
      binds: RW
      statement: '`schemaString` is the schema''s JSON held in a string.'
    - id: meta.replace
      binds: R
      statement: 'A later `metaData` replaces the earlier one whole; nothing is merged.'

- area: add and remove
  requirements:
    - id: add.required
      binds: RW
      statement: '`path`, `partitionValues` (string map), `size` (long, bytes), `modificationTime` (long), `dataChange` (bool).'
    - id: add.optional
      binds: RW
      statement: '`stats` (JSON in a string), `tags` (string map), `deletionVector`, `baseRowId` (long), `defaultRowCommitVersion` (long), `clusteringProvider` (string).'
    - id: remove.required
      binds: RW
      statement: '`path`, `dataChange`.'
    - id: remove.optional
      binds: RW
      statement: '`deletionTimestamp`, `extendedFileMetadata`, `partitionValues`, `size`, `stats`, `tags`, `deletionVector`, `baseRowId`, `defaultRowCommitVersion`.'
    - id: remove.extended
      binds: W
      statement: '`extendedFileMetadata: true` promises `partitionValues` and `size`.'
    - id: path.uri
      binds: RW
      statement: '`path` is an RFC 2396 URI; percent-decode it once to get the file name.'
    - id: path.absolute
      binds: RW
      statement: '`path` is relative to the table root, or absolute.'
    - id: file.key
      binds: RW
      statement: 'A logical file is keyed by (`path`, DV unique id); the id is null without a DV.'
    - id: file.once-per-type
      binds: W
      statement: 'Per commit a path occurs in at most one `add` and at most one `remove`, whatever the DVs.'
    - id: file.add-remove-same-key
      binds: W
      statement: 'One commit never adds and removes the same key; the same path with different DV ids is fine.'
    - id: file.dv-swap
      binds: W
      statement: 'Adding a live path with another DV id needs a `remove` of the old key in the same commit.'
    - id: file.re-add
      binds: RW
      statement: 'Adding a live key again is legal; the newer stats and other fields win.'
    - id: file.cdc-overlap
      binds: W
      statement: 'A path may be in a `cdc` action and in `add`/`remove` of one commit.'
    - id: add.no-data-change
      binds: W
      statement: '`dataChange: false` on `add`: the file was already live, or its rows come from files removed in this commit.'
    - id: remove.no-data-change
      binds: W
      statement: '`dataChange: false` on `remove`: its rows are in files added by this commit.'
    - id: remove.tombstone
      binds: W
      statement: 'A remove should stay in the state until now > `deletionTimestamp` + retention (vacuum default: 7 days).'

- area: Change data feed
  requirements:
    - id: cdc.fields
      binds: RW
      statement: '`path` (URI), `partitionValues`, `size`, `dataChange` (should be false), `tags`.'
    - id: cdc.location
      binds: W
      statement: 'Change files go under `_change_data/`, preferably in partition subdirectories.'
    - id: cdc.change-type
      binds: RW
      statement: 'They hold the data columns plus string `_change_type`: `insert`, `update_preimage`, `update_postimage` or `delete`.'
    - id: cdc.enabled
      binds: W
      statement: 'With `delta.enableChangeDataFeed=true` on writer 4-6, or writer 7 with `changeDataFeed`, data changes produce the needed `cdc` actions.'
    - id: cdc.optional
      binds: W
      statement: 'Operations that only add or only remove data, updating no row, may omit change files.'
    - id: cdc.shared-file
      binds: W
      statement: 'A data file may double as a change file if it has no copied rows and `_change_type` is set on every row.'
    - id: cdc.exclusive
      binds: R
      statement: 'If a version has any `cdc` action, its changes come from those files alone.'
    - id: cdc.fallback
      binds: R
      statement: 'Otherwise rows of added files are inserts and rows of removed files are deletes.'
    - id: cdc.extra-columns
      binds: R
      statement: 'Change readers should add `_commit_version` (long) and `_commit_timestamp` (in-commit timestamp if enabled, else the commit file''s mtime).'
    - id: cdc.ignore-column
      binds: R
      statement: 'Ordinary data files may carry `_change_type`; snapshot reads should drop it.'

- area: txn, commitInfo, domainMetadata
  requirements:
    - id: txn.fields
      binds: RW
      statement: '`appId` (string), `version` (long), `lastUpdated?` (long).'
    - id: txn.non-monotonic
      binds: R
      statement: '`version` may go down; the last one logged counts, not the largest.'
    - id: commitinfo.free-form
      binds: RW
      statement: '`commitInfo` is optional and may hold any JSON, save for what `ict.*` and `catalog.txn-id` demand.'
    - id: domain.fields
      binds: RW
      statement: '`domain` (string), `configuration` (string, not an object), `removed` (bool).'
    - id: domain.feature
      binds: W
      statement: 'Needs writer 7 and `domainMetadata`.'
    - id: domain.system
      binds: W
      statement: 'Names starting `delta.` are reserved: users cannot alter them and a writer alters only those it understands.'
    - id: domain.preserve
      binds: W
      statement: 'Unknown domains are carried forward.'
    - id: domain.tombstone
      binds: W
      statement: '`removed: true` deletes a domain and should repeat its last configuration.'
    - id: domain.conflict
      binds: W
      statement: 'Two concurrent transactions touching one domain conflict.'
    - id: domain.reader
      binds: R
      statement: 'Support is optional: expose no domains, or reconcile and expose all of them.'

- area: Action reconciliation
  requirements:
    - id: replay.order
      binds: R
      statement: 'Commits apply in ascending version.'
    - id: replay.latest-wins
      binds: R
      statement: 'A snapshot has exactly one `protocol` and one `metaData`, the newest of each.'
    - id: replay.txn
      binds: R
      statement: 'Newest `txn` per `appId`.'
    - id: replay.domain
      binds: R
      statement: 'Newest `domainMetadata` per `domain`; removed ones are hidden.'
    - id: replay.files
      binds: R
      statement: 'Newest file action per key: `add` means live, `remove` means tombstone; only live files are scanned.'
    - id: replay.unique-path
      binds: RW
      statement: 'A path is live at most once; it may also have tombstones under other DV ids.'
    - id: replay.commit-info
      binds: R
      statement: 'A snapshot''s `commitInfo` is that of its own version, available only from the JSON commit.'

- area: protocol and table features
  requirements:
    - id: protocol.fields
      binds: RW
      statement: '`minReaderVersion` (int), `minWriterVersion` (int), `readerFeatures?`, `writerFeatures?` (string arrays).'
    - id: protocol.reader-list
      binds: RW
      statement: '`readerFeatures` is present exactly when the reader version is 3.'
    - id: protocol.writer-list
      binds: RW
      statement: '`writerFeatures` is present exactly when the writer version is 7.'
    - id: protocol.r3-w7
      binds: W
      statement: 'Reader 3 requires writer 7; writer 7 may pair with reader 1, 2 or 3.'
    - id: protocol.refuse-version
      binds: RW
      statement: 'A version above what the client implements gives an error advising an upgrade.'
    - id: protocol.refuse-feature
      binds: RW
      statement: 'Reading needs every reader feature; writing needs every writer and reader feature.'
    - id: protocol.reader-subset
      binds: W
      statement: 'Every reader feature is also a writer feature; writer-only features should stay out of the reader list.'
    - id: protocol.legacy-reader
      binds: R
      statement: 'Reader 2 adds column mapping; reader 3 adds feature lists.'
    - id: protocol.legacy-writer
      binds: W
      statement: 'Cumulative: 2 append-only and invariants; 3 CHECK and the two checkpoint stats properties; 4 change feed and generated columns; 5 column mapping; 6 identity; 7 feature lists.'
    - id: protocol.upgrade
      binds: W
      statement: 'On moving to feature lists, keep each feature the old versions implied unless no reachable version used it.'
    - id: protocol.no-removal
      binds: W
      statement: 'Listed features are not removed (but see `widen.drop`).'
    - id: feature.active
      binds: RW
      statement: 'Listed means supported; active also needs the feature''s property or column metadata.'

- area: Checkpoints
  requirements:
    - id: ckpt.classic
      binds: RW
      statement: '`_delta_log/<v>.checkpoint.parquet`; V1 layout is always allowed, V2 only with `v2Checkpoint`.'
    - id: ckpt.multi.name
      binds: RW
      statement: '`<v>.checkpoint.<o>.<p>.parquet`: part o of p, both padded to 10 digits, o from 1, p > 1; always V1; deprecated.'
    - id: ckpt.multi.incomplete
      binds: R
      statement: 'A multi-part checkpoint missing any part is ignored.'
    - id: ckpt.multi.hash
      binds: W
      statement: 'Rows go to parts by Spark-style hash of `path`, or of (`path`, DV id) if the table supports DVs.'
    - id: ckpt.multi.forbidden
      binds: W
      statement: 'No multi-part checkpoints with `v2Checkpoint`.'
    - id: ckpt.uuid
      binds: RW
      statement: '`<v>.checkpoint.<uuid>.json` or `.parquet`; always V2.'
    - id: ckpt.after-commit
      binds: W
      statement: 'Checkpoint v is written only once commit v exists.'
    - id: ckpt.choose
      binds: R
      statement: 'Should use the newest complete checkpoint; never one newer than the target version; any of several at one version will do.'
    - id: ckpt.no-cadence
      binds: R
      statement: 'Checkpoints may be absent or at any interval.'
    - id: ckpt.content
      binds: W
      statement: 'Holds the reconciled state: protocol, metadata, live adds, unexpired removes, txns, live domains.'
    - id: ckpt.excluded
      binds: W
      statement: 'Holds no `commitInfo`, no `cdc` and no removed domain.'
    - id: ckpt.rows
      binds: RW
      statement: 'One action per row, one struct column per action kind; an absent column counts as null.'
    - id: ckpt.schema
      binds: RW
      statement: 'Columns `metaData`, `protocol`, `txn`, `add`, `remove`, `domainMetadata`, plus V2''s `checkpointMetadata` and `sidecar`; field names as in JSON; maps are string to string; protocol versions are int32.'
    - id: ckpt.feature-lists
      binds: W
      statement: '`readerFeatures` is non-null for reader 3 and `writerFeatures` for writer 7; otherwise they are absent or null.'
    - id: ckpt.remove-slim
      binds: W
      statement: 'Checkpointed removes carry neither `stats` nor `tags`.'
    - id: ckpt.stats-json
      binds: W
      statement: '`add.stats` is written when available and `delta.checkpoint.writeStatsAsJson` is true (default true); if false it should be left out.'
    - id: ckpt.stats-struct
      binds: W
      statement: 'Typed `add.stats_parsed` is written when available and `delta.checkpoint.writeStatsAsStruct` is true (default false); if false it should be left out.'
    - id: ckpt.partition-parsed
      binds: W
      statement: 'Typed `add.partitionValues_parsed` is required when partitioned and `writeStatsAsStruct` is true.'
    - id: ckpt.physical-names
      binds: RW
      statement: 'Under column mapping both parsed structs use physical names.'
    - id: ckpt.v1
      binds: W
      statement: 'V1 has no `sidecar` and no `checkpointMetadata`.'
    - id: ckpt.v2.feature
      binds: W
      statement: 'V2 needs reader 3, writer 7 and `v2Checkpoint`.'
    - id: ckpt.v2.metadata
      binds: RW
      statement: 'Exactly one `checkpointMetadata`: `version` (long, the checkpoint''s), `tags?`.'
    - id: ckpt.v2.tags
      binds: RW
      statement: 'Optional string tags: `sidecarNumActions`, `sidecarSizeInBytes`, `numOfAddFiles`, `sidecarFileSchema` (struct JSON); readers cannot count on them.'
    - id: ckpt.v2.non-file
      binds: W
      statement: 'Everything but `add` and `remove` is in the top-level file.'
    - id: ckpt.v2.all-or-none
      binds: W
      statement: 'File actions are all inline or all in sidecars; zero sidecars is legal.'
    - id: ckpt.v2.sidecar
      binds: RW
      statement: '`sidecar`: `path` (URI-encoded, preferably the bare name), `sizeInBytes`, `modificationTime`, `tags?`.'
    - id: ckpt.v2.sidecar-file
      binds: RW
      statement: 'Sidecars are uniquely named parquet files under `_delta_log/_sidecars/` of the same table, with only `add` and `remove` rows.'
    - id: ckpt.v2.compat
      binds: W
      statement: 'Should now and then write a classic-named V2 checkpoint, so old clients find the protocol and refuse cleanly.'

- area: Last checkpoint file
  requirements:
    - id: lastckpt.hint
      binds: R
      statement: '`_delta_log/_last_checkpoint` is one JSON object that says where to start listing; newer commits and checkpoints may exist.'
    - id: lastckpt.fields
      binds: RW
      statement: '`version`, `size` (action count), `parts?`, `sizeInBytes?`, `numOfAddFiles?`, `checkpointSchema?`, `tags?`, `checksum?`.'
    - id: lastckpt.v2
      binds: W
      statement: 'May embed some or all of a V2 checkpoint.'
    - id: lastckpt.no-dup-keys
      binds: RW
      statement: 'Repeated keys make the file invalid.'
    - id: lastckpt.checksum
      binds: RW
      statement: '32 hex digits of MD5 over the canonical form, leaving out top-level `checksum`; writing and verifying are encouraged.'
    - id: lastckpt.canon.pairs
      binds: RW
      statement: 'Each leaf gives `path=value`; segments join with `+`; keys are quoted, array positions are bare and 0-based; pairs sort by the path''s UTF-8 bytes and join with `,`.'
    - id: lastckpt.canon.values
      binds: RW
      statement: 'Numbers, `true`, `false` and `null` stay as written; strings and keys keep their quotes around percent-encoded content.'
    - id: lastckpt.canon.encode
      binds: RW
      statement: 'Every UTF-8 byte outside `A-Z a-z 0-9 - . _ ~` becomes `%XX` in upper case; no other byte does.'
    - id: lastckpt.canon.vector
      binds: RW
      statement: '`{"k0":"''v 0''","k1":{"k2":2,"k3":["v3",[1,2],{"k4":"v4","k5":["v5","v6","v7"]}]}}` gives `6a92d155a59bf2eecbd4b4ec7fd1f875`.'
      untestable: 'The example has no `version` or `size`, so it is no table''s `_last_checkpoint`; a unit test holds dat''s own checksum to it.'

- area: Log compaction and cleanup
  requirements:
    - id: compact.name
      binds: RW
      statement: '`_delta_log/<x>.<y>.compacted.json` covers x to y inclusive, y > x, both padded to 20 digits.'
    - id: compact.content
      binds: W
      statement: 'Newline-delimited reconciled actions of the range, removes included, without `commitInfo`.'
    - id: compact.optional
      binds: RW
      statement: 'Writing and using them are optional; one stands in for its commits and yields the same snapshot.'
    - id: cleanup.checkpoint
      binds: W
      statement: 'After cleanup, the oldest kept version has a checkpoint.'
    - id: cleanup.cutoff
      binds: W
      statement: 'Advised cutoff: the newest checkpoint at or before the newest commit not after midnight UTC of the retention day; with none, delete nothing.'
    - id: cleanup.keep
      binds: W
      statement: 'Keep that checkpoint, its JSON commit, and all later commits.'
    - id: cleanup.delete
      binds: W
      statement: 'Delete older commits, checkpoints and checksums, and compactions or staged commits starting at or before the cutoff version.'
    - id: cleanup.sidecars
      binds: W
      statement: 'Keep sidecars that a remaining checkpoint names or that are under a day old.'

- area: Version checksum
  requirements:
    - id: crc.name
      binds: RW
      statement: '`_delta_log/<v>.crc` holds one JSON object; writers should emit one per commit.'
    - id: crc.required
      binds: RW
      statement: '`tableSizeBytes` (sum of live `size`), `numFiles` (live adds), `numMetadata` = 1, `numProtocol` = 1, `metadata` (lower-case d), `protocol`.'
    - id: crc.optional
      binds: RW
      statement: '`txnId`, `setTransactions`, `domainMetadata` (no tombstones), `allFiles` (live adds), `fileSizeHistogram`, `numDeletedRecordsOpt`, `numDeletionVectorsOpt`, `deletedRecordCountsHistogramOpt`.'
    - id: crc.ict
      binds: W
      statement: '`inCommitTimestampOpt` is present exactly when in-commit timestamps are enabled.'
    - id: crc.size-histogram
      binds: RW
      statement: 'Equal-length `sortedBinBoundaries` (ascending from 0), `fileCounts`, `totalBytes`; bins include their lower edge and the last is open-ended.'
    - id: crc.deleted-histogram
      binds: RW
      statement: '`deletedRecordCounts` has 10 file counts, with lower edges 0, 1, 10, 100, 10^3, 10^4, 10^5, 10^6, 10^7, 2147483647.'
    - id: crc.accurate
      binds: W
      statement: 'Every value equals what replay gives at that version.'
    - id: crc.write-once
      binds: W
      statement: 'Written after its commit and never overwritten.'
    - id: crc.reader
      binds: R
      statement: 'Absence is never an error; validation is optional and should report mismatches.'

- area: Column mapping
  requirements:
    - id: cm.mode
      binds: RW
      statement: '`delta.columnMapping.mode` is `none` (default), `name` or `id`.'
    - id: cm.gate
      binds: RW
      statement: 'The mode should count only on reader 2 / writer 5-6, or where `columnMapping` is in the matching list; 2/7 with only the writer entry is legal.'
    - id: cm.annotate
      binds: W
      statement: 'Every struct field at any depth has `delta.columnMapping.physicalName` and a unique 32-bit `delta.columnMapping.id`.'
    - id: cm.unique-path
      binds: W
      statement: 'A physical field path (with `element`, `key`, `value` for containers) is never reused in any version.'
    - id: cm.stable
      binds: W
      statement: 'Renaming changes only the display name.'
    - id: cm.max-id
      binds: W
      statement: '`delta.columnMapping.maxColumnId` is the largest id handed out, only grows, is committed with the new columns, and is not user-settable.'
    - id: cm.parquet
      binds: W
      statement: 'In both modes files use physical names and put the id in parquet `field_id`.'
    - id: cm.log-names
      binds: RW
      statement: 'Partition value keys, stats keys and clustering columns use physical names (in real tables `partitionColumns` keeps display names).'
    - id: cm.read-none
      binds: R
      statement: 'Mode `none` matches file columns by display name.'
    - id: cm.read-name
      binds: R
      statement: 'Mode `name` matches by physical name, ignoring ids; no match gives null.'
    - id: cm.read-id
      binds: R
      statement: 'Mode `id` matches by `field_id`; no match gives null; a file with no ids is refused or read as all null.'

- area: Deletion vectors
  requirements:
    - id: dv.feature
      binds: W
      statement: 'Needs reader 3, writer 7 and `deletionVectors` in both lists.'
    - id: dv.property
      binds: W
      statement: 'New DVs are written only while `delta.enableDeletionVectors=true`.'
    - id: dv.apply
      binds: R
      statement: 'Rows in a DV are never returned, whatever the property says.'
    - id: dv.index
      binds: RW
      statement: 'Entries are 0-based row positions in the whole parquet file.'
    - id: dv.descriptor
      binds: RW
      statement: '`storageType` (`u`, `i`, `p`), `pathOrInlineDv`, `offset?` (int), `sizeInBytes` (int, before text encoding), `cardinality` (long, rows deleted).'
    - id: dv.relative
      binds: RW
      statement: '`u`: optional prefix then a 20-character Z85 UUID; the file is `<root>/<prefix>/deletion_vector_<uuid>.bin`, outside partition directories.'
    - id: dv.relative.vector
      binds: RW
      statement: '`ab^-aqEH.-t@S}K{vb[*k^` resolves to `ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin`.'
    - id: dv.absolute
      binds: RW
      statement: '`p`: an absolute path, encoded like `add.path`.'
    - id: dv.inline
      binds: RW
      statement: '`i`: Z85 of magic plus bitmap, with no length or checksum, and no `offset`.'
    - id: dv.offset
      binds: R
      statement: '`offset` counts bytes from the file''s start; absent means 0 for `u` and `p` (see `quirk.dv-offset`).'
    - id: dv.unique-id
      binds: RW
      statement: '`storageType` + `pathOrInlineDv`, then `@` + `offset` if there is one.'
    - id: dv.num-records
      binds: W
      statement: 'An `add` with a DV has `numRecords` equal to the file''s physical row count.'
    - id: dv.magic
      binds: RW
      statement: 'Serialised DV: 1681511377 as 4 little-endian bytes (`D1 D3 39 64`), then a portable 64-bit Roaring bitmap.'
    - id: dv.bitmap
      binds: RW
      statement: 'Little-endian u64 bucket count; per bucket in ascending key order, a u32 key (high 32 bits, top bit 0) and a standard 32-bit Roaring bitmap.'
    - id: dv.containers
      binds: R
      statement: 'Array, bitset and run containers are all readable.'
    - id: dv.file.version
      binds: RW
      statement: 'A DV file starts with the byte 1 and holds one or more DVs.'
    - id: dv.file.frame
      binds: RW
      statement: 'Each DV: big-endian 4-byte length, the serialised DV, big-endian CRC-32 of the serialised DV.'

- area: Row tracking
  requirements:
    - id: rt.feature
      binds: W
      statement: 'Needs writer 7, `rowTracking` and `domainMetadata`.'
    - id: rt.assign
      binds: W
      statement: 'Once listed and not suspended, even if not enabled, every `add` has `baseRowId` and `defaultRowCommitVersion`.'
    - id: rt.suspended
      binds: W
      statement: 'With `delta.rowTrackingSuspended=true` neither should be assigned, and `delta.enableRowTracking` should not be true.'
    - id: rt.fresh-id
      binds: RW
      statement: 'Fresh id = `baseRowId` + physical row position; unique within a version.'
    - id: rt.above-mark
      binds: W
      statement: 'A new `baseRowId` is above the previous high water mark.'
    - id: rt.high-water
      binds: W
      statement: 'Domain `delta.rowTracking` holds `{"rowIdHighWaterMark":n}`, n at least the largest fresh id ever committed; raised in the same commit or earlier.'
    - id: rt.commit-version
      binds: W
      statement: 'A new file''s `defaultRowCommitVersion` is the committing version.'
    - id: rt.carry
      binds: W
      statement: 'Re-adds, removes and checkpoint rows repeat both fields from the last `add` of that path.'
    - id: rt.column-names
      binds: W
      statement: 'Enabling needs `delta.rowTracking.materializedRowIdColumnName` and `delta.rowTracking.materializedRowCommitVersionColumnName`, distinct for good from each other and all column names, physical ones too.'
    - id: rt.backfill
      binds: W
      statement: 'By the enabling version every live `add` has both fields.'
    - id: rt.hidden
      binds: RW
      statement: 'Materialised columns are outside the schema, nullable, and may be left out of a file.'
    - id: rt.read-id
      binds: R
      statement: 'Stable id = materialised value if non-null, else the fresh id.'
    - id: rt.read-version
      binds: R
      statement: 'Stable commit version = materialised value if non-null, else `defaultRowCommitVersion`.'
    - id: rt.stable-unique
      binds: W
      statement: 'Stable ids are unique per version and never equal another row''s fresh id.'
    - id: rt.preserve
      binds: W
      statement: 'Should keep ids of updated or copied rows and commit versions of copied rows; values not kept are materialised as null.'
    - id: rt.preserved-tag
      binds: W
      statement: '`commitInfo.tags["delta.rowTracking.preserved"]` should say whether all were kept.'
    - id: rt.no-cdc
      binds: R
      statement: 'Neither value is available from `cdc` files.'

- area: In-commit timestamps
  requirements:
    - id: ict.enable
      binds: W
      statement: 'Needs writer 7, `inCommitTimestamp` and `delta.enableInCommitTimestamps=true`.'
    - id: ict.first
      binds: W
      statement: 'Every commit then opens with `commitInfo`, holding long `inCommitTimestamp`.'
    - id: ict.monotonic
      binds: W
      statement: 'Its value is max(attempt time, previous value + 1).'
    - id: ict.enablement
      binds: W
      statement: 'If earlier commits lack it, `delta.inCommitTimestampEnablementVersion` and `delta.inCommitTimestampEnablementTimestamp` record the enabling commit.'
    - id: ict.after-mtime
      binds: W
      statement: 'The enabling commit''s value exceeds the previous commit file''s mtime.'
    - id: ict.read
      binds: R
      statement: 'Commit time should be this value from the enablement version on, and the file mtime before it.'
    - id: ict.time-travel
      binds: R
      statement: 'A time at or after the enablement timestamp should search only versions from enablement on; an earlier time only those before.'

- area: Type widening
  requirements:
    - id: widen.numeric
      binds: RW
      statement: 'byte > short > integer > long; float > double; byte, short or integer > double (`>` reads "widens to").'
    - id: widen.date
      binds: RW
      statement: 'date widens to timestamp without time zone.'
    - id: widen.decimal
      binds: RW
      statement: 'With k1 >= k2 >= 0: decimal(p,s) to (p+k1, s+k2); byte, short, integer to (10+k1, k2); long to (20+k1, k2).'
    - id: widen.gate
      binds: W
      statement: 'Other changes are refused, and so are all changes unless `delta.enableTypeWidening=true`.'
    - id: widen.metadata
      binds: W
      statement: 'The nearest struct field lists each change in `delta.typeChanges`: `fromType`, `toType`, `fieldPath?` (dotted `element`/`key`/`value`, only inside containers).'
    - id: widen.preserve
      binds: W
      statement: 'That list survives schema updates; it may go once all files have the current type.'
    - id: widen.iceberg
      binds: W
      statement: 'With either Iceberg feature: no integer to double or decimal, no date widening, no scale increase.'
    - id: widen.drop
      binds: W
      statement: 'The version that drops the feature has neither `delta.typeChanges` nor the property.'
    - id: widen.read
      binds: R
      statement: 'Older files'' values are converted to the current type.'
    - id: widen.refuse
      binds: R
      statement: 'A recorded change the reader does not support is an error.'

- area: Variant and timestamp without time zone
  requirements:
    - id: ntz.feature
      binds: W
      statement: 'A column of this type needs reader 3, writer 7 and `timestampNtz` in both lists.'
    - id: variant.feature
      binds: W
      statement: 'Type `variant` needs reader 3, writer 7 and `variantType` in both lists.'
    - id: variant.parquet
      binds: RW
      statement: 'Unshredded: a group with binary `value` and `metadata` in Parquet Variant encoding.'
    - id: variant.expose
      binds: R
      statement: 'Surface it as a variant (preferred), as the raw struct, or as a string.'
    - id: variant.limits
      binds: W
      statement: 'Not a partition or clustering column, nor a generated column''s result.'
    - id: variant.shred.gate
      binds: W
      statement: 'Shredding needs `delta.enableVariantShredding=true`, which needs `variantShredding` and `variantType` in both lists.'
    - id: variant.shred.parquet
      binds: RW
      statement: 'Shredded: required `metadata`, optional `value`, optional `typed_value`.'
    - id: variant.shred.read
      binds: R
      statement: 'With the feature listed, both layouts are read, even mixed in one file and with the property off.'

- area: Clustering, Iceberg compatibility, vacuum check
  requirements:
    - id: cluster.feature
      binds: W
      statement: 'Needs writer 7, `clustering` and `domainMetadata`; never with partition columns.'
    - id: cluster.domain
      binds: W
      statement: 'Domain `delta.clustering` lists `clusteringColumns`, by physical name under column mapping.'
    - id: cluster.stats
      binds: W
      statement: 'All files have stats for the clustering columns, newly chosen ones included.'
    - id: cluster.provider
      binds: W
      statement: 'Clustered files set `clusteringProvider`; by default an implementation reclusters only unmarked files, its own, or those of one it supersedes.'
    - id: iceberg.mapping
      binds: W
      statement: 'V1 and V2: column mapping mode is `name` or `id`.'
    - id: iceberg.num-records
      binds: W
      statement: 'V1 and V2: adds have `numRecords`.'
    - id: iceberg.partitions
      binds: W
      statement: 'V1 and V2: partition values are also stored in the data files; V1 puts them after the data columns.'
    - id: iceberg.replace
      binds: W
      statement: 'V1 and V2: replacing a partitioned table keeps the partition column names; types may change.'
    - id: iceberg.v1.limits
      binds: W
      statement: 'V1: `deletionVectors` is not listed; no map, array or void types.'
    - id: iceberg.v2.exclusive
      binds: W
      statement: 'V2: neither V1 nor DVs are active.'
    - id: iceberg.v2.nested-ids
      binds: W
      statement: 'V2: array elements and map keys/values get unique ids, apart from column ids, in `delta.columnMapping.nested.ids` of the nearest field (keys like `<physical>.value.element`) and in parquet `field_id`.'
    - id: iceberg.v2.types
      binds: W
      statement: 'V2: timestamps are int64; only byte, short, integer, long, float, double, decimal, string, binary, boolean, date, both timestamps, array, map and struct.'
    - id: vacuum.check
      binds: RW
      statement: 'With `vacuumProtocolCheck`, vacuum checks the writer protocol first; readers need only accept the name.'

- area: Catalog-managed tables
  requirements:
    - id: catalog.feature
      binds: RW
      statement: 'Reader 3, writer 7, `catalogManaged` in both lists; access goes through the catalog, never by path alone.'
    - id: catalog.ict
      binds: W
      statement: 'In-commit timestamps are active.'
    - id: catalog.txn-id
      binds: W
      statement: 'Each `commitInfo` has a unique string `txnId`.'
    - id: catalog.staged
      binds: RW
      statement: '`_delta_log/_staged_commits/<v>.<uuid>.json` is an attempt at exactly v; only the catalog knows whether it won.'
      untestable: 'Only a catalog can say which staged commit won, and a reader that is given a path must refuse the table.'
    - id: catalog.ratify
      binds: W
      statement: 'v is ratified at most once and after v-1, as a staged file, inline, or by put-if-absent; the catalog serves it until published.'
    - id: catalog.publish
      binds: W
      statement: 'Publishing copies a ratified commit to `<v>.json`, in version order.'
    - id: catalog.read
      binds: R
      statement: 'The catalog''s copy of a version beats a published one; files above its latest version are ignored.'
      untestable: 'It needs a catalog to ask, and a reader that is given a path must refuse the table.'
    - id: catalog.checkpoint
      binds: W
      statement: 'Checkpoints and compactions cover published versions only; checksums may run ahead.'
    - id: catalog.maintenance
      binds: W
      statement: 'Any other upkeep (log cleanup, vacuum, optimize) needs the catalog''s leave.'

- area: Writer-side constraints
  requirements:
    - id: append-only
      binds: W
      statement: 'When supported and `delta.appendOnly=true`, commits neither change nor delete rows; `dataChange: false` rewrites are fine.'
    - id: invariant.format
      binds: W
      statement: 'Column key `delta.invariants` is a string holding `{"expression":{"expression":"<sql>"}}`.'
    - id: invariant.enforce
      binds: W
      statement: 'A row for which it is false or null aborts the write.'
    - id: check.format
      binds: W
      statement: 'Property `delta.constraints.<name>` is boolean SQL over existing columns; support may be added in the same commit.'
    - id: check.enforce
      binds: W
      statement: 'It is true for every row, both existing rows when added and new rows after; else nothing is committed.'
    - id: generated.enforce
      binds: W
      statement: 'Each written value is null-safe equal (`<=>`) to the SQL in `delta.generationExpression`.'
    - id: default.write
      binds: W
      statement: 'The SQL in `CURRENT_DEFAULT` fills omitted values and `DEFAULT`; reads never apply it.'
    - id: default.limits
      binds: W
      statement: 'A column added to an existing table gets no default in that same command; a variant''s default is null.'
    - id: identity.metadata
      binds: W
      statement: '`delta.identity.start`, `.step` (not 0), `.highWaterMark` are longs and `.allowExplicitInsert` is a bool; all but the mark should stay fixed.'
    - id: identity.values
      binds: W
      statement: 'Generated values should be new, equal start + k*step with k >= 0, and lie beyond the mark in the step''s direction; overflow should fail.'
    - id: identity.mark
      binds: W
      statement: 'The mark should move with each commit to the extreme value generated.'
    - id: identity.explicit
      binds: W
      statement: 'User values should be accepted only if `allowExplicitInsert` is true.'

- area: Statistics
  requirements:
    - id: stats.fields
      binds: RW
      statement: 'All optional: `numRecords`, `tightBounds`, and `nullCount`, `minValues`, `maxValues`, which nest like the data schema.'
    - id: stats.num-records
      binds: RW
      statement: '`numRecords` counts physical rows, deleted ones included.'
    - id: stats.tight
      binds: RW
      statement: '`tightBounds` defaults to true: bounds are attained by undeleted rows and `nullCount` is exact.'
    - id: stats.wide
      binds: RW
      statement: 'When false, bounds only enclose the undeleted values.'
    - id: stats.wide-nulls
      binds: R
      statement: 'When false, `nullCount` means something only at 0 (no nulls) or `numRecords` (all null).'
    - id: stats.all-null
      binds: R
      statement: 'Bounds say nothing if every undeleted value is null.'
    - id: stats.truncation
      binds: RW
      statement: 'Strings may be cut to a prefix and timestamps are floored to milliseconds, so a stored max can be below the real one.'
    - id: stats.variant.encoding
      binds: RW
      statement: 'Variant `nullCount` is a long; bounds (shredding only) are variant objects keyed by normalised JSON path: Z85 of metadata then value in JSON, variant columns in parquet.'
    - id: stats.variant.paths
      binds: W
      statement: 'Only primitive leaves with one type throughout the file; a path in both bounds has the same type in each; it may be in just one.'

- area: Partition value serialisation
  requirements:
    - id: partition.null-empty
      binds: RW
      statement: 'Values are strings; the empty string is null for every type.'
    - id: partition.string
      binds: RW
      statement: 'Strings are stored unchanged.'
    - id: partition.number
      binds: RW
      statement: 'Numbers are their text form.'
    - id: partition.boolean
      binds: RW
      statement: '`true` or `false`.'
    - id: partition.date
      binds: RW
      statement: '`YYYY-MM-DD`.'
    - id: partition.timestamp-local
      binds: RW
      statement: '`YYYY-MM-DD HH:MM:SS[.ffffff]`, in the writer''s time zone.'
    - id: partition.timestamp-utc
      binds: RW
      statement: 'Or ISO 8601 in UTC, `YYYY-MM-DDTHH:MM:SS.ffffffZ`, which writers should prefer.'
    - id: partition.ntz
      binds: RW
      statement: '`YYYY-MM-DD HH:MM:SS[.ffffff]`, never shifted.'
    - id: partition.binary
      binds: RW
      statement: 'Bytes appear as string escapes: 01 02 is `"\u0001\u0002"`.'

- area: Schema serialisation and parquet types
  requirements:
    - id: schema.struct
      binds: RW
      statement: 'The root and each struct: `{"type":"struct","fields":[...]}`.'
    - id: schema.field
      binds: RW
      statement: 'A field has `name`, `type`, `nullable`, `metadata` (object).'
    - id: schema.unique-names
      binds: W
      statement: 'Column names are unique ignoring case.'
    - id: schema.array
      binds: RW
      statement: '`{"type":"array","elementType":T,"containsNull":bool}`.'
    - id: schema.map
      binds: RW
      statement: '`{"type":"map","keyType":K,"valueType":V,"valueContainsNull":bool}`.'
    - id: schema.primitives
      binds: RW
      statement: '`string` (UTF-8), `byte`/`short`/`integer`/`long` (signed 8/16/32/64), `float`, `double`, `boolean`, `binary`, `date`, `timestamp`, `timestamp_ntz`, `void`, `variant`.'
    - id: schema.decimal
      binds: RW
      statement: '`decimal(p,s)`, each at most 38; examples also put a space after the comma.'
    - id: void.omit
      binds: RW
      statement: '`void` needs no feature, is never in data files, and reads as null.'
    - id: void.reject
      binds: W
      statement: 'No new data files if void is inside an array or map, or a struct or the table is all void; metadata changes and reads still work.'
    - id: void.change
      binds: W
      statement: '`void` may become any type without `typeWidening`.'
    - id: parquet.ints
      binds: RW
      statement: 'byte, short, integer: int32 as signed INT(8/16/32); long: int64; date: int32 DATE.'
    - id: parquet.simple
      binds: RW
      statement: 'boolean, float, double map to themselves; string is binary STRING; binary is bare binary.'
    - id: parquet.timestamp
      binds: RW
      statement: 'int96, or int64 microseconds with `isAdjustedToUTC` true for `timestamp` and false without time zone.'
    - id: parquet.decimal
      binds: RW
      statement: 'int32, int64 or fixed-length bytes, annotated DECIMAL.'
    - id: parquet.nested
      binds: RW
      statement: 'Structs are groups; LIST and MAP may use the 2-level or 3-level layout.'
    - id: parquet.codec
      binds: RW
      statement: '`delta.parquet.compression.codec` (any case; default `zstd`): `uncompressed`/`none`, `snappy`, `gzip`, `lz4`, `lz4_raw`, `zstd`; writers should obey and readers should handle all, mixed.'
    - id: parquet.page-version
      binds: RW
      statement: '`delta.parquet.format.version`: `1.0.0` (default) or `2.x.y` picks data page V1 or V2; writers should refuse other values and readers should handle both.'

- area: Where real tables and the protocol part ways
  requirements:
    - id: quirk.crc-histogram
      statement: 'Databricks writes the size histogram as `histogramOpt`; `fileSizeHistogram` is rare. Some checksums add `numTransactions`.'
    - id: quirk.crc-old
      statement: 'Older checksums lack the required `metadata` and `protocol`.'
    - id: quirk.cluster-paths
      statement: '`clusteringColumns` is a list of name paths (`[["a"],["b","c"]]`), not of strings as in the example.'
    - id: quirk.domain-name
      statement: 'Row tracking and clustering configurations carry an extra `domainName` key; the text allows the former a single key.'
    - id: quirk.ckpt-remove
      statement: 'Checkpoint schemas often have `remove.tags`, sometimes `remove.stats` (null in every row seen).'
    - id: quirk.ckpt-data-change
      statement: 'Checkpointed adds usually have `dataChange: false`, sometimes true; do not compare it with the commits.'
    - id: quirk.lastckpt-v2
      statement: 'The V2 embedding is a `v2Checkpoint` object: `path`, `sizeInBytes`, `modificationTime`, `nonFileActions`, `sidecarFiles`. Spark''s `size` includes sidecar rows. `checkpointFiles` and `size_in_bytes` also occur.'
    - id: quirk.lastckpt-size
      statement: 'Old delta-rs wrote a `size` far above the action count (20622 for 4); treat it as a hint.'
    - id: quirk.dv-offset
      statement: '`offset` points at the length field and the first DV is at 1; the stated default of 0 would land on the version byte. `sizeInBytes` equals that length.'
    - id: quirk.partition-null
      statement: 'Null partition values are JSON `null`, which the text does not mention; the string `"null"` is an ordinary value.'
    - id: quirk.partition-time
      statement: 'Fractions can be short (`.001`). The zone of a zoneless `timestamp` value is recorded nowhere.'
    - id: quirk.partition-binary
      statement: 'Binary values are the bytes read as UTF-8 text; bytes that are not valid UTF-8 have no defined form.'
    - id: quirk.stats-format
      statement: 'The text gives no JSON form for bounds; timestamps come with `Z`, with an offset like `-08:00`, or bare for the zoneless type.'
    - id: quirk.stats-void
      statement: '`nullCount` is written for void columns.'
    - id: quirk.parquet-time
      statement: '`timestamp` also occurs as int64 milliseconds; plain integers usually have no INT annotation.'
    - id: quirk.feature-names
      statement: 'Unratified names occur: `typeWidening-preview` (its changes add `tableVersion`), `variantType-preview`, `variantShredding-preview`, `collations`, `collations-preview`, `liquid`, `catalogOwned`, `geospatial`.'
    - id: quirk.cm-reader-list
      statement: 'Delta 3.1.0 wrote reader 3 with empty `readerFeatures` for a name-mapped Iceberg V1 table; obeying `cm.gate` there finds no columns.'
    - id: quirk.inert-metadata
      statement: 'Identity and generation keys appear under protocols too old for them and have no effect.'
    - id: quirk.no-schema
      statement: 'A Databricks pipeline wrote a version 0 `metaData` without `schemaString`.'
    - id: quirk.path-identity
      statement: 'Spark treats `/a/b` and `file:/a/b` as one file; the text defines no path normalisation.'
    - id: quirk.compaction
      statement: 'One test table''s compaction files are unreconciled (the same key added and removed); replaying the plain commits is the safe reference.'
    - id: quirk.log-extras
      statement: '`_delta_log` can hold other entries (`_commits/`, `_autostats/`, `.tmp/`, `.s3-optimization-*`).'

- area: Faults and gaps in the protocol's text
  requirements:
    - id: text.dv-inline-example
      statement: 'The inline example does not follow the stated format: it decodes to big-endian 1681511376 and another layout. It is no test vector.'
    - id: text.z85-padding
      statement: 'Z85 needs a multiple of 4 bytes and no padding rule is given; Spark pads, then trims to `sizeInBytes`. One hand-made table uses a `#`-led tail that is not Z85.'
    - id: text.dv-name
      statement: 'The layout example has `deletion_vector-<uuid>`; the rule and real files use an underscore.'
    - id: text.protocol-example
      statement: 'Two examples say `readerVersion`/`writerVersion`; the real keys start with `min`.'
    - id: text.feature-table
      statement: 'The appendix''s list omits `typeWidening`, `variantType` and `variantShredding`.'
    - id: text.feature-removal
      statement: 'Removing features is forbidden in one place and described for type widening in another.'
    - id: text.type-names
      statement: 'The schema name `timestamp_ntz` is never given; `valueContainsNull` is only in examples; one example nests variant as `{"type":"variant"}`.'
    - id: text.type-changes
      statement: '`delta.typeChanges` is called both a list and a JSON string; real tables use a list.'
    - id: text.ckpt-schema
      statement: 'The sample checkpoint schema omits `deletionVector`, `domainMetadata` and several optional fields.'
    - id: text.cdf-fallback
      statement: 'The fallback rule mentions neither skipping `dataChange: false` actions nor comparing DVs.'
    - id: text.compaction
      statement: 'Nothing says whether compactions keep `cdc` actions (one table does) or domain tombstones (correct replay needs them).'
    - id: text.variant-default
      statement: 'One section lets variant columns have defaults; another allows only null.'
