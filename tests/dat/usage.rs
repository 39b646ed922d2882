//! What the command says when it is given nothing, or the wrong thing.

use assert_cmd::cargo::cargo_bin_cmd;

#[test]
fn a_bare_dat_prints_usage() {
    let output = cargo_bin_cmd!("dat").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Usage: dat"));
}
