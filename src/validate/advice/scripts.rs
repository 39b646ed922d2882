//! The commands of each remedy, as Python for PySpark with open-source Delta and for `deltalake`.

use foldhash::HashSet;
use itertools::Itertools;

use super::quote::{python_lines, python_string, spark_name, spark_string};
use super::scope::RewriteScope;
use super::switches::{
    COMPARE_RETENTIONS, DEMAND_STATISTICS, IGNORE_MISSING_FILES, REFUSE_OLD_VERSIONS, SUBSTITUTE_VARIABLES,
};
use crate::protocol::features::{self, Feature, MappingMode};
use crate::protocol::keys::{LOG_CLEANUP, LOG_RETENTION};
use crate::protocol::{DataType, Field, keys};
use crate::reader::store::{is_absolute, is_url};
use crate::reader::{Snapshot, SnapshotDefinition};
use crate::validate::impact::FaultyLiveFile;
use crate::validate::steps::CheckedTable;

/// The folder in the table that files are moved to. Readers and vacuum pass over a name that starts with `_`.
pub const ASIDE_FOLDER: &str = "_set_aside";
/// What the name of a table's copy ends in.
pub const COPY_ENDING: &str = "_copy";

pub const DEFAULT_LOG_RETENTION: &str = "interval 30 days";
const NO_TIME: &str = "interval 0 seconds";

/// The features of the tables that `deltalake` 1.8 commits to.
const DELTALAKE_WRITES: [&Feature; 11] = [
    &features::APPEND_ONLY,
    &features::INVARIANTS,
    &features::CHECK_CONSTRAINTS,
    &features::CHANGE_DATA_FEED,
    &features::GENERATED_COLUMNS,
    &features::COLUMN_MAPPING,
    &features::DELETION_VECTORS,
    &features::TIMESTAMP_NTZ,
    &features::V2_CHECKPOINT,
    &features::VARIANT_TYPE,
    &features::VARIANT_TYPE_PREVIEW,
];

/// Lines of Python for each engine. An engine that cannot do the job has none.
#[derive(Clone, Default)]
pub struct RemedyScript {
    pub spark: Option<String>,
    pub deltalake: Option<String>,
}

impl RemedyScript {
    /// This and then another, for the engines that can do both.
    pub fn then(self, next: Self) -> Self {
        Self {
            spark: self.spark.zip(next.spark).map(|(first, second)| first + &second),
            deltalake: self.deltalake.zip(next.deltalake).map(|(first, second)| first + &second),
        }
    }
}

/// Writes the scripts for one table.
pub struct ScriptWriter<'a> {
    checked: &'a CheckedTable<'a>,
    latest: Option<&'a Snapshot>,
    /// The table's absolute path or URL. `None` if it may not be changed by its path.
    path: Option<String>,
}

impl<'a> ScriptWriter<'a> {
    pub fn new(checked: &'a CheckedTable<'a>, latest: Option<&'a Snapshot>) -> Self {
        let path = if checked.table.catalog.is_some() { None } else { address(&checked.input) };
        Self { checked, latest, path }
    }

    fn definition(&self) -> Option<&'a SnapshotDefinition> {
        self.latest.map(|latest| &*latest.definition)
    }

    /// The path for Hadoop, which calls S3 `s3a`.
    fn spark_path(&self) -> String {
        let path = self.path.as_deref().unwrap_or_default();
        match path.strip_prefix("s3://") {
            Some(rest) => format!("s3a://{rest}"),
            None => path.to_owned(),
        }
    }

    /// A whole script: the lines, after what they need.
    pub fn finish(&self, script: RemedyScript) -> RemedyScript {
        let Some(path) = &self.path else { return RemedyScript::default() };
        let mut finished = RemedyScript::default();
        if let Some(lines) = script.spark {
            finished.spark =
                Some(if lines.contains("${") { SUBSTITUTE_VARIABLES.flipped_for(&lines) } else { lines });
        }
        if let Some(lines) = script.deltalake {
            let import =
                if lines.contains("DeltaTable(") { "from deltalake import DeltaTable\n" } else { "" };
            finished.deltalake = Some(format!("{import}path = {}\n{lines}", python_string(path)));
        }
        finished
    }

    /// A statement for Spark, in which `before` and `after` stand around the table's name.
    fn sql(&self, before: &str, after: &str) -> Option<String> {
        let statement = format!("{before} delta.{} {after}", spark_name(&self.spark_path()));
        Some(format!("spark.sql({})\n", python_string(&statement)))
    }

    /// A call of a method of the table, if `deltalake` can commit to it.
    fn call(&self, method: &str) -> Option<String> {
        let names = self.definition()?.protocol.features();
        let is_supported = names.iter().all(|name| DELTALAKE_WRITES.iter().any(|known| known.name == name));
        is_supported.then(|| format!("DeltaTable(path).{method}\n"))
    }

    /// Moves files of the table into a new folder, in the order given.
    pub fn set_aside(&self, paths: &[String]) -> RemedyScript {
        let folder = format!("import time\naside = f\"{ASIDE_FOLDER}/{{time.time_ns()}}\"\n");
        let spark = format!(
            "{folder}path = {}\n\
             Path = spark._jvm.org.apache.hadoop.fs.Path\n\
             files = Path(path).getFileSystem(spark._jsparkSession.sessionState().newHadoopConf())\n\
             for name in {}:\n    \
                 files.mkdirs(Path(f\"{{path}}/{{aside}}/{{name}}\").getParent())\n    \
                 if not files.rename(Path(f\"{{path}}/{{name}}\"), Path(f\"{{path}}/{{aside}}/{{name}}\")):\n        \
                     raise OSError(f\"cannot move {{name}}\")\n\
             spark._jvm.org.apache.spark.sql.delta.DeltaLog.clearCache()\n",
            python_string(&self.spark_path()),
            python_lines(paths),
        );
        let deltalake = format!(
            "from deltalake.fs import DeltaStorageHandler\n{folder}\
             files = DeltaStorageHandler(path)\n\
             for name in {}:\n    files.move(name, f\"{{aside}}/{{name}}\")\n",
            python_lines(&self.with_hadoop_checksums(paths)),
        );
        RemedyScript { spark: Some(spark), deltalake: Some(deltalake) }
    }

    /// On a local disk, Hadoop keeps a hidden checksum beside each file of the log and moves it with the file.
    /// One that stayed would make Spark refuse the next file of that name.
    fn with_hadoop_checksums(&self, paths: &[String]) -> Vec<String> {
        let others: HashSet<&String> =
            self.checked.table.listing.others.iter().map(|entry| &entry.path).collect();
        let mut all = Vec::new();
        for path in paths {
            all.push(path.clone());
            if let Some((folder, name)) = path.rsplit_once('/') {
                let checksum = format!("{folder}/.{name}.crc");
                if others.contains(&checksum) {
                    all.push(checksum);
                }
            }
        }
        all
    }

    fn set_property(&self, key: &str, value: &str) -> RemedyScript {
        let setting = format!("{}: {}", python_string(key), python_string(value));
        RemedyScript {
            spark: self.spark_set(&[(key, value)]),
            deltalake: self.call(&format!("alter.set_table_properties({{{setting}}})")),
        }
    }

    fn spark_set(&self, properties: &[(&str, &str)]) -> Option<String> {
        let settings = properties
            .iter()
            .map(|(key, value)| format!("{} = {}", spark_string(key), spark_string(value)))
            .join(", ");
        self.sql("ALTER TABLE", &format!("SET TBLPROPERTIES ({settings})"))
    }

    /// Lets a script remove rows from a table that is append-only.
    pub fn removing_rows(&self, script: RemedyScript) -> RemedyScript {
        if !self.definition().is_some_and(|table| table.is_active(&features::APPEND_ONLY)) {
            return script;
        }
        self.set_property(keys::APPEND_ONLY, "false")
            .then(script)
            .then(self.set_property(keys::APPEND_ONLY, "true"))
    }

    /// It stops if the table has moved on, since it would then undo more than the report says.
    pub fn restore(&self, version: u64) -> RemedyScript {
        let latest = self.checked.table.latest_version();
        let history = self.sql("DESCRIBE HISTORY", "LIMIT 1");
        let guard = RemedyScript {
            spark: history
                .map(|history| format!("assert {}.first().version == {latest}\n", history.trim_end())),
            deltalake: Some(format!("assert DeltaTable(path).version() == {latest}\n")),
        };
        let restore = self.sql("RESTORE TABLE", &format!("TO VERSION AS OF {version}"));
        guard.then(self.removing_rows(RemedyScript {
            spark: restore.map(|lines| REFUSE_OLD_VERSIONS.flipped_for(&lines)),
            deltalake: self.call(&format!("restore({version})")),
        }))
    }

    /// Adds live files again, each with its true size. Spark has no command that commits an `add`.
    pub fn correct_sizes(&self, files: &[(&FaultyLiveFile, u64)]) -> RemedyScript {
        let mut lines =
            "from deltalake.transaction import AddAction\ntable = DeltaTable(path)\nadds = [\n".to_owned();
        for (file, size) in files {
            let mut values = Vec::new();
            for (key, value) in &file.add.partition_values {
                let value = value.as_deref().map_or("None".to_owned(), python_string);
                values.push(format!("{}: {value}", python_string(key)));
            }
            lines += &format!(
                "    AddAction({}, {size}, {{{}}}, {}, False, {}),\n",
                python_string(&file.path),
                values.join(", "),
                file.add.modification_time,
                python_string(file.add.stats.as_deref().unwrap_or("{}")),
            );
        }
        let commit = self.call(
            "create_write_transaction(adds, \"append\", table.schema(), table.metadata().partition_columns)",
        );
        RemedyScript { spark: None, deltalake: commit.map(|commit| format!("{lines}]\n{commit}")) }
    }

    /// Writes the rows into a new table beside this one. Spark refuses if there is one already.
    pub fn copy_table(&self) -> RemedyScript {
        let Some(table) = self.definition() else { return RemedyScript::default() };
        let mut partitioning = String::new();
        if !table.metadata.partition_columns.is_empty() {
            let columns = table.metadata.partition_columns.iter().map(|name| python_string(name)).join(", ");
            partitioning = format!(".partitionBy({columns})");
        }
        // Column mapping allows names that Parquet does not.
        if table.mapping != MappingMode::None {
            partitioning += &format!(".option({}, \"name\")", python_string(keys::MAPPING_MODE));
        }
        let spark = format!(
            "path = {}\nspark.read.format(\"delta\").load(path).write.format(\"delta\"){partitioning}.save(path + \"{COPY_ENDING}\")\n",
            python_string(&self.spark_path())
        );
        RemedyScript { spark: Some(spark), deltalake: None }
    }

    /// Takes the live files that do not exist out of the table. There are so many, and all are in `scope`.
    pub fn drop_missing(&self, missing: usize, scope: &RewriteScope) -> RemedyScript {
        let has_absolute_path =
            self.latest.iter().flat_map(|latest| &latest.files).any(|add| is_absolute(&add.path));
        let mut deltalake = None;
        if !has_absolute_path && let Some(repair) = self.call("repair()") {
            // It removes whatever it does not find, so the cost that the report gives is checked first.
            let check = format!(
                "assert len(DeltaTable(path).repair(dry_run=True)[\"files_removed\"]) == {missing}\n"
            );
            deltalake = Some(check + &repair);
        }
        // Open-source Delta has no FSCK REPAIR TABLE.
        let spark = self.spark_overwrite(scope, "").map(|lines| IGNORE_MISSING_FILES.flipped_for(&lines));
        RemedyScript { spark, deltalake }
    }

    /// Reads some partitions, and writes them back. Spark refuses that for generated identity values.
    fn spark_overwrite(&self, scope: &RewriteScope, write_options: &str) -> Option<String> {
        if self
            .definition()?
            .schema
            .fields
            .iter()
            .any(|field| field.metadata.contains_key(keys::IDENTITY_START))
        {
            return None;
        }
        let mut lines = format!(
            "path = {}\nrows = spark.read.format(\"delta\").load(path)\n",
            python_string(&self.spark_path())
        );
        let write = format!("write.format(\"delta\").mode(\"overwrite\"){write_options}");
        // A session may default to dynamic overwrites, which would keep a partition that has no rows left.
        let write = format!("{write}.option(\"partitionOverwriteMode\", \"static\")");
        lines += &match scope.spark_condition() {
            Some(condition) => format!(
                "where = {}\nrows.where(where).{write}.option(\"replaceWhere\", where).save(path)\n",
                python_string(&condition)
            ),
            None => format!("rows.{write}.save(path)\n"),
        };
        Some(lines)
    }

    /// The column that a rewrite sorts by. Plain compaction leaves large and lone files alone, and Z-ordering
    /// does not.
    pub fn sort_column(&self) -> Option<&'a Field> {
        let table = self.definition()?;
        let mut fields = table.schema.fields.iter();
        fields.find(|field| {
            let is_ordered = !field.data_type.is_nested()
                && !matches!(field.data_type, DataType::Variant | DataType::Void | DataType::UserDefined(_));
            is_ordered && !table.metadata.partition_columns.contains(&field.name)
        })
    }

    /// Rewrites every file of some partitions, as a commit that changes no data.
    pub fn rewrite(&self, scope: &RewriteScope) -> RemedyScript {
        let Some(table) = self.definition() else { return RemedyScript::default() };
        let column = match self.sort_column() {
            Some(column) if !table.supports(&features::CLUSTERING) => &column.name,
            // An overwrite would give the rows new ids.
            _ if table.is_active(&features::ROW_TRACKING) => return RemedyScript::default(),
            _ => {
                let spark = self.spark_overwrite(scope, ".option(\"dataChange\", \"false\")");
                return RemedyScript { spark, deltalake: None };
            }
        };
        let condition =
            scope.spark_condition().map(|condition| format!("WHERE {condition} ")).unwrap_or_default();
        let optimize = self.sql("OPTIMIZE", &format!("{condition}ZORDER BY ({})", spark_name(column)));
        let filters = scope
            .deltalake_filters()
            .map(|filters| format!(", partition_filters={filters}"))
            .unwrap_or_default();
        RemedyScript {
            spark: optimize.map(|lines| DEMAND_STATISTICS.flipped_for(&lines)),
            deltalake: self.call(&format!("optimize.z_order([{}]{filters})", python_string(column))),
        }
    }

    pub fn drop_constraint(&self, name: &str) -> RemedyScript {
        RemedyScript {
            spark: self.sql("ALTER TABLE", &format!("DROP CONSTRAINT {}", spark_name(name))),
            deltalake: self.call(&format!("alter.drop_constraint({})", python_string(name))),
        }
    }

    pub fn drop_not_null(&self, column: &str) -> RemedyScript {
        RemedyScript {
            spark: self.sql("ALTER TABLE", &format!("ALTER COLUMN {} DROP NOT NULL", spark_name(column))),
            deltalake: self.call(&format!("alter.drop_column_not_null({})", python_string(column))),
        }
    }

    /// Deletes the rows for which an expression that dat has parsed is not true.
    pub fn delete_unless(&self, expression: &str) -> RemedyScript {
        let condition = format!("({expression}) IS NOT TRUE");
        RemedyScript {
            spark: self.sql("DELETE FROM", &format!("WHERE {condition}")),
            deltalake: self.call(&format!("delete({})", python_string(&condition))),
        }
    }

    /// Writes a checkpoint of a new version, and deletes the log before it.
    pub fn clean_up_log(&self) -> RemedyScript {
        let Some(table) = self.definition() else { return RemedyScript::default() };
        // The protected checkpoints, and the commits before them, may be deleted only together.
        if table.supports(&features::CHECKPOINT_PROTECTION) {
            return RemedyScript::default();
        }
        let for_now = [(LOG_RETENTION, NO_TIME), (keys::CHECKPOINT_INTERVAL, "1"), (LOG_CLEANUP, "true")];
        let mut spark = self.spark_set(&for_now).unwrap_or_default();
        let (mut kept, mut absent) = (Vec::new(), Vec::new());
        for (key, _) in for_now {
            match table.property(key) {
                Some(value) => kept.push((key, value)),
                None => absent.push(spark_string(key)),
            }
        }
        if !kept.is_empty() {
            spark.extend(self.spark_set(&kept));
        }
        if !absent.is_empty() {
            spark.extend(self.sql("ALTER TABLE", &format!("UNSET TBLPROPERTIES ({})", absent.join(", "))));
        }
        let clean = self.call("create_checkpoint()").zip(self.call("cleanup_metadata()"));
        let clean =
            RemedyScript { spark: None, deltalake: clean.map(|(checkpoint, clean)| checkpoint + &clean) };
        let retention = table.property(LOG_RETENTION).unwrap_or(DEFAULT_LOG_RETENTION);
        let by_deltalake = self
            .set_property(LOG_RETENTION, NO_TIME)
            .then(clean)
            .then(self.set_property(LOG_RETENTION, retention));
        RemedyScript {
            spark: Some(COMPARE_RETENTIONS.flipped_for(&spark)),
            deltalake: by_deltalake.deltalake,
        }
    }
}

/// The table as an engine finds it from any working folder. `None` if its path is not text.
fn address(input: &str) -> Option<String> {
    if is_url(input) {
        return Some(input.trim_end_matches('/').to_owned());
    }
    std::fs::canonicalize(input).ok()?.into_os_string().into_string().ok()
}

/// Whether a path of a diagnostic is in the table's own folder, so that a script may move its file.
pub fn is_inside(path: &str) -> bool {
    !path.starts_with('/') && !is_url(path)
}
