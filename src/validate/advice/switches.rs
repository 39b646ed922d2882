//! The settings of a Spark session that some remedies need. Each is put back afterwards, since it is a safeguard.

/// A setting that is either `true` or `false`.
pub struct SparkSwitch {
    key: &'static str,
    is_usually_on: bool,
    /// The variable in which a script keeps the session's own value.
    variable: &'static str,
}

/// Delta does not pass on the option of a read that has this name.
pub const IGNORE_MISSING_FILES: SparkSwitch = SparkSwitch {
    key: "spark.sql.files.ignoreMissingFiles",
    is_usually_on: false,
    variable: "ignored_missing",
};

/// Refuses a version that is old enough to have been vacuumed, although its files may all be there.
pub const REFUSE_OLD_VERSIONS: SparkSwitch = SparkSwitch {
    key: "spark.databricks.delta.vacuum.enforceTimeTravelWithinDeletedFileRetentionDuration",
    is_usually_on: true,
    variable: "refused_old_versions",
};

/// Refuses to keep the log for a shorter time than removed files.
pub const COMPARE_RETENTIONS: SparkSwitch = SparkSwitch {
    key: "spark.databricks.delta.vacuum.enforceDeletedFileAndLogRetentionDurationCompatibility",
    is_usually_on: true,
    variable: "compared_retentions",
};

/// Refuses to Z-order by a column that has no statistics.
pub const DEMAND_STATISTICS: SparkSwitch = SparkSwitch {
    key: "spark.databricks.delta.optimize.zorder.checkStatsCollection.enabled",
    is_usually_on: true,
    variable: "demanded_statistics",
};

/// Replaces `${...}` in SQL, even inside a quoted path.
pub const SUBSTITUTE_VARIABLES: SparkSwitch =
    SparkSwitch { key: "spark.sql.variable.substitute", is_usually_on: true, variable: "substituted" };

impl SparkSwitch {
    /// Python that runs some lines with this switch the other way than usual.
    pub fn flipped_for(&self, lines: &str) -> String {
        let Self { key, is_usually_on, variable } = self;
        let mut script = format!("{variable} = spark.conf.get(\"{key}\", \"{is_usually_on}\")\n");
        script += &format!("spark.conf.set(\"{key}\", \"{}\")\ntry:\n", !is_usually_on);
        for line in lines.lines() {
            script += &format!("    {line}\n");
        }
        // Python's prompt needs the empty line to end the block.
        script + &format!("finally:\n    spark.conf.set(\"{key}\", {variable})\n\n")
    }
}
