//! `grade` on a small class that writes Rust.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::*;

const RIGHT: &str = include_str!("../../examples/musket.rs");

/// The right solution, which does something else first.
fn after(first: &str) -> String {
    RIGHT.replacen("fn main(", "fn solve(", 1) + &format!("fn main() {{ {first}; let _ = solve(); }}")
}

/// With two tests: the sample, and three people.
fn class(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    let tests = [("tests/1.in", MUSKET), ("tests/2.in", "1\n3\n111\n011\n001\n")];
    for (name, text) in files.iter().chain(&tests) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    folder
}

fn grade(folder: &TempDir, options: &str) -> Outcome {
    finish(&mut pecking_in(folder.path(), &format!("grade musket {options}")))
}

fn rows(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn no_submission_spoils_the_rest() {
    let folder = class(&[
        ("class/=broken.rs", "fn main() { oops }"),
        ("class/deep/er/张三.rs", RIGHT),
        ("class/flood.rs", r#"fn main() { loop { println!("{:9999}", 1) } }"#),
        ("class/hang.rs", "fn main() { loop { std::thread::park() } }"),
        ("class/hog.rs", "fn main() { loop { std::mem::forget(std::hint::black_box(vec![1u8; 1 << 20])) } }"),
        ("class/notes.txt", ""),
        ("class/._hog.rs", "\0"),
    ]);
    let options = "grade musket ../class/hog.rs ../class --input ../tests --time-limit 0.3 --memory-limit 32 --json --csv ../marks.csv";
    let outcome =
        finish(&mut pecking_in(&folder.path().join("class"), options)).ends(0, &["Passed over 2 files"]);
    let rows = rows(&outcome.out);
    let scores: Vec<_> =
        rows.iter().map(|row| json!([row["verdict"], row["passed"], row["tests"]])).collect();
    assert_eq!(
        json!(scores),
        json!([["CE", 0, 2], ["AC", 2, 2], ["OLE", 0, 2], ["TLE", 0, 2], ["MLE", 0, 2]])
    );
    assert!(rows[0]["reason"].as_str().unwrap().contains("oops") && rows[0]["seconds"].is_null());
    assert!(rows[1]["reason"].is_null() && rows[1]["megabytes"].as_f64() > Some(0.0));
    assert!(!folder.path().join("class/test").exists());

    let sheet = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    assert!(sheet.starts_with("\u{feff}file,verdict,passed,tests,seconds,megabytes,mistake,reason\r\n"));
    assert!(sheet.contains("张三.rs,AC,2,2,") && sheet.lines().count() == 6, "{sheet}");
}

#[test]
fn mistakes_are_counted_and_the_smallest_failures_saved() {
    let chatty = after(r#"println!("hello")"#);
    let folder = class(&[("class/ann/a.rs", &chatty), ("class/bob/a.rs", &chatty)]);
    grade(&folder, "class --save found").ends(0, &["Graded 2 sources: 2 WA.", "   2  extra-output\n"]);
    for name in ["ann", "bob"] {
        let smallest = fs::read_to_string(folder.path().join(format!("found/{name}-a.rs-001.in")));
        assert_eq!(smallest.unwrap(), "1\n3\n111\n011\n001\n");
    }
}

#[test]
fn a_name_does_not_become_a_formula_and_nothing_is_lost_to_a_slip() {
    let folder = class(&[("=1+1.rs", "oops"), ("marks.csv", "old")]);
    grade(&folder, "missing --csv marks.csv").ends(2, &["cannot read missing"]);
    grade(&folder, "tests").ends(2, &["found no source", "2 files"]);
    grade(&folder, ". --csv =1+1.rs").ends(2, &["would write over a source"]);
    grade(&folder, ". --csv missing/marks.csv").ends(2, &["cannot write missing"]);
    assert_eq!(fs::read_to_string(folder.path().join("marks.csv")).unwrap(), "old");
    grade(&folder, "=1+1.rs --input tests --csv marks.csv").ends(0, &["1 CE"]);
    assert!(fs::read_to_string(folder.path().join("marks.csv")).unwrap().contains("\n'=1+1.rs,CE,0,2,,,,"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_rows_so_far() {
    let waits = r#"fn main() { std::fs::write(std::env::var("STARTED").unwrap(), "").unwrap(); loop { std::thread::park() } }"#;
    let folder = class(&[("a.rs", "oops"), ("b.rs", waits), ("c.rs", "oops")]);
    let (started, options) =
        (folder.path().join("started"), "grade musket . --jobs 1 --time-limit 60 --json --csv marks.csv");
    let mut child = pecking_in(folder.path(), options)
        .env("STARTED", &started)
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    while !started.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    finish(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).ok();
    let output = child.wait_with_output().unwrap();
    let files: Vec<_> =
        rows(&String::from_utf8_lossy(&output.stdout)).iter().map(|row| row["file"].clone()).collect();
    assert_eq!((output.status.code(), files), (Some(130), vec![json!("./a.rs")]));
    assert_eq!(fs::read_to_string(folder.path().join("marks.csv")).unwrap().lines().count(), 2);
}
