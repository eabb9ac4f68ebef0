//! The real `falcon` program.

mod levels;
mod runs;
mod tombs;

use std::{path::Path, process::Command};

/// The exit status, and all that was printed.
fn falcon(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_falcon"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}
