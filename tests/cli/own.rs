//! `stress` and `grade` on a user's own problem. The programs are in Rust, unless a test is about Python.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::*;

const SUMS: [(&str, &str); 6] = [
    ("p/1.in", "1 0\n"),
    ("p/1.out", "1\n"),
    ("p/2.in", "\u{feff}2 3\r\n"),
    ("p/2.out", "5\r\n"),
    ("p/3.in", "40 2\n"),
    ("p/3.out", "42\n"),
];

/// It reads `a` and `b`, and prints the expression.
fn rust(expression: &str) -> String {
    let read = "let n: Vec<i64> = \
                std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().map(|it| it.parse().unwrap()).collect();";
    format!(
        "#![allow(unused)]\nfn main() {{ {read} let (a, b) = (n[0], n[1]); println!(\"{{}}\", \
         {expression}); }}\n"
    )
}

/// `body` has the program's arguments as `args`.
fn rust_part(body: &str) -> String {
    format!("fn main() {{ let args: Vec<String> = std::env::args().collect(); {body} }}\n")
}

fn desk(files: &[(&str, &str)]) -> TempDir {
    let desk = tempdir().unwrap();
    write(&desk, files);
    desk
}

fn write(desk: &TempDir, files: &[(&str, &str)]) {
    for (path, text) in files.iter().map(|(name, text)| (desk.path().join(name), text)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn run(desk: &TempDir, args: &str) -> Outcome {
    finish(&mut pecking_in(desk.path(), args))
}

fn keys(report: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|&key| report[key].clone()).collect()
}

#[test]
fn tests_give_a_pass_or_the_smallest_failure_with_its_source() {
    let desk = desk(&SUMS);
    write(&desk, &[("right.rs", &rust("a + b")), ("wrong.rs", &rust("a - b"))]);
    run(&desk, "stress p right.rs").ends(0, &["Found 3 tests.", "all 3 tests", "may still be wrong"]);
    let report = run(&desk, "stress p wrong.rs --json").ends(1, &[]).json();
    let found = keys(&report, &["test", "input", "expected", "actual", "checker", "saved", "largest"]);
    assert_eq!(found, json!(["2.in", "2 3\n", "5\n", "-1\n", null, null, null]));
}

#[test]
fn a_long_line_is_shown_where_it_differs() {
    let desk = desk(&[("p/1.in", "1 2\n"), ("p/1.out", &("7 ".repeat(500) + "3\n"))]);
    write(&desk, &[("my.rs", &rust("\"7 \".repeat(500) + &a.to_string()"))]);
    let out =
        run(&desk, "stress p my.rs").ends(1, &["7 7 1 ≠ ...7 7", "Word 501 on line 1", "the test 1.in"]).out;
    assert!(out.len() < 1000, "{out}");
}

#[test]
fn a_problem_that_cannot_judge_is_refused_with_the_cause() {
    let lone = [("p/lone.in", "1 1\n")];
    for (files, options, words) in [
        (&[("p/notes.txt", "")][..], "", "found no tests in p"),
        (&lone, "", "the test lone.in has no file with its answer"),
        (&[("p/gen.rs", "")], "", "--reference FILE"),
        (&[lone[0], ("p/brute.rs", ""), ("p/naive.rs", "")], "", "brute.rs and naive.rs"),
        (&[lone[0], ("p/brute.rs", "fn main(")], "", "the reference, brute.rs, cannot be built"),
        (&[("p/problem.yaml", "type: [pass-fail, interactive]")], "", "it is interactive"),
        (&[("p/problem.yaml", "limits: [")], "", "cannot read problem.yaml"),
        (&SUMS, "--size 3", "--size is for the built-in problems"),
        (&[("p", "1 1\n")], "", "p is neither a folder nor a zip"),
    ] {
        run(&desk(files), &format!("stress p {options} -- never-run")).ends(2, &[words]);
    }
    run(&desk(&[]), "stress musket --tolerance 1e-6 -- never-run").ends(2, &["write ./musket"]);
    run(&desk(&[]), "stress p -- never-run").ends(2, &["there is none with this name"]);
}

#[test]
fn a_generated_failure_is_saved_and_answered_afresh() {
    let generator =
        rust_part("let seed: u32 = args[1].parse().unwrap(); println!(\"{} {}\", seed % 3, seed % 5);");
    let desk = desk(&[
        ("p/gen.rs", &generator),
        ("p/brute.rs", &rust("a + b + i64::from(a == b)")),
        ("p/my.rs", &rust("a + b")),
    ]);
    let sources = ["what brute.rs printed", "gen.rs with the seed", "    0 0\n", "-001.in"];
    run(&desk, "stress p p/my.rs --save p/test").ends(1, &sources);
    write(&desk, &[("p/brute.rs", &rust("a + b"))]);
    run(&desk, "stress p p/my.rs --save p/test --budget 1")
        .ends(0, &["Found the generator", "1 input saved from earlier"]);
    write(&desk, &[("p/1.in", "2 2\n"), ("p/1.out", "5\n")]);
    run(&desk, "stress p p/my.rs")
        .ends(2, &["the reference, brute.rs, does not give the answer of the test 1.in"]);
}

#[test]
fn a_checker_rejects_in_its_words_and_its_crash_blames_nobody() {
    let checker = rust_part(
        "let said: i64 = std::fs::read_to_string(&args[2]).unwrap().trim().parse().unwrap();
         if said < 0 { println!(\"below zero\"); std::process::exit(1) }",
    );
    let desk = desk(&SUMS);
    write(&desk, &[("p/checker.rs", &checker), ("a.rs", &rust("a - b")), ("b.rs", &rust("'x'"))]);
    let report = run(&desk, "stress p a.rs --json").ends(1, &[]).json();
    assert_eq!(keys(&report, &["test", "checker"]), json!(["2.in", "below zero"]));
    run(&desk, "stress p b.rs").ends(2, &["the checker, checker.rs, crashes", "ParseIntError"]);
}

#[test]
fn a_tolerance_is_suggested_and_a_package_brings_its_own() {
    let desk = desk(&[
        ("p/data/secret/1.in", "1 3\n"),
        ("p/data/secret/1.ans", "0.3333333\n"),
        ("my.rs", &rust("a as f64 / b as f64")),
    ]);
    run(&desk, "stress p my.rs").ends(1, &["add `--tolerance 1e-6`"]);
    write(
        &desk,
        &[
            ("p/problem.yaml", "name: Thirds"),
            ("p/data/testdata.yaml", "output_validator_flags: float_tolerance 1e-6"),
        ],
    );
    run(&desk, "stress p my.rs").ends(0, &["Found a Kattis package with 1 test."]);
}

#[test]
fn each_test_is_a_point_and_a_secret_one_shows_only_its_name() {
    let desk = desk(&SUMS);
    let leaky = rust("if a > 99 { eprintln!(\"{a}\"); a } else { a + b }");
    write(&desk, &[("p/secret/9.in", "31415 1\n"), ("p/secret/9.out", "31416\n"), ("class/a.rs", &leaky)]);
    let row = run(&desk, "grade p class --no-sandbox --json --feedback notes")
        .ends(0, &["the answer of 3 tests"])
        .json();
    assert_eq!(keys(&row, &["verdict", "passed", "tests"]), json!(["WA", 3, 4]));
    let feedback = fs::read_to_string(desk.path().join("notes/a.rs-feedback.txt")).unwrap();
    assert!(feedback.contains("secret/9.in") && !feedback.contains("3141"), "{feedback}");
}

#[test]
#[ignore = "needs Python"]
fn a_steered_generator_finds_rare_inputs_and_shrinks_them() {
    let generator = "import random\nn = random.randint(1, \
                     10**5)\nprint(n)\nprint(*[random.randint(-10**9, 10**9) for _ in range(n)])\n";
    let program = |answer: &str| format!("input()\na = list(map(int, input().split()))\nprint({answer})\n");
    let brute = program("sum(max(a[:i + 1]) for i in range(len(a)))");
    let desk = desk(&[("p/gen.py", generator), ("p/brute.py", &brute)]);
    let right = "sum(__import__('itertools').accumulate(a, max))";
    for (is_wrong, smallest) in [
        ("max(a) < 0", "1\n-1\n"),
        ("len(a) > len(set(a))", "2\n0 0\n"),
        ("max(a) >= 5 * 10**8", "1\n500000000\n"),
    ] {
        write(&desk, &[("my.py", &program(&format!("{right} + ({is_wrong})")))]);
        let report = run(&desk, "stress p my.py --seed 1 --budget 60 --no-fix --json").ends(1, &[]).json();
        assert_eq!(report["input"], smallest, "{is_wrong}");
        fs::remove_dir_all(desk.path().join("test")).unwrap();
    }
    write(&desk, &[("my.py", &program(&format!("{right} // (len(a) < 10**5)")))]);
    let report = run(&desk, "stress p my.py --seed 1 --budget 1 --no-fix --json").ends(1, &[]).json();
    assert_eq!(keys(&report, &["verdict", "expected"]), json!(["RE", null]));
}

#[test]
#[ignore = "needs Python"]
fn several_mistakes_are_fixed_together_and_each_edit_is_needed() {
    let desk = desk(&SUMS);
    write(&desk, &[("my.py", "a, b = input('Numbers? ').split()\nunused = 0\nprint(int(a) - int(b))\n")]);
    let report = run(&desk, "stress p my.py --json").ends(1, &[]).json();
    let after = Vec::from_iter(report["fix"].as_array().unwrap().iter().map(|change| &change["after"]));
    assert_eq!(after, ["a, b = input().split()", "print(int(a) + int(b))"]);
    run(&desk, "stress p my.py")
        .ends(1, &["on lines 1 and 3", "About line 1: The judge compares all", "prove no more"]);
}

#[test]
#[ignore = "needs Python"]
fn a_partial_fix_removes_a_symptom_and_shows_the_next_failure() {
    let desk = desk(&SUMS);
    write(&desk, &[("my.py", "print(len(input('Numbers? ')))\n")]);
    let report = run(&desk, "stress p my.py --json").ends(1, &[]).json();
    let partial =
        json!([{"line": 1, "before": "print(len(input('Numbers? ')))", "after": "print(len(input()))"}]);
    assert_eq!(keys(&report, &["fix", "partial_fix"]), json!([null, partial]));
    run(&desk, "stress p my.py").ends(1, &["is still wrong", "fails like this", "is `3`, but should be `1`"]);
    // A mere rise in the tests passed is not shown.
    write(&desk, &[("my.py", "input()\nprint(2)\n")]);
    assert_eq!(
        keys(&run(&desk, "stress p my.py --json").json(), &["fix", "partial_fix"]),
        json!([null, null])
    );
}

/// The lines of the fix and of the partial fix for a program in C, on a problem with these tests.
fn fixes_of_c(tests: &[(&str, &str)], options: &str, body: &str) -> [Vec<String>; 2] {
    let desk = desk(&[("a.c", &format!("#include <stdio.h>\nint main() {{\n{body}\nreturn 0;\n}}\n"))]);
    for (number, (input, answer)) in tests.iter().enumerate() {
        write(&desk, &[(&format!("p/{number}.in"), input), (&format!("p/{number}.out"), answer)]);
    }
    let report = run(&desk, &format!("stress p a.c --json {options}")).ends(1, &[]).json();
    let after = |change: &Value| change["after"].as_str().unwrap().to_owned();
    ["fix", "partial_fix"].map(|key| report[key].as_array().into_iter().flatten().map(after).collect())
}

#[test]
#[ignore = "needs cc"]
fn a_first_attempt_in_c_is_fixed_as_a_teacher_would() {
    let tests = [("3\n1 2 4\n", "Mean: 2.33\n"), ("1\n5\n", "Mean: 5.00\n"), ("2\n-3 8\n", "Mean: 2.50\n")];
    let body = "int n, i, x, sum = 0;\nprintf(\"How many? \");\nscanf(\"%d\", n);\nfor (i = 0; i < n; i++) {\n\
                scanf(\"%d\", &x);\nsum += x;\n}\ndouble mean = sum / n;\nprintf(\"The mean is %f\", mean);";
    let fix =
        ["", "scanf(\"%d\", &n);", "double mean = (double) sum / n;", "printf(\"Mean: %.2f\\n\", mean);"];
    assert_eq!(fixes_of_c(&tests, "--compare exact", body)[0], fix);
}

#[test]
#[ignore = "needs cc"]
fn a_program_that_answers_in_a_file_is_fixed_too() {
    let tests = [("1 0", "1"), ("2 3", "5"), ("40 2", "42")];
    let body = "int a, b;\nfreopen(\"output.txt\", \"w\", stdout);\nscanf(\"%d %d\", &a, &b);\nprintf(\"%d\", a - b);";
    assert_eq!(fixes_of_c(&tests, "", body)[0], ["printf(\"%d\", a + b);"]);
}

#[test]
#[ignore = "needs cc"]
fn a_memory_error_that_a_crash_was_hiding_is_fixed_with_it() {
    let tests = [("1", "1"), ("3", "6"), ("20", "210")];
    let body = "int n, i, sums[20];\nscanf(\"%d\", n);\nsums[0] = 0;\n\
                for (i = 1; i <= n; i++) sums[i] = sums[i - 1] + i;\nprintf(\"%d\", sums[n]);";
    assert_eq!(fixes_of_c(&tests, "", body)[0], ["int n, i, sums[25];", "scanf(\"%d\", &n);"]);
}

#[test]
#[ignore = "needs cc"]
fn words_that_only_bring_the_output_nearer_are_no_partial_fix() {
    let tests = [("2", "2*\n*1\n"), ("3", "32*\n3*1\n*21\n"), ("4", "432*\n43*1\n4*21\n*321\n")];
    let body = "int n, i, j;\nscanf(\"%d\", &n);\nfor (j = n; j >= 1; j--) {\nprintf(\"\\n\");\n\
                for (i = n; i >= 1; i--) printf(\"%d\", i);\n}";
    assert_eq!(fixes_of_c(&tests, "--fix-budget 3", body), [[""; 0]; 2]);
}
