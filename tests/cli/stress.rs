//! `stress` against the mistakes of tests/programs/planted.rs.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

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
        ("musket", "reachability", ["1 case of size 4:", ", who cannot win: the others form the open row"]),
        ("musket", "stale", ["2 cases of size 3:", "The first mistake is in case 2"]),
        ("musket-poi", "drop-last", ["1 case of size 3:", "You left out 1, who wins by these duels"]),
        ("musket-poi", "reverse", ["1 case of size 3:", "in ascending order"]),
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
            ["1 case of size 1:", "You said BROKEN, but this order, bottom first, gives the picture: 1."],
        ),
        ("strange-printer", "pairs-only", ["You said true, but ", " is above "]),
        ("frame-up", "drop-last", ["1 case of size 3:", "You left out A, which gives the picture"]),
        ("frame-stacking", "top-first", ["1 case of size 4:", "You listed "]),
        ("modern-art", "add-one", ["1 case of size 1:", "You said 2, but 1 colour can have been first"]),
        ("modern-art-bronze", "all-visible", ["1 case of size 2:", " cannot: "]),
    ] {
        stress(problem, mistake).ends(1, &parts).ends(1, &["Wrong answer", "pecking draw", "--input test"]);
    }
}

#[test]
fn other_verdicts_are_told_apart() {
    for (options, mistake, verdict, size) in [
        ("musket", "crash", "RE", 65),
        ("musket --min-size 150 --size 200", "crash", "RE", 150),
        ("musket", "flood", "OLE", 10),
        ("musket --files m", "flood", "OLE", 10),
        ("musket --time-limit 0.5", "hang", "TLE", 10),
    ] {
        let report = stress(&format!("{options} --json"), mistake).ends(1, &[]).json();
        assert_eq!(report["verdict"], verdict);
        assert!(report["input"].as_str().unwrap().starts_with(&format!("1\n{size}\n")), "{report}");
        assert!(report["actual"].as_str().unwrap().len() <= 4096);
    }
    stress("musket", "crash").ends(1, &["Runtime error", "Its standard error ends with", "too many people"]);
}

#[test]
fn right_programs_pass_and_the_coverage_is_stated() {
    for problem in PROBLEMS {
        let mut command =
            pecking_in(Path::new("."), &format!("stress {problem} --budget 1 --time-limit 30 --json --"));
        assert_eq!(finish(command.args([PECKING, "solve", problem])).ends(0, &[]).json()["verdict"], "AC");
    }
    stress("musket --size 4 --budget 3", "chatty").ends(0, &["all 72 tournaments of 3 to 4 people"]);
    stress("musket-poi --budget 0.5", "crlf")
        .ends(0, &[" of 33,864 tournaments", "raise --budget for the rest"]);
    stress("frame-up --files frameup --budget 0.5", "none").ends(0, &["Passed"]);
}

#[test]
fn a_batch_that_is_too_slow_is_split_and_not_blamed() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("many.in"), pecking("gen musket --seed 1 --size 5 --cases 16", "").ok())
        .unwrap();
    stress_in(&folder, "musket --input many.in --time-limit 1", "slow")
        .ends(0, &["16 cases of your own", "ran out of time"]);
}

#[test]
fn every_input_is_valid_even_while_shrinking() {
    for problem in PROBLEMS {
        let folder = tempdir().unwrap();
        let size = if problem == "window-pains" { "--cases 9" } else { "--size 10" };
        let report = stress_in(&folder, &format!("{problem} {size} --shape random --json"), "picky")
            .ends(1, &[])
            .json();
        assert!(!folder.path().join("invalid").exists(), "{problem}");
        let saved = folder.path().join(report["saved"].as_str().unwrap());
        assert_eq!(report["input"], fs::read_to_string(&saved).unwrap());
        assert_eq!(report["expected"], fs::read_to_string(saved.with_extension("out")).unwrap());
    }
}

#[test]
fn suites_catch_the_mistakes_and_pass_a_right_program() {
    for (problem, mistakes) in [("musket", &["reachability", "stale"][..]), ("window-pains", &["pairs-only"])]
    {
        let folder = tempdir().unwrap();
        finish(&mut pecking_in(folder.path(), &format!("suite {problem} suite"))).ok();
        let options = format!("{problem} --input suite");
        stress_in(&folder, &options, "none").ends(0, &["of your own"]);
        mistakes.iter().for_each(|mistake| {
            _ = stress_in(&folder, &options, mistake).ends(1, &["Wrong answer", "Found with suite"])
        });
    }
}

#[test]
fn a_failure_is_saved_once_and_never_over_a_file() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("a;b")).unwrap();
    fs::write(folder.path().join("a;b/musket-001.out"), "mine").unwrap();
    stress_in(&folder, "musket --save a;b", "drop-last").ends(1, &["musket-002.in", "--input 'a;b"]);
    stress_in(&folder, "musket --save a;b --input a;b", "drop-last").ends(1, &["musket-002.in"]);
    assert_eq!(fs::read_to_string(folder.path().join("a;b/musket-001.out")).unwrap(), "mine");
    stress_in(&folder, "musket --save a;b/musket-001.out", "drop-last")
        .ends(1, &["cannot save", "Wrong answer"]);
}

#[test]
fn silence_and_fickleness_are_pointed_out() {
    stress("random-tournament --min-size 2000", "silent").ends(1, &["--files NAME"]);
    stress("musket", "once").ends(1, &["does not repeat"]);
}

#[test]
fn a_rust_source_is_built_and_runs_in_a_scratch_folder() {
    let folder = tempdir().unwrap();
    let source = folder.path().join("my solution.rs");
    fs::write(&source, r#"fn main() { std::fs::write("litter", "").unwrap(); println!("0"); }"#).unwrap();
    finish(pecking_in(folder.path(), "stress musket").arg(&source))
        .ends(1, &["building: rustc -O", "You left out 1"]);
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
        "stress modern-art --size 9 --files art --budget 0.3 -- sh run.sh art.in",
    ))
    .ok();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(folder.path().join("art.in")).unwrap(), "mine");
}
