//! What `dat import` cannot keep of a table's values and faults, it names in the spec's own comments.

use std::fs::File;
use std::sync::Arc;

use arrow::array::{
    ArrayRef, BinaryArray, Float32Array, Float64Array, RecordBatch, StructArray, TimestampNanosecondArray,
};
use parquet::arrow::ArrowWriter;
use parquet::data_type::{Int96, Int96Type};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use parquet::variant::{Variant, VariantBuilder, VariantDecimal4, VariantDecimal16};
use serde_json::json;

use super::{TABLE, round_trip};
use crate::support::{Project, Ran};

const DATA_FILE: &str = "table/a.parquet";

/// A table as another writer might leave it: one column, `c`, in one data file that `write` fills.
fn foreign_table(data_type: serde_json::Value, write: impl FnOnce(File)) -> Project {
    let project = Project::empty();
    project.write(DATA_FILE, "");
    write(File::create(project.path(DATA_FILE)).unwrap());
    let size = project.path(DATA_FILE).metadata().unwrap().len();
    let schema = json!({"type": "struct", "fields": [{"name": "c", "type": data_type, "nullable": true, "metadata": {}}]});
    let features = ["variantType"];
    let actions = [
        json!({"protocol": {"minReaderVersion": 3, "minWriterVersion": 7,
            "readerFeatures": features, "writerFeatures": features}}),
        json!({"metaData": {"id": "11111111-1111-1111-1111-111111111111",
            "format": {"provider": "parquet", "options": {}},
            "schemaString": schema.to_string(), "partitionColumns": [], "configuration": {}}}),
        json!({"add": {"path": "a.parquet", "size": size, "partitionValues": {},
            "modificationTime": 1, "dataChange": true}}),
    ];
    let lines = actions.map(|action| format!("{action}\n"));
    project.write("table/_delta_log/00000000000000000000.json", lines.concat());
    project
}

fn import_column(data_type: serde_json::Value, column: ArrayRef) -> Ran {
    let batch = RecordBatch::try_from_iter([("c", column)]).unwrap();
    let project = foreign_table(data_type, |file| {
        let mut writer = ArrowWriter::try_new(file, batch.schema(), None).unwrap();
        writer.write(&batch).unwrap();
        writer.close().unwrap();
    });
    project.dat(&["import", "table"])
}

fn struct_of(fields: Vec<(&str, ArrayRef)>) -> ArrayRef {
    Arc::new(StructArray::try_from(fields).unwrap())
}

fn variant_column(metadata: &[u8], value: &[u8]) -> ArrayRef {
    let [metadata, value] =
        [metadata, value].map(|bytes| Arc::new(BinaryArray::from(vec![bytes])) as ArrayRef);
    struct_of(vec![("metadata", metadata), ("value", value)])
}

/// The notes on the column `c` in the spec's opening comment.
fn notes_on_column(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().filter_map(|line| line.strip_prefix("# - column `c`: ")).collect()
}

#[track_caller]
fn assert_one_note(ran: &Ran, words: &str) {
    let notes = notes_on_column(ran);
    assert!(notes.len() == 1 && notes[0].contains(words), "no {words:?} in:\n{}", ran.stdout);
}

#[test]
fn what_a_spec_can_say_is_kept_exactly() {
    let ran = round_trip(
        "
schema: {id: int, v: variant, x: double, m: 'map<string, int>'}
commits:
  - append: [[1, {json: '[1.10, 0.0, -0e0, 300, 12345678901234567890.10]'}, -0.0, {b: 1, a: 2}], [2, 1.5, NaN, null]]
  - update: {set: {v: \"parse_json('1.500')\"}, where: id = 2}
",
    );
    assert!(!ran.stderr.contains("note:"), "{}", ran.stderr);
    ran.says("[1.10,0.0,-0e0,300,12345678901234567890.10]").says("-0.0, {b: 1, a: 2}").says("1.500");
}

#[test]
fn each_variant_type_that_json_lacks_is_noted() {
    let date = chrono::NaiveDate::from_ymd_opt(2024, 1, 31).unwrap();
    let time = date.and_hms_nano_opt(9, 30, 0, 1).unwrap();
    for (variant, written, note) in [
        (Variant::Int64(7), "\"7\"", "narrowest type"),
        (VariantDecimal4::try_new(7, 0).unwrap().into(), "\"7\"", "narrowest type"),
        (VariantDecimal16::try_new(110, 2).unwrap().into(), "\"1.10\"", "narrowest type"),
        (Variant::Float(0.1), "1.0000000149011612e-1", "floats inside a variant become doubles"),
        (Variant::Double(f64::NEG_INFINITY), "-Infinity", "NaNs and infinities"),
        (Variant::Date(date), "2024-01-31", "dates inside a variant become strings"),
        (Variant::TimestampNanos(time.and_utc()), "2024-01-31T09:30:00.000000001Z", "timestamps"),
        (Variant::TimestampNtzNanos(time), "2024-01-31T09:30:00.000000001", "timestamps"),
        (Variant::Time(chrono::NaiveTime::MIN), "00:00:00", "times of day"),
        (Variant::Binary(&[0, 255]), "00ff", "binary values"),
        (Variant::Uuid(uuid::Uuid::nil()), "00000000-0000-", "UUIDs"),
    ] {
        let mut builder = VariantBuilder::new();
        builder.append_value(variant);
        let (metadata, value) = builder.finish();
        let ran = import_column(json!("variant"), variant_column(&metadata, &value)).exits(0).says(written);
        assert_one_note(&ran, note);
    }
}

#[test]
fn the_bits_of_a_nan_are_noted() {
    let with_payload = Float64Array::from(vec![f64::from_bits(f64::NAN.to_bits() + 1)]);
    assert_one_note(&import_column(json!("double"), Arc::new(with_payload)).exits(0), "NaN loses");
    let with_sign = Float32Array::from(vec![-f32::NAN]);
    assert_one_note(&import_column(json!("float"), Arc::new(with_sign)).exits(0), "NaN loses");
}

#[test]
fn nanoseconds_are_noted_at_any_depth_and_only_where_there_are_some() {
    let times =
        |nanos| Arc::new(TimestampNanosecondArray::from(vec![None, Some(nanos)]).with_timezone("UTC"));
    assert!(notes_on_column(&import_column(json!("timestamp"), times(1000)).exits(0)).is_empty());
    let ran = import_column(json!("timestamp"), times(1001)).exits(0).says("00:00:00.000001Z");
    assert_one_note(&ran, "nanoseconds");

    let field = |name, data_type| json!({"name": name, "type": data_type, "nullable": true, "metadata": {}});
    let nested = json!({"type": "struct", "fields": [field("x", "double"), field("t", "timestamp")]});
    let column = struct_of(vec![("x", Arc::new(Float64Array::from(vec![1.0, 2.0]))), ("t", times(-1))]);
    assert_one_note(&import_column(nested, column).exits(0), "nanoseconds");
}

#[test]
fn nanoseconds_in_int96_are_noted() {
    let import = |nanos_of_day: u32| {
        // A day in the year 3000, which is past what 64 bits of nanoseconds can hold.
        let time = Int96::from(vec![nanos_of_day, 0, 2_816_788]);
        let project = foreign_table(json!("timestamp"), |file| {
            let schema = parse_message_type("message table { optional int96 c; }").unwrap();
            let mut writer = SerializedFileWriter::new(file, Arc::new(schema), Arc::default()).unwrap();
            let mut group = writer.next_row_group().unwrap();
            let mut column = group.next_column().unwrap().unwrap();
            column.typed::<Int96Type>().write_batch(&[time], Some(&[1]), None).unwrap();
            column.close().unwrap();
            group.close().unwrap();
            writer.close().unwrap();
        });
        project.dat(&["import", "table"]).exits(0).says("3000-01-01T00:00:00.000001Z")
    };
    assert!(notes_on_column(&import(1000)).is_empty());
    assert_one_note(&import(1001), "nanoseconds");
}

#[test]
fn a_file_whose_string_is_not_utf8_has_a_stand_in() {
    let not_utf8 = import_column(json!("string"), Arc::new(BinaryArray::from(vec![&b"a\xff"[..]])));
    not_utf8.exits(0).says("one blank row stands in for its rows").says("diagnostics: [7103]");
}

#[test]
fn a_value_that_has_no_near_one_is_refused() {
    let cut_short = import_column(json!("variant"), variant_column(&[1, 0, 0], &[24, 1]));
    assert_eq!(cut_short.exits(2).says("variant").stdout, "");
}

#[test]
fn a_fault_that_the_spec_lacks_is_noted_without_its_values() {
    let project = Project::built("schema: {id: long, secret: long}\ncommits: [{append: [[1, 4711]]}]");
    let commit = format!("{TABLE}/_delta_log/00000000000000000000.json");
    project.write(&commit, project.read(&commit).replace("4711", "4700"));
    let ran = project.dat(&["import", TABLE, "--columns", "id", "--name", "t"]).exits(0);
    let note = "the spec does not reproduce the table's fault 8102 (bound that excludes a row)";
    assert!(ran.stdout.contains(&format!("# - {note}")) && ran.stderr.contains(note), "{ran:?}");
    assert!(!ran.stdout.contains("4711") && !ran.stdout.contains("secret"), "{}", ran.stdout);
}

#[test]
fn a_fault_that_the_spec_has_too_is_listed_as_its_own() {
    let ran = round_trip(
        "schema: {id: long}\nfeatures: [{name: future, kind: writer}]\ndiagnostics: [3103]\ncommits: [{append: [1]}]",
    );
    assert!(!ran.says("diagnostics: [3103]").stderr.contains("note:"));
}
