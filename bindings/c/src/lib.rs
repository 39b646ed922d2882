//! The functions of `dat.h`, which documents them and states what their callers must ensure.

#![expect(clippy::missing_safety_doc, reason = "dat.h is the documentation")]

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::ptr::null;

use delta_dat::{BuildOptions, Diagnostic, Error, ErrorKind, Result, Severity, ValidateOptions, Validity};

const LOG_ONLY: u32 = 1;
const FOLLOW_OUTSIDE: u32 = 2;
const LATEST: i64 = -1;

#[repr(C)]
#[derive(Clone, Copy)]
pub enum Status {
    Ok = 0,
    Invalid = 1,
    Failed = 2,
    Undecided = 3,
}

#[repr(C)]
enum CSeverity {
    Info = 0,
    Warning = 1,
    Error = 2,
}

#[repr(C)]
pub struct CDiagnostic {
    severity: CSeverity,
    code: u32,
    message: Text,
    file: Text,
    line: i64,
    column: i64,
    row: i64,
    field: Text,
    help: Text,
    text: Text,
}

/// A string that C reads and this side owns, or null.
#[repr(transparent)]
struct Text(*const c_char);

impl Text {
    /// A table's own text may hold NUL, which would cut it short.
    fn of(text: Option<&str>) -> Self {
        let terminated = text.and_then(|text| CString::new(text.replace('\0', "\u{fffd}")).ok());
        Self(terminated.map_or(null(), |text| text.into_raw().cast_const()))
    }
}

impl Drop for Text {
    fn drop(&mut self) {
        if !self.0.is_null() {
            // SAFETY: it came from `into_raw`, and nothing else frees it.
            drop(unsafe { CString::from_raw(self.0.cast_mut()) });
        }
    }
}

impl From<&Diagnostic> for CDiagnostic {
    fn from(diagnostic: &Diagnostic) -> Self {
        let number = |number: Option<u64>| number.and_then(|number| number.try_into().ok()).unwrap_or(-1);
        let location = &diagnostic.location;
        Self {
            severity: match diagnostic.severity {
                Severity::Info => CSeverity::Info,
                Severity::Warning => CSeverity::Warning,
                Severity::Error => CSeverity::Error,
            },
            code: diagnostic.code.number.into(),
            message: Text::of(Some(&diagnostic.message)),
            file: Text::of(Some(&location.file)),
            line: number(location.line),
            column: number(location.column),
            row: number(location.row),
            field: Text::of(location.field.as_deref()),
            help: Text::of(diagnostic.help.as_deref()),
            text: Text::of(Some(&diagnostic.to_string())),
        }
    }
}

pub struct CResult {
    status: Status,
    error: Text,
    diagnostics: Vec<CDiagnostic>,
    omitted: u64,
}

impl CResult {
    fn new(status: Status, diagnostics: &[Diagnostic]) -> Self {
        Self {
            status,
            error: Text::of(None),
            diagnostics: diagnostics.iter().map(Into::into).collect(),
            omitted: 0,
        }
    }

    fn failed(cause: &str, diagnostics: &[Diagnostic]) -> Self {
        Self { error: Text::of(Some(cause)), ..Self::new(Status::Failed, diagnostics) }
    }
}

fn guarded(work: impl FnOnce() -> Result<CResult>) -> *mut CResult {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error(format!("a bug in dat: {}", message.unwrap_or("it panicked"))))
    });
    Box::into_raw(Box::new(outcome.unwrap_or_else(|error| CResult::failed(&error.to_string(), &[]))))
}

unsafe fn string<'a>(pointer: *const c_char, name: &str) -> Result<&'a CStr> {
    if pointer.is_null() {
        return Err(Error(format!("`{name}` is NULL")));
    }
    Ok(unsafe { CStr::from_ptr(pointer) })
}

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
    let causes: Vec<String> = summary.errors.iter().map(Error::to_string).collect();
    Ok(match (&causes[..], &summary.diagnostics[..]) {
        ([], []) => CResult::new(Status::Ok, &[]),
        ([], mistakes) => CResult::new(Status::Invalid, mistakes),
        (causes, mistakes) => CResult::failed(&causes.join("\n"), mistakes),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dat_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dat_build(specs: *const c_char, out: *const c_char) -> *mut CResult {
    guarded(|| {
        let (specs, out) = unsafe { (path(specs, "specs")?, path(out, "out")?) };
        build(&BuildOptions::new([specs], out))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dat_build_text(
    name: *const c_char,
    yaml: *const c_char,
    out: *const c_char,
) -> *mut CResult {
    guarded(|| {
        let (name, yaml, out) = unsafe { (path(name, "name")?, string(yaml, "yaml")?, path(out, "out")?) };
        let yaml = yaml.to_str().map_err(|cause| Error(format!("`yaml` is not UTF-8: {cause}")))?;
        build(&BuildOptions::of_texts(vec![(name.to_owned(), yaml.to_owned())], out))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dat_validate(table: *const c_char, version: i64, flags: u32) -> *mut CResult {
    guarded(|| {
        if flags & !(LOG_ONLY | FOLLOW_OUTSIDE) != 0 {
            return Err(Error(format!("`flags` has unknown bits: {flags:#x}")));
        }
        if version < LATEST {
            return Err(Error(format!("`version` is {version}, neither a version nor DAT_LATEST")));
        }
        let options = ValidateOptions {
            log_only: flags & LOG_ONLY != 0,
            follow_outside: flags & FOLLOW_OUTSIDE != 0,
            at_version: version.try_into().ok(),
            ..ValidateOptions::default()
        };
        let report = delta_dat::validate(unsafe { path(table, "table") }?, &options)?;
        let status = match report.verdict {
            Validity::Valid => Status::Ok,
            Validity::Undecided => Status::Undecided,
            Validity::Invalid => Status::Invalid,
        };
        let omitted = report.omitted.iter().map(|omitted| omitted.count).sum();
        Ok(CResult { omitted, ..CResult::new(status, &report.diagnostics) })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dat_result_status(result: Option<&CResult>) -> Status {
    result.map_or(Status::Failed, |result| result.status)
}

#[unsafe(no_mangle)]
pub extern "C" fn dat_result_error(result: Option<&CResult>) -> *const c_char {
    result.map_or(c"`result` is NULL".as_ptr(), |result| result.error.0)
}

#[unsafe(no_mangle)]
pub extern "C" fn dat_result_count(result: Option<&CResult>) -> usize {
    result.map_or(0, |result| result.diagnostics.len())
}

#[unsafe(no_mangle)]
pub extern "C" fn dat_result_omitted(result: Option<&CResult>) -> u64 {
    result.map_or(0, |result| result.omitted)
}

#[unsafe(no_mangle)]
pub extern "C" fn dat_result_diagnostic(result: Option<&CResult>, index: usize) -> Option<&CDiagnostic> {
    result?.diagnostics.get(index)
}

#[unsafe(no_mangle)]
pub extern "C" fn dat_result_free(result: Option<Box<CResult>>) {
    drop(result);
}
