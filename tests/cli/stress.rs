//! `stress` against the mistakes of tests/programs/planted.rs.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::*;

pub fn planted() -> &'static Path {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let [draft, program] = [format!("planted-{}", std::process::id()), "planted".into()]
            .map(|name| folder.join(name + std::env::consts::EXE_SUFFIX));
        let mut rustc = Command::new("rustc");
        rustc.args(["-O", "--edition=2024", "tests/programs/planted.rs", "-o"]).arg(&draft).current_dir(ROOT);
        finish(rustc.env("PECKING", PECKING)).ok();
        fs::rename(draft, &program).unwrap();
        program
    });
    &BUILT
}

/// `options` start with the problem. The budget is ample, since most of these end at a failure.
fn stress_in(folder: &TempDir, options: &str, mistake: &str) -> Outcome {
    let budget = if options.contains("--budget") { "" } else { "--budget 60" };
    let mut command = pecking_in(folder.path(), &format!("stress {options} {budget} --seed 1 --"));
    finish(command.arg(planted()).args([options.split(' ').next().unwrap(), mistake]))
}

fn stress(options: &str, mistake: &str) -> Outcome {
    stress_in(&tempdir().unwrap(), options, mistake)
}

#[test]
fn wrong_answers_are_shrunk_and_explained() {
    for (problem, mistake, parts) in [
        ("musket", "reachability", ["1 case of size 4:", ", the others stand in the row"]),
        ("musket", "stale", ["2 cases of size 3:", "The first wrong answer is in case 2"]),
        ("musket-poi", "drop-last", ["1 case of size 3:", "You left out 1, who wins by these duels"]),
        ("musket-poi", "reverse", ["1 case of size 3:", "in increasing order"]),
        ("musket-poi", "shout", ["Line 1 of your output is `1!\\u{1b}[2J`, but should be `1`", "size 3"]),
        (
            "musket",
            "blank-lines",
            ["Only the spaces or line breaks differ", "Line 2 of your output is empty"],
        ),
        ("random-tournament", "add-one", ["1 case of size 1:", "You said 2, but 1 person can win"]),
        ("window-pains", "pairs-only", ["1 case of size 4:", "You said CLEAN, but "]),
        ("desktop", "pairs-only", ["You said CLEAN, but ", " is above "]),
        (
            "desktop",
            "deny",
            [
                "1 case of size 1:",
                "You said BROKEN, but this order, from bottom to top, gives the screen: 1.",
            ],
        ),
        ("strange-printer", "pairs-only", ["You said true, but ", " is above "]),
        ("frame-up", "drop-last", ["1 case of size 3:", "You left out A, which gives the picture"]),
        ("frame-stacking", "top-first", ["1 case of size 4:", "You listed "]),
        ("modern-art", "add-one", ["1 case of size 1:", "You said 2, but 1 colour can have been first"]),
        ("modern-art-bronze", "all-visible", ["1 case of size 2:", " cannot have been first: "]),
    ] {
        stress(problem, mistake)
            .ends(1, &parts)
            .ends(1, &["Wrong answer", &format!("run: pecking stress {problem} ")]);
    }
}

#[test]
fn other_verdicts_are_told_apart() {
    for (options, mistake, verdict, size) in [
        ("musket", "crash", "RE", 65),
        ("musket --min-size 150 --size 200", "crash", "RE", 150),
        ("musket", "flood", "OLE", 10),
        ("musket --files m", "flood", "OLE", 10),
        ("musket --memory-limit 64", "runaway", "MLE", 3),
    ] {
        let report = stress(&format!("{options} --json"), mistake).ends(1, &[]).json();
        assert_eq!(report["verdict"], verdict);
        assert!(report["input"].as_str().unwrap().starts_with(&format!("1\n{size}\n")), "{report}");
        assert!(report["actual"].as_str().unwrap().len() <= 4096);
    }
    stress("musket", "crash").ends(1, &["Runtime error", "Its error output", "too many people"]);
}

#[test]
fn right_programs_pass_and_the_coverage_is_stated() {
    for problem in PROBLEMS {
        let mut command =
            pecking_in(Path::new("."), &format!("stress {problem} --budget 0.1 --time-limit 30 --json --"));
        let report = finish(command.args([PECKING, "solve", problem])).ends(0, &[]).json();
        assert_eq!((&report["verdict"], &report["warnings"]), (&json!("AC"), &json!([])), "{problem}");
    }
    stress("musket --size 4 --budget 0.01", "chatty").ends(0, &["72 tournaments of 3 to 4 people"]);
    stress("musket-poi --budget 0.1", "crlf")
        .ends(0, &[" of the 33,864 tournaments", "raise --budget", "a space at the end"]);
    stress("frame-up --files frameup.in,frameup.out --budget 0.1", "none").ends(0, &["Passed"]);
}

#[test]
fn the_memory_measured_is_the_programs_alone() {
    let megabytes = |outcome: Outcome| outcome.ends(0, &[]).json()["megabytes"].as_f64().unwrap();
    let hungry = stress("window-pains --budget 0.01 --json", "hungry").ends(0, &["the judge allows 64 MB"]);
    assert!((100.0..115.0).contains(&megabytes(hungry)));
    // Here pecking itself holds several pictures of a million cells.
    #[cfg(unix)]
    {
        let folder = tempdir().unwrap();
        let row = "1 ".repeat(999) + "1\n";
        fs::write(folder.path().join("large.in"), format!("1000\n{}", row.repeat(1000))).unwrap();
        let mut small = pecking_in(folder.path(), "stress modern-art --input large.in --json -- echo 999999");
        assert!((0.1..10.0).contains(&megabytes(finish(&mut small))));
    }
}

#[test]
fn white_space_counts_as_compare_says() {
    stress("musket", "blank-lines").ends(1, &["add `--compare tokens`"]);
    stress("musket --compare tokens --budget 0.01", "blank-lines").ends(0, &["Passed"]);
    stress("musket --compare tokens", "drop-last").ends(1, &["You left out", "--compare tokens --"]);
    stress("musket --compare exact", "crlf")
        .ends(1, &["Line 1 of your output is `1 ", "add `--compare lines`"]);
}

#[test]
fn the_json_holds_what_is_saved() {
    let folder = tempdir().unwrap();
    let report = stress_in(&folder, "musket --json", "reachability").ends(1, &[]).json();
    let saved = folder.path().join(report["saved"].as_str().unwrap());
    assert_eq!(report["input"], fs::read_to_string(&saved).unwrap());
    assert_eq!(report["expected"], fs::read_to_string(saved.with_extension("out")).unwrap());
    assert_eq!([&report["mistake"], &report["stderr"]], ["reachability", ""]);
}

#[test]
fn suites_catch_the_mistakes_and_pass_a_right_program() {
    for (problem, mistakes) in [("musket", &["reachability", "stale"][..]), ("window-pains", &["pairs-only"])]
    {
        let folder = tempdir().unwrap();
        finish(&mut pecking_in(folder.path(), &format!("suite {problem} suite"))).ok();
        let options = format!("{problem} --input suite");
        stress_in(&folder, &options, "none")
            .ends(0, &["of your own", "Only the inputs of --input were tried"]);
        mistakes.iter().for_each(|mistake| {
            _ = stress_in(&folder, &options, mistake).ends(1, &["Wrong answer", "found with suite"])
        });
    }
}

#[test]
fn a_failure_is_saved_once_and_never_over_a_file() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("a;b")).unwrap();
    fs::write(folder.path().join("a;b/musket-001.out"), "mine").unwrap();
    stress_in(&folder, "musket --save a;b", "drop-last").ends(1, &["musket-002.in", "--save 'a;b'"]);
    stress_in(&folder, "musket --save a;b --input a;b", "drop-last").ends(1, &["musket-002.in"]);
    assert_eq!(fs::read_to_string(folder.path().join("a;b/musket-001.out")).unwrap(), "mine");
    stress_in(&folder, "musket --save a;b/musket-001.out", "drop-last")
        .ends(1, &["cannot save", "Wrong answer"]);
}

#[test]
fn the_same_command_tries_the_saved_failures_and_then_searches() {
    let folder = tempdir().unwrap();
    let stress = |options: &str, mistake| stress_in(&folder, options, mistake);
    assert!(
        !stress("musket --min-size 37 --size 37", "drop-last")
            .ends(1, &["musket-001.in"])
            .out
            .contains("--input")
    );
    stress("musket", "drop-last").ends(1, &["musket-001.in, which an earlier run saved"]);
    stress("musket", "reachability").ends(1, &["(reachability)"]);
    for other in ["window-pains", "musket-poi"] {
        stress(other, "drop-last").ends(1, &[&format!("{other}-001.in")]);
    }
    let saved = stress("musket --input test --json", "none").ends(0, &[]).json()["cases"].as_u64().unwrap();
    fs::write(folder.path().join("test/musket-999.in"), "edited").unwrap();
    stress("musket --budget 0.01", "none")
        .ends(0, &[&format!("{saved} cases saved"), "musket-999.in was skipped"]);
    stress("musket --budget 0.01 --min-size 30", "none").ends(0, &["1 case saved"]);
    stress("frame-up --input test", "none").ends(2, &["holds no *.in file for frame-up"]);
}

#[test]
fn a_failure_that_the_search_would_skip_is_tried_again_with_input() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("two.in"), "1\n2\n11\n01\n").unwrap();
    stress_in(&folder, "musket --input two.in", "drop-last").ends(1, &["--input test"]);
}

#[test]
fn fickleness_is_pointed_out() {
    stress("musket", "once").ends(1, &["does not repeat"]);
}

#[cfg(unix)]
#[test]
fn files_are_advised_only_where_they_help() {
    let folder = tempdir().unwrap();
    let stress =
        |script: &str| finish(pecking_in(folder.path(), "stress frame-up -- sh -c").args([script, PECKING]));
    stress(r#"test -f frameup.in && "$0" solve frame-up frameup.in > frameup.out"#)
        .ends(1, &["add `--files frameup`"]);
    assert!(!stress("true").ends(1, &["Wrong answer"]).out.contains("--files"));
}

/// The source takes its two names from the environment, so that one text serves.
#[test]
fn a_source_needs_no_flag_for_the_judges_files_or_the_usual_ones() {
    let folder = tempdir().unwrap();
    let source = r#"use std::{env::var, fs};
        fn main() {
            println!("debug");
            let side = fs::read(var("IN").unwrap()).unwrap()[0];
            fs::write(var("OUT").unwrap(), [side]).unwrap();
        }"#;
    fs::write(folder.path().join("a.rs"), source).unwrap();
    fs::write(folder.path().join("one.in"), "2\n12\n12\n").unwrap();
    let elsewhere = json!(["The answers were in output.txt, but the judge reads art.out."]);
    for (input, output, warnings) in
        [("art.in", "art.out", json!([])), ("input.txt", "output.txt", elsewhere)]
    {
        let mut command = pecking_in(folder.path(), "stress modern-art-bronze --input one.in --json a.rs");
        let report = finish(command.env("IN", input).env("OUT", output)).ends(0, &[]).json();
        assert_eq!(report["warnings"], warnings);
    }
}

#[test]
#[ignore = "needs cc"]
fn a_file_that_is_never_flushed_is_pointed_out() {
    let folder = tempdir().unwrap();
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main() { fputs(\"1\", fopen(\"art.out\", \"w\")); _Exit(0); }";
    fs::write(folder.path().join("a.c"), source).unwrap();
    finish(&mut pecking_in(folder.path(), "stress modern-art-bronze a.c"))
        .ends(1, &["opened art.out and left it empty."]);
}

#[test]
#[ignore = "needs cc"]
fn an_authors_own_file_is_pointed_out_with_its_line() {
    let folder = tempdir().unwrap();
    let source = "#include <stdio.h>\nint main() { int n = 0;\nfreopen(\"mine.txt\", \"r\", stdin);\nscanf(\"%d\", &n); printf(\"%d\", n); }";
    fs::write(folder.path().join("a.c"), source).unwrap();
    finish(&mut pecking_in(folder.path(), "stress random-tournament a.c"))
        .ends(1, &["Line 3 opens `mine.txt`", "(own-file):", "Remove the line", "--files mine.txt,-"]);
    let usaco =
        finish(&mut pecking_in(folder.path(), "stress modern-art-bronze a.c")).ends(1, &["(own-file):"]);
    assert!(usaco.out.replace('\n', " ").contains("Open the judge's files"), "{}", usaco.out);
}

#[test]
#[ignore = "needs cc with the sanitizers"]
fn a_pass_shows_what_the_sanitizers_find_at_the_largest_size() {
    let folder = tempdir().unwrap();
    let source = "#include <stdio.h>\nchar row[ROOM];\nint main() { int n; scanf(\"%d\", &n);\nwhile (n--) scanf(\"%s\", row);\nputs(\"1\\n1\"); }";
    fs::write(folder.path().join("a.c"), source).unwrap();
    let ladder = pecking("gen musket-poi --seed 1 --shape ladder --size 100", "").ok();
    fs::write(folder.path().join("ladder.in"), ladder).unwrap();
    for (options, room, diagnostic) in [
        ("", 100, json!("line 4: global-buffer-overflow")),
        ("", 101, json!(null)),
        ("--sanitize", 101, json!(null)),
    ] {
        let mut command = pecking_in(
            folder.path(),
            &format!("stress musket-poi --input ladder.in --memory-limit 8 {options} --json a.c"),
        );
        let report = finish(command.env("CFLAGS", format!("-DROOM={room}"))).ends(0, &[]).json();
        assert_eq!((&report["sanitizer"], report["seconds"].is_null()), (&diagnostic, !options.is_empty()));
    }
}

#[test]
fn a_rust_source_is_built_and_runs_in_a_scratch_folder() {
    let folder = tempdir().unwrap();
    let source = folder.path().join("my solution.rs");
    fs::write(&source, r#"fn main() { std::fs::File::create_new("litter").unwrap(); println!("0"); }"#)
        .unwrap();
    finish(pecking_in(folder.path(), "stress musket").arg(&source))
        .ends(1, &["built with: rustc -O", "1 case of size 3", "You left out 1"]);
    assert!(!folder.path().join("litter").exists());
    fs::write(&source, "fn main() { oops }").unwrap();
    finish(pecking_in(folder.path(), "stress musket").arg(&source)).ends(2, &["does not compile", "oops"]);
}

#[cfg(unix)]
#[test]
fn relative_paths_still_work_under_files() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("run.sh"), format!("'{PECKING}' solve modern-art \"$1\" > art.out"))
        .unwrap();
    fs::write(folder.path().join("art.in"), "mine").unwrap();
    finish(&mut pecking_in(
        folder.path(),
        "stress modern-art --size 9 --files art --budget 0.1 -- sh run.sh art.in",
    ))
    .ok();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(folder.path().join("art.in")).unwrap(), "mine");
}
