//! `grade` on a small class that writes Rust.

#[cfg(target_os = "linux")]
mod languages;
#[cfg(target_os = "linux")]
mod sandbox;
mod upload;

use std::fs;
use std::io::Write;
use std::sync::LazyLock;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::*;

const RIGHT: &str = include_str!("../../examples/musket.rs");

/// The option that this system needs, if it has no sandbox. CI must have one.
static UNCONFINED: LazyLock<&str> = LazyLock::new(|| {
    let refusal = finish(&mut pecking_in(Path::new(ROOT), "grade musket missing")).ends(2, &[]);
    if !refusal.err.contains("--no-sandbox") {
        return "";
    }
    assert!(std::env::var_os("CI").is_none() || cfg!(not(target_os = "linux")), "{}", refusal.err);
    std::io::stderr().write_all(b"the tests of the sandbox are skipped: this system has none\n").unwrap();
    "--no-sandbox"
});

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
    finish(&mut pecking_in(folder.path(), &format!("grade musket {options} {}", *UNCONFINED)))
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
    let options =
        "class/hog.rs class --input tests --time-limit 0.3 --memory-limit 32 --json --csv marks.csv";
    let outcome = grade(&folder, options).ends(0, &["notes.txt: not a source", "2 files with 2 cases"]);
    assert!(!outcome.err.contains("._hog"));
    let rows = rows(&outcome.out);
    let scores: Vec<_> =
        rows.iter().map(|row| json!([row["verdict"], row["passed"], row["tests"]])).collect();
    assert_eq!(
        json!(scores),
        json!([["CE", 0, 2], ["AC", 2, 2], ["OLE", 0, 2], ["TLE", 0, 2], ["MLE", 0, 2]])
    );
    assert!(rows[0]["reason"].as_str().unwrap().contains("oops") && rows[0]["seconds"].is_null());
    assert!(rows[1]["reason"].is_null() && rows[1]["megabytes"].as_f64() > Some(0.0));
    assert!(!folder.path().join("test").exists());

    let sheet = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    let header = "\u{feff}file,verdict,passed,tests,seconds,megabytes,mistake,reason,student,id,warnings,fix_lines\r\n";
    assert!(sheet.starts_with(header));
    assert!(sheet.contains("张三.rs,AC,2,2,") && sheet.lines().count() == 6, "{sheet}");
}

#[test]
fn mistakes_are_counted_and_the_smallest_failures_saved() {
    let chatty = after(r#"println!("hello")"#);
    let folder = class(&[("class/ann/a.rs", &chatty), ("class/bob/a.rs", &chatty)]);
    grade(&folder, "class --save found")
        .ends(0, &["Graded 2 sources: 2 WA.", "   2  extra-output  The program "]);
    for name in ["ann", "bob"] {
        let smallest = fs::read_to_string(folder.path().join(format!("found/{name}-a.rs-001.in")));
        assert_eq!(smallest.unwrap(), "1\n3\n111\n011\n001\n");
    }
}

#[test]
fn each_student_of_a_download_gets_a_row_and_feedback() {
    let (folder, chatty) = (class(&[]), after(r#"println!("hello")"#));
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("class.zip")).unwrap());
    for (name, text) in [
        ("Ann_1_assignsubmission_file/a.rs.txt", RIGHT),
        ("Ann_1_assignsubmission_file/b.rs", "oops"),
        ("Ann_2_assignsubmission_file/a.rs", &chatty),
        ("=Bo_3_assignsubmission_file/a.rs", "fn main() { oops }"),
        ("Cy_4_assignsubmission_file/essay.docx", ""),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let summary = "Graded 4 students: 1 AC, 1 CE, 1 WA and 1 with no source.";
    grade(&folder, "class.zip --students --input tests --csv marks.csv --feedback notes")
        .ends(0, &[summary, "   1  CE  ", "   1  extra-output  ", "Wrote 4 feedback files"]);

    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let sheet = read("marks.csv");
    assert!(
        sheet.contains(",'=Bo,3,,\r\n") && sheet.contains(",,,2,,,,\"No source, only essay.docx.\",Cy,4,"),
        "{sheet}"
    );
    for (student, parts) in [
        ("Ann-1", ["a.rs.txt (the best of your 2 sources)", "2 of 2 tests passed"]),
        ("Ann-2", ["Wrong answer (WA)", "extra-output"]),
        ("=Bo-3", ["Compile error (CE)", " a.rs:1:13"]),
        ("Cy-4", ["Not graded", "essay.docx"]),
    ] {
        let text = read(&format!("notes/{student}-feedback.txt"));
        assert!(parts.iter().all(|part| text.contains(part)) && !text.contains("pecking-"), "{text}");
    }
}

#[test]
fn the_reason_and_the_feedback_tell_of_the_same_input() {
    let folder = class(&[("a.rs", &after(r#"println!("0")"#))]);
    let row = grade(&folder, "a.rs --input tests --json --feedback notes").json();
    let (test, reason) = row["reason"].as_str().unwrap().split_once(": ").unwrap();
    assert!(test.ends_with("1.in, and a smaller input"), "{test}");
    let text = fs::read_to_string(folder.path().join("notes/a.rs-feedback.txt")).unwrap().replace('\n', " ");
    assert!(text.contains("1.in. It also fails the smaller input below.") && text.contains(reason), "{text}");
    assert!(!text.contains("pecking"), "{text}");
}

#[test]
fn a_fault_of_the_machine_is_no_students_and_the_rest_are_graded() {
    let folder = class(&[("class/a.c", "int main() {}"), ("class/b.rs", "oops")]);
    let missing = folder.path().join("missing");
    for (variable, verdicts) in [("CC", json!([null, "CE"])), ("TMPDIR", json!([null, null]))] {
        let mut command =
            pecking_in(folder.path(), &format!("grade musket class --input tests --json {}", *UNCONFINED));
        if cfg!(unix) || variable == "CC" {
            let outcome = finish(command.env(variable, &missing)).ends(2, &["a fault of this machine"]);
            assert_eq!(
                Value::from_iter(rows(&outcome.out).iter().map(|row| row["verdict"].clone())),
                verdicts
            );
        }
    }
}

#[test]
fn a_name_does_not_become_a_formula_and_nothing_is_lost_to_a_slip() {
    let folder = class(&[("=1+1.rs", "oops"), ("marks.csv", "old")]);
    grade(&folder, "missing --csv marks.csv").ends(2, &["cannot read missing"]);
    grade(&folder, "tests").ends(2, &["found no source", "2 files"]);
    grade(&folder, ". --csv =1+1.rs").ends(2, &["would write over a source"]);
    grade(&folder, ". --input tests --csv tests/../tests/1.in").ends(2, &["would write over a test"]);
    grade(&folder, ". --feedback .").ends(2, &["a folder of its own"]);
    for option in ["--save", "--feedback"] {
        let outcome = grade(&folder, &format!(". --csv marks.csv {option} marks.csv/found"));
        assert_eq!(outcome.ends(2, &["cannot write in the folder marks.csv"]).out, "");
    }
    grade(&folder, ". --csv missing/marks.csv").ends(2, &["cannot write missing"]);
    assert_eq!(fs::read_to_string(folder.path().join("marks.csv")).unwrap(), "old");
    grade(&folder, "=1+1.rs --input tests --csv marks.csv").ends(0, &["1 CE"]);
    assert!(fs::read_to_string(folder.path().join("marks.csv")).unwrap().contains("\n'=1+1.rs,CE,0,2,,,,"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_the_rows_so_far_and_they_replace_no_sheet() {
    let waits = r#"fn main() { std::fs::write(std::env::var("STARTED").unwrap(), "").unwrap(); loop { std::thread::park() } }"#;
    let folder = class(&[("a.rs", "oops"), ("b.rs", waits), ("c.rs", "oops"), ("old.csv", "old")]);
    for (sheet, lines) in [("new.csv", 2), ("old.csv", 1)] {
        let options = format!(
            "grade musket . --input tests --jobs 1 --time-limit 60 --json --no-sandbox --csv {sheet}"
        );
        let started = folder.path().join(sheet).with_extension("started");
        let mut command = pecking_in(folder.path(), &options);
        let mut child = command
            .env("STARTED", &started)
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        while !started.exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        finish(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).ok();
        let output = child.wait_with_output().unwrap();
        let files = Vec::from_iter(
            rows(&String::from_utf8_lossy(&output.stdout)).iter().map(|row| row["file"].clone()),
        );
        assert_eq!((output.status.code(), files), (Some(130), vec![json!("./a.rs")]));
        assert_eq!(fs::read_to_string(folder.path().join(sheet)).unwrap().lines().count(), lines);
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_sheet_whole() {
    let folder = class(&[("class/a.docx", ""), ("marks.csv", "old")]);
    let script = format!(
        r#"ulimit -f 0; exec "$0" grade musket class --students --input tests --csv marks.csv {}"#,
        *UNCONFINED
    );
    finish(Command::new("sh").args(["-c", &script, PECKING]).current_dir(folder.path()))
        .ends(2, &["cannot write marks.csv", "1 with no source"]);
    assert_eq!(fs::read_to_string(folder.path().join("marks.csv")).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_second_run_keeps_what_it_replaces_and_a_fault_of_the_machine_replaces_nothing() {
    let folder = class(&[("ann.rs", "oops"), ("bob.docx", ""), ("cy.docx", "")]);
    let (path, options) = (folder.path(), ". --students --input tests --csv marks.csv --feedback notes");
    let read = |name: &str| fs::read_to_string(path.join(name)).unwrap();
    grade(&folder, options).ends(0, &["Wrote 3 feedback files in notes.\n"]);
    fs::write(path.join("marks.csv"), "two more marks").unwrap();
    fs::write(path.join("notes/ann-feedback.txt"), "see me").unwrap();
    fs::remove_file(path.join("bob.docx")).unwrap();

    let mut faulty = pecking_in(path, &format!("grade musket {options} {}", *UNCONFINED));
    finish(faulty.env("PATH", "")).ends(2, &["marks.csv was left as it was", "older ones were left"]);
    assert_eq!([read("marks.csv"), read("notes/ann-feedback.txt")], ["two more marks", "see me"]);
    assert!(path.join("notes/bob-feedback.txt").exists());

    grade(&folder, options).ends(0, &["is now marks.old-1.csv", "Moved 2 older ones to notes.old-1"]);
    assert_eq!([read("marks.old-1.csv"), read("notes.old-1/ann-feedback.txt")], ["two more marks", "see me"]);
    assert!(
        read("notes.old-1/bob-feedback.txt").contains("bob") && !path.join("notes/bob-feedback.txt").exists()
    );
    let again = grade(&folder, options).ends(0, &["Graded 2 students"]);
    assert!(!again.out.contains("old-2"), "{}", again.out);
}
