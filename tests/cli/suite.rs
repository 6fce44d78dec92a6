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
    assert!(!suite("window-pains new/windows --format kattis").ok().contains("not known"));
    assert_eq!(read("new/windows/domjudge-problem.ini"), "timelimit=1\n");
    assert!(read("new/windows/problem.yaml").contains("memory: 64"));
    assert_eq!(read("new/windows/data/sample/01-sample.in"), WINDOW_PAINS);
    assert!(read("new/windows/submissions/accepted/window_pains.rs").contains("fn main"));

    let mut data = contents(&folder.path().join("new/windows/data"));
    data.retain(|path| path.contains('.'));
    assert_eq!(data.len(), contents(&folder.path().join("plain")).len());
    for path in data {
        let name = path.split_once('-').unwrap().1.replace(".ans", ".out");
        assert_eq!(read(&format!("new/windows/data/{path}")), read(&format!("plain/{name}")));
    }

    suite("desktop desk --format kattis").ends(0, &["time limit is not known", "2 s"]);
    assert_eq!(read("desk/domjudge-problem.ini"), "timelimit=2\n");
    assert!(read("desk/problem.yaml").contains("time limit is not known"));
    assert!(folder.path().join("desk/submissions/accepted").is_dir());
}

#[test]
fn a_package_needs_a_folder_that_a_judge_can_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["window-pains", "Windows", "окна", "."] {
        finish(&mut pecking_in(folder.path(), &format!("suite window-pains {name} --format kattis")))
            .ends(2, &["only a-z and 0-9", "try `windowpains`"]);
    }
    assert_eq!(contents(folder.path()), [""; 0]);
}

#[test]
#[cfg(unix)]
fn a_failed_suite_leaves_nothing_behind() {
    for format in ["oj", "kattis"] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("old")).unwrap();
        fs::write(folder.path().join("old/mine"), "").unwrap();
        for name in ["old", "new/er", "old/mine/under"] {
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
