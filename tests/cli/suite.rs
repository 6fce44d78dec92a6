//! `suite` writes what the judge could ask, in either format, and all of it or nothing.

use std::fs;

use crate::*;

/// Every path under a folder, from there, in order.
fn contents(folder: &Path) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            paths.extend(contents(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
        }
        paths.push(name);
    }
    paths.sort();
    paths
}

#[test]
fn suites_are_valid_answered_and_never_overwritten() {
    for problem in PROBLEMS {
        let folder = tempfile::tempdir().unwrap();
        finish(&mut pecking_in(folder.path(), &format!("suite {problem} new/tests --seed 1"))).ok();
        let paths: Vec<_> = fs::read_dir(folder.path().join("new/tests"))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        let inputs: Vec<_> = paths.iter().filter(|path| path.extension().unwrap() == "in").collect();
        assert!(inputs.len() >= 10 && 2 * inputs.len() == paths.len());
        for path in inputs {
            let input = fs::read(path).unwrap();
            pecking(&format!("validate {problem}"), &input).ok();
            let answer = pecking(&format!("solve {problem}"), &input).ok();
            assert_eq!(answer, fs::read_to_string(path.with_extension("out")).unwrap());
        }
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mixed.out"), "mine").unwrap();
    finish(&mut pecking_in(folder.path(), "suite musket .")).ends(2, &["mixed.out exists already"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_package_holds_the_same_tests_with_the_judges_terms() {
    let folder = tempfile::tempdir().unwrap();
    let suite = |args: &str| finish(&mut pecking_in(folder.path(), &format!("suite {args} --seed 1")));
    let read = |path: &str| fs::read_to_string(folder.path().join(path)).unwrap();
    suite("window-pains plain").ok();
    let notes = suite("window-pains new/windows --format kattis").ok();
    assert!(
        notes.contains("256 MB, not the original 64 MB")
            && !notes.contains("not known")
            && !notes.contains("Hydro")
    );
    assert_eq!(read("new/windows/domjudge-problem.ini"), "timelimit=1\n");
    assert!(read("new/windows/problem.yaml").contains("memory: 256"));
    assert_eq!(read("new/windows/data/sample/01-sample.in"), WINDOW_PAINS);
    assert_eq!(
        contents(&folder.path().join("new/windows/submissions/accepted")),
        ["Main.java", "window_pains.cpp", "window_pains.py", "window_pains.rs"]
    );
    for format in ["html", "md"] {
        let statement = read(&format!("new/windows/problem_statement/problem.{format}"));
        assert!(statement.contains("covers the others") && statement.contains(WINDOW_PAINS));
        assert!(statement.contains("THESE WINDOWS ARE CLEAN\nTHESE WINDOWS ARE BROKEN\n"));
    }

    let mut data = contents(&folder.path().join("new/windows/data"));
    data.retain(|path| path.contains('.'));
    assert_eq!(data.len(), contents(&folder.path().join("plain")).len());
    for path in data {
        let name = path.split_once('-').unwrap().1.replace(".ans", ".out");
        assert_eq!(read(&format!("new/windows/data/{path}")), read(&format!("plain/{name}")));
    }

    suite("desktop desk --format kattis")
        .ends(0, &["time limit is not known", "has 2 s", "has 512 MB", "add up to 82 s"]);
    assert_eq!(read("desk/domjudge-problem.ini"), "timelimit=2\n");
    assert!(read("desk/problem.yaml").contains("time limit is not known"));
    assert!(folder.path().join("desk/submissions/accepted").is_dir());
    suite("modern-art-bronze art --format kattis")
        .ends(0, &["gives Java and Python 4 s", "not art.in and art.out"]);
    suite("musket musket --format kattis").ends(0, &["512 MB, not the original 1536 MB"]);
}

#[test]
fn a_zip_holds_what_the_folder_would() {
    let folder = tempfile::tempdir().unwrap();
    let suite =
        |args: &str| finish(&mut pecking_in(folder.path(), &format!("suite desktop {args} --seed 1")));
    for format in ["oj", "kattis"] {
        suite(&format!("{format} --format {format}")).ok();
        suite(&format!("{format}.zip --format {format}")).ok();
        let [written, archive, unpacked] =
            ["", ".zip", "-unpacked"].map(|end| folder.path().join(format!("{format}{end}")));
        let bytes = fs::read(&archive).unwrap();
        zip::ZipArchive::new(std::io::Cursor::new(&bytes)).unwrap().extract(&unpacked).unwrap();
        assert_eq!(contents(&unpacked), contents(&written));
        for path in contents(&written) {
            assert_eq!(fs::read(unpacked.join(&path)).ok(), fs::read(written.join(&path)).ok(), "{path}");
        }
        suite(&format!("{format}.zip")).ends(2, &["exists already"]);
        assert_eq!(fs::read(&archive).unwrap(), bytes);
    }
    // Hydro reads numbers at the end of a test's name as a subtask.
    for name in contents(&folder.path().join("kattis/data/secret")) {
        let stem = name.rsplit_once('.').unwrap().0;
        assert!(
            stem.starts_with(|c: char| c.is_ascii_digit()) && stem.ends_with(char::is_alphabetic),
            "{name}"
        );
    }
}

#[test]
fn a_package_needs_a_folder_that_a_judge_can_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["window-pains", "Windows", "окна", "."] {
        finish(&mut pecking_in(folder.path(), &format!("suite window-pains {name} --format kattis")))
            .ends(2, &["only a-z and 0-9", "try `windowpains`"]);
    }
    finish(&mut pecking_in(folder.path(), "suite window-pains my-tests.zip --format kattis"))
        .ends(2, &["try `windowpains.zip`"]);
    assert_eq!(contents(folder.path()), [""; 0]);
}

#[test]
#[cfg(unix)]
fn a_failed_suite_leaves_nothing_behind() {
    for format in ["oj", "kattis"] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("old")).unwrap();
        fs::write(folder.path().join("old/mine"), "").unwrap();
        for name in ["old", "new/er", "old/mine/under", "new/tests.zip"] {
            // No file may pass a few kilobytes, so the first are written and a later one is cut short.
            let script = format!("ulimit -f 8; exec \"$0\" suite musket {name} --format {format} --seed 1");
            finish(Command::new("sh").args(["-c", &script, PECKING]).current_dir(folder.path()))
                .ends(2, &["cannot"]);
            assert_eq!(contents(folder.path()), ["old", "old/mine"]);
        }
    }
}

#[test]
fn a_closing_pair_of_zeros_is_valid_with_a_warning() {
    let case = "3\n3\nAAA\nA.A\nAAA\n";
    assert_eq!(pecking("validate frame-stacking", case).err, "");
    pecking("validate frame-stacking", format!("{case}0 0\n"))
        .ends(0, &["is a valid input", "warning", "`0 0`"]);
    assert_eq!(pecking("solve frame-stacking", format!("{case}0 0\n")).err, "");
}
