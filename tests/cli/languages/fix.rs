//! The search for a fix, from a slip in a right program to the lines that are shown.

use serde_json::{Value, json};

use super::*;

const MUSKET_C: &str = include_str!("../../../benches/fix/programs/musket-doubled.c");
const OPTIONS: &str = "--fix-budget 300";

fn fix(problem: &str, name: &str, source: impl AsRef<[u8]>) -> Value {
    let outcome = Desk::new().stress_with(&format!("{problem} {OPTIONS} --json"), name, source);
    assert_eq!(outcome.status, 1, "{outcome:#?}");
    serde_json::from_str::<Value>(&outcome.out).unwrap()["fix"].take()
}

/// Asserts that the fix for this slip is the right line again, however the file is saved.
#[track_caller]
fn is_restored(problem: &str, name: &str, source: &str, [right, wrong]: [&str; 2]) {
    let (index, line) = source.lines().enumerate().find(|(_, line)| line.contains(right)).unwrap();
    let saved = format!("\u{feff}{}", source.replacen(right, wrong, 1).replace('\n', "\r\n"));
    let saved: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let change = json!([{"line": index + 1, "before": line.replacen(right, wrong, 1), "after": line}]);
    assert_eq!(fix(problem, name, saved), change);
}

#[test]
#[ignore = "needs g++"]
fn cpp_with_macros_and_a_workaround() {
    let source = include_str!("../../../benches/fix/programs/musket-template.cpp")
        .replace("typedef long long", "typedef __int64");
    is_restored("musket", "a.cpp", &source, ["FOR(k, l + 1, r - 1)", "FOR(k, l + 2, r - 1)"]);
}

#[test]
#[ignore = "needs g++"]
fn a_bare_function_and_a_table() {
    let table = include_str!("../../../benches/fix/programs/window-pains-table.cpp");
    is_restored("window-pains", "a.cpp", table, ["\"9\"}", "\"8\"}"]);
    let function = include_str!("../../../benches/fix/programs/strange-printer-function.cpp");
    is_restored("strange-printer", "a.cpp", function, ["min(", "max("]);
}

#[test]
#[ignore = "needs javac"]
fn java() {
    let source = include_str!("../../../benches/fix/programs/window-pains-objects.java");
    is_restored("window-pains", "a.java", source, ["i / 3, i % 3", "i / 3, i / 3"]);
}

#[test]
#[ignore = "needs python3"]
fn python() {
    let source = include_str!("../../../benches/fix/programs/window-pains-sets.py");
    is_restored("window-pains", "a.py", source, ["ARE\", \"BROKEN", "ARE\", \"BROKN"]);
}

#[test]
#[ignore = "needs gcc"]
fn a_fault_on_large_inputs_is_mended_along_with_the_slip() {
    // Right until the size is over 64, and with a slip besides.
    let source = MUSKET_C.replacen("printf(\"%d\\n\", ", "printf(\"%d \\n\\n\", (n > 64) * n + ", 1);
    assert_ne!(source, MUSKET_C);
    assert_eq!(fix("musket", "a.c", source)[0]["after"].as_str().unwrap().trim(), r#"printf("%d\n", cnt);"#);
}

#[test]
#[ignore = "needs python3"]
fn the_method_is_taught_after_a_wrong_answer_and_not_after_a_crash_or_wrong_words() {
    let stress = |source| Desk::new().stress_with("musket --fix-budget 0", "a.py", source);
    stress("print(0)").says(1, &["No fix was found", "pecking explain musket test/", "--method"]);
    for source in ["print(0 // 0)", "print('nobody')"] {
        stress(source).says(1, &["No fix was found"]).lacks("--method");
    }
}

#[test]
fn a_source_that_cannot_be_fixed_keeps_its_report() {
    let source = "fn main() { println!(\"2\"); }";
    Desk::new().stress("a.rs", source).says(1, &["Wrong answer", "but not in Rust"]);
    let outcome = Desk::new().stress_with("random-tournament --input one.in --no-fix", "a.rs", source);
    outcome.says(1, &["Wrong answer"]).lacks("in Rust");
}

#[test]
#[ignore = "needs g++"]
fn the_fix_can_name_the_mistake() {
    let source = include_str!("../../../examples/off_by_one.cpp")
        .replace("n - 1; i++) winners", "n; i++) winners")
        .replace("beats[100][101]", "beats[102][102]")
        .replace("beats[i]) != 1", "beats[i + 1] + 1) != 1");
    Desk::new()
        .stress_with(&format!("musket {OPTIONS}"), "a.cpp", source)
        .says(1, &["fixes your program", "(one-based)"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs python3"]
fn an_edit_cannot_turn_on_a_branch_that_empties_a_file() {
    let desk = Desk::new();
    let notes = desk.write("notes.txt", "mine");
    let source = format!("LOCAL = False\nif LOCAL:\n    open({notes:?}, 'w')\nprint('no')\nprint('way')\n");
    desk.stress("a.py", source).says(1, &["No fix was found"]);
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}

#[test]
#[ignore = "needs python3"]
fn a_slow_program_that_crashes_at_once_is_fixed() {
    let slow = "import time\nwhile time.process_time() < 0.15: pass\n";
    let source =
        format!("assert 1 > 0\n{slow}{}", include_str!("../../../benches/fix/programs/window-pains-sets.py"));
    let outcome = Desk::new().stress_with(
        &format!("window-pains {OPTIONS}"),
        "a.py",
        source.replacen("1 > 0", "1 < 0", 1),
    );
    outcome.says(1, &["Runtime error", "1 + assert"]);
}

#[test]
#[ignore = "needs python3"]
fn a_fix_passes_the_users_inputs_and_the_saved_failures() {
    let rare = pecking("gen musket --seed 77 --size 9 --shape random", "").ok();
    let source = include_str!("../../../benches/fix/programs/musket-masks.py");
    // Besides the slip, it has a fault that no generated input shows, and that no one edit takes out.
    let trap = format!("if text == {rare:?}:\n    print(0)\nif text == {rare:?}:\n    print(0)\n");
    let source = format!(
        "import io, sys\ntext = sys.stdin.read()\nsys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))\nprint('hi')\n{trap}{source}"
    );
    for (file, options) in [("tests/2.in", "--input tests"), ("test/musket-001.in", "--size 4")] {
        let desk = Desk::new();
        desk.write("tests/1.in", MUSKET);
        let stress = || desk.stress_with(&format!("musket {OPTIONS} {options}"), "a.py", &source);
        desk.write(file, &rare);
        stress().says(1, &["on lines 4, 6 and 8"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_second_mistake_hides_no_name() {
    let slow = "for _ in range(int(input())):\n    n = int(input())\n    rows = [input() for _ in range(n)]\n    sum(range(n ** n))\n    print(0)\n";
    let desk = Desk::new();
    desk.write("two.in", "2\n3\n110\n011\n101\n\n3\n110\n011\n101\n");
    let right_on_those = slow.replace("print(0)", "print(3, 1, 2, 3, sep='\\n')");
    desk.stress_with("musket --no-fix --input two.in", "a.py", right_on_those)
        .says(1, &["(empty-line)", "It crashes on"]);
    let own_file = "import sys\nsys.stdin = open('in.txt')\nprint([][int(input())])\n";
    Desk::new()
        .stress_with("musket --no-fix", "a.py", own_file)
        .says(1, &["(own-file)", "Line 2 opens `in.txt`"]);
}
