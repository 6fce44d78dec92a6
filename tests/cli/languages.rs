//! Sources as people write them. Most are cut down to one habit, and print the answer to one input.

mod as_submitted;
mod c;
mod fix;
mod leetcode;
mod others;
mod several_files;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;

use crate::*;

/// A folder with one input, whose answer is `1`.
struct Desk {
    folder: TempDir,
    variables: Vec<(&'static str, String)>,
}

impl Desk {
    fn new() -> Self {
        let desk = Self { folder: tempfile::tempdir().unwrap(), variables: Vec::new() };
        desk.write("one.in", "1\n");
        desk
    }

    fn with(mut self, variable: &'static str, value: &str) -> Self {
        self.variables.push((variable, value.to_owned()));
        self
    }

    /// Returns the file's path.
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path.to_str().unwrap().to_owned()
    }

    fn script(&self, name: &str, lines: &str) -> String {
        let path = self.write(name, format!("#!/bin/sh\n{lines}\n"));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    fn stress_with(&self, options: &str, name: &str, source: impl AsRef<[u8]>) -> Outcome {
        self.write(name, source);
        let mut command = pecking_in(self.folder.path(), &format!("stress --time-limit 20 {options}"));
        finish(command.arg(name).envs(self.variables.iter().cloned()))
    }

    fn stress(&self, name: &str, source: impl AsRef<[u8]>) -> Outcome {
        self.stress_with("random-tournament --input one.in", name, source)
    }
}

impl Outcome {
    /// Asserts the status and that each of `parts` is said, wherever the lines break.
    #[track_caller]
    fn says(self, status: i32, parts: &[&str]) -> Self {
        let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { status: self.status, out: flat(&self.out), err: flat(&self.err) }.ends(status, parts)
    }

    #[track_caller]
    fn lacks(self, part: &str) -> Self {
        assert!(!self.out.contains(part) && !self.err.contains(part), "`{part}` in {self:#?}");
        self
    }
}

#[test]
fn a_file_of_no_known_language_is_refused_with_what_to_do() {
    Desk::new().stress("a.rb", "puts 1").says(2, &["Pascal, Go or JavaScript", "after `--`"]);
    Desk::new().stress("a.cpp", " ".repeat(9 << 20)).says(2, &["larger than any judge takes"]);
}

#[test]
fn a_missing_compiler_is_named() {
    Desk::new()
        .with("CXX", "no-such-compiler -x")
        .stress("a.cpp", "")
        .says(2, &["cannot start `no-such-compiler`"]);
    Desk::new().with("CC", "false").stress("a.c", "").says(2, &["gave no reason"]).lacks("does not compile");
    Desk::new().with("PATH", "/nowhere").stress("a.c", "").says(2, &["`cc`, `gcc` or `clang`"]);
}

#[test]
fn a_full_disk_is_no_fault_of_the_source() {
    let desk = Desk::new();
    let full =
        desk.script("full", "echo 'a.c:1:1: fatal error: closing a.s: No space left on device'; exit 1");
    let broken = desk.script("broken", "echo 'a.c:1:1: error: odd'; exit 1");
    let desk = desk.with("CC", &full).with("CXX", &full);
    desk.stress("a.c", "").says(2, &["cannot write its files: no space left"]).lacks("does not compile");
    desk.stress("a.c", "#error No space left on device").says(2, &["does not compile"]);
    // Here the disk is full only when the source is tried as C++.
    desk.with("CC", &broken).stress("a.c", "").says(2, &["no space left"]).lacks("does not compile");
}
