//! The functions of `dat.h`, which documents them and states what their callers must ensure.

#![expect(clippy::missing_safety_doc, reason = "dat.h is the documentation")]

use std::any::Any;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::ptr::null;

use delta_dat::{BuildOptions, Diagnostic, Error, ErrorKind, Result, Severity, ValidateOptions, Validity};

// `DAT_LOG_ONLY`, `DAT_FOLLOW_OUTSIDE`, `DAT_QUICK` and `DAT_LATEST`.
const LOG_ONLY: u32 = 1;
const FOLLOW_OUTSIDE: u32 = 2;
const QUICK: u32 = 4;
const LATEST: i64 = -1;

/// Stands for a line, a column or a row that a diagnostic does not have.
const NO_NUMBER: i64 = -1;

/// `dat_status`.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum CStatus {
    Ok = 0,
    Invalid = 1,
    Failed = 2,
    Undecided = 3,
}

/// `dat_severity`.
#[repr(C)]
enum CSeverity {
    Info = 0,
    Warning = 1,
    Error = 2,
}

/// `dat_diagnostic`, field for field.
#[repr(C)]
pub struct CDiagnostic {
    severity: CSeverity,
    code: u32,
    message: CText,
    file: CText,
    line: i64,
    column: i64,
    row: i64,
    field: CText,
    help: CText,
    text: CText,
    data_file: CText,
}

/// A string that C reads and this side owns, or null.
#[repr(transparent)]
struct CText(*const c_char);

impl CText {
    const NULL: Self = Self(null());

    fn new(text: &str) -> Self {
        // A table's own text may hold NUL, which would cut it short.
        let terminated = CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default();
        Self(terminated.into_raw().cast_const())
    }

    fn or_null(text: Option<&str>) -> Self {
        text.map_or(Self::NULL, Self::new)
    }
}

impl Drop for CText {
    fn drop(&mut self) {
        if !self.0.is_null() {
            // SAFETY: it came from `into_raw`, and nothing else frees it.
            drop(unsafe { CString::from_raw(self.0.cast_mut()) });
        }
    }
}

impl From<&Diagnostic> for CDiagnostic {
    fn from(diagnostic: &Diagnostic) -> Self {
        let location = &diagnostic.location;
        Self {
            severity: match diagnostic.severity {
                Severity::Info => CSeverity::Info,
                Severity::Warning => CSeverity::Warning,
                Severity::Error => CSeverity::Error,
            },
            code: diagnostic.code.number.into(),
            message: CText::new(&diagnostic.message),
            file: CText::new(&location.file),
            line: c_number(location.line),
            column: c_number(location.column),
            row: c_number(location.row),
            field: CText::or_null(location.field.as_deref()),
            help: CText::or_null(diagnostic.help.as_deref()),
            text: CText::new(&diagnostic.to_string()),
            data_file: CText::or_null(location.data_file.as_deref()),
        }
    }
}

fn c_number(number: Option<u64>) -> i64 {
    number.and_then(|number| number.try_into().ok()).unwrap_or(NO_NUMBER)
}

/// `dat_result`, which C sees only through the `dat_result_` functions.
pub struct CResult {
    status: CStatus,
    error: CText,
    diagnostics: Vec<CDiagnostic>,
    omitted: u64,
    last_readable_version: Option<u64>,
    json: CText,
}

impl CResult {
    fn new(status: CStatus, diagnostics: &[Diagnostic]) -> Self {
        Self {
            status,
            error: CText::NULL,
            diagnostics: diagnostics.iter().map(Into::into).collect(),
            omitted: 0,
            last_readable_version: None,
            json: CText::NULL,
        }
    }

    fn failed(cause: &str, diagnostics: &[Diagnostic]) -> Self {
        Self { error: CText::new(cause), ..Self::new(CStatus::Failed, diagnostics) }
    }
}

/// Does the work of a call, and hands its result to C. An error or a panic becomes `DAT_FAILED`.
fn guarded(work: impl FnOnce() -> Result<CResult>) -> *mut CResult {
    let result = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(result)) => result,
        Ok(Err(error)) => CResult::failed(&error.to_string(), &[]),
        Err(panic) => CResult::failed(&format!("a bug in dat: {}", panic_message(&*panic)), &[]),
    };
    Box::into_raw(Box::new(result))
}

fn panic_message(panic: &dyn Any) -> &str {
    if let Some(message) = panic.downcast_ref::<String>() {
        message
    } else if let Some(message) = panic.downcast_ref::<&str>() {
        message
    } else {
        "it panicked"
    }
}

/// Reads the argument `name`, which must be null or a string that ends with NUL.
unsafe fn string<'a>(pointer: *const c_char, name: &str) -> Result<&'a CStr> {
    if pointer.is_null() {
        return Err(bad_argument(format!("`{name}` is NULL")));
    }
    Ok(unsafe { CStr::from_ptr(pointer) })
}

/// Reads the argument `name` as a path, on the terms of [`string`].
unsafe fn path<'a>(pointer: *const c_char, name: &str) -> Result<&'a Path> {
    let text = unsafe { string(pointer, name) }?;
    if text.is_empty() {
        return Err(bad_argument(format!("`{name}` is empty")));
    }
    system_path(text).ok_or_else(|| bad_argument(format!("`{name}` is not UTF-8")))
}

/// On Unix a path is any bytes.
#[cfg(unix)]
fn system_path(text: &CStr) -> Option<&Path> {
    use std::os::unix::ffi::OsStrExt;
    Some(Path::new(std::ffi::OsStr::from_bytes(text.to_bytes())))
}

/// Elsewhere a path is UTF-8.
#[cfg(not(unix))]
fn system_path(text: &CStr) -> Option<&Path> {
    text.to_str().ok().map(Path::new)
}

fn bad_argument(message: String) -> Error {
    Error::new(ErrorKind::Usage, message)
}

fn build(options: &BuildOptions) -> Result<CResult> {
    let summary = delta_dat::build(options)?;
    if !summary.errors.is_empty() {
        let causes: Vec<String> = summary.errors.iter().map(Error::to_string).collect();
        return Ok(CResult::failed(&causes.join("\n"), &summary.diagnostics));
    }
    let status = if summary.diagnostics.is_empty() { CStatus::Ok } else { CStatus::Invalid };
    Ok(CResult::new(status, &summary.diagnostics))
}

fn validate_options(version: i64, flags: u32) -> Result<ValidateOptions> {
    if flags & !(LOG_ONLY | FOLLOW_OUTSIDE | QUICK) != 0 {
        return Err(bad_argument(format!("`flags` has unknown bits: {flags:#x}")));
    }
    if version < LATEST {
        return Err(bad_argument(format!("`version` is {version}, neither a version nor DAT_LATEST")));
    }
    Ok(ValidateOptions {
        log_only: flags & LOG_ONLY != 0,
        quick: flags & QUICK != 0,
        follow_outside: flags & FOLLOW_OUTSIDE != 0,
        at_version: version.try_into().ok(),
        ..ValidateOptions::default()
    })
}

/// The library's version, as a static string.
#[unsafe(no_mangle)]
pub extern "C" fn dat_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Builds a spec file, or a folder of specs, into the suite `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dat_build(specs: *const c_char, out: *const c_char) -> *mut CResult {
    guarded(|| {
        let specs = unsafe { path(specs, "specs") }?;
        let out = unsafe { path(out, "out") }?;
        build(&BuildOptions::new([specs], out))
    })
}

/// Builds a spec's text into the suite `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dat_build_text(
    name: *const c_char,
    yaml: *const c_char,
    out: *const c_char,
) -> *mut CResult {
    guarded(|| {
        let name = unsafe { path(name, "name") }?;
        let yaml = unsafe { string(yaml, "yaml") }?;
        let out = unsafe { path(out, "out") }?;
        let yaml = yaml.to_str().map_err(|cause| bad_argument(format!("`yaml` is not UTF-8: {cause}")))?;
        build(&BuildOptions::of_texts(vec![(name.to_owned(), yaml.to_owned())], out))
    })
}

/// Validates a table up to a version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dat_validate(table: *const c_char, version: i64, flags: u32) -> *mut CResult {
    guarded(|| {
        let options = validate_options(version, flags)?;
        let report = delta_dat::validate(unsafe { path(table, "table") }?, &options)?;
        let status = match report.verdict {
            Validity::Valid => CStatus::Ok,
            Validity::Undecided => CStatus::Undecided,
            Validity::Invalid => CStatus::Invalid,
        };
        let omitted = report.omitted.iter().map(|omitted| omitted.count).sum();
        let last_readable_version = report.impact.as_ref().and_then(|impact| impact.last_readable_version);
        let json = serde_json::to_string(&report)
            .map_err(|cause| Error::new(ErrorKind::Internal, cause.to_string()))?;
        Ok(CResult {
            omitted,
            last_readable_version,
            json: CText::new(&json),
            ..CResult::new(status, &report.diagnostics)
        })
    })
}

/// How the call came out.
#[unsafe(no_mangle)]
pub extern "C" fn dat_result_status(result: Option<&CResult>) -> CStatus {
    result.map_or(CStatus::Failed, |result| result.status)
}

/// Why the call failed, or null if it did not.
#[unsafe(no_mangle)]
pub extern "C" fn dat_result_error(result: Option<&CResult>) -> *const c_char {
    result.map_or(c"`result` is NULL".as_ptr(), |result| result.error.0)
}

/// How many diagnostics are listed.
#[unsafe(no_mangle)]
pub extern "C" fn dat_result_count(result: Option<&CResult>) -> usize {
    result.map_or(0, |result| result.diagnostics.len())
}

/// How many more infos there were.
#[unsafe(no_mangle)]
pub extern "C" fn dat_result_omitted(result: Option<&CResult>) -> u64 {
    result.map_or(0, |result| result.omitted)
}

/// The newest version of a validated table that can be read, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn dat_result_last_readable_version(result: Option<&CResult>) -> i64 {
    c_number(result.and_then(|result| result.last_readable_version))
}

/// The whole report of a validation as JSON, or null.
#[unsafe(no_mangle)]
pub extern "C" fn dat_result_json(result: Option<&CResult>) -> *const c_char {
    result.map_or(null(), |result| result.json.0)
}

/// The diagnostic at an index, or null past the last.
#[unsafe(no_mangle)]
pub extern "C" fn dat_result_diagnostic(result: Option<&CResult>, index: usize) -> Option<&CDiagnostic> {
    result?.diagnostics.get(index)
}

/// Frees a result, with its diagnostics and strings.
#[unsafe(no_mangle)]
pub extern "C" fn dat_result_free(result: Option<Box<CResult>>) {
    drop(result);
}
