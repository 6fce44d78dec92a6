//! Each language's toolchain works inside the sandbox.

use std::env;
use std::os::unix::fs::PermissionsExt;

use super::sandbox::{RUST, grade_one_person, verdicts};
use super::*;

/// Each reads the number of people, which is 1, and prints that one's chance.
const EIGHT_LANGUAGES: [(&str, &str); 8] = [
    ("a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }"),
    ("a.cpp", "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n << '\\n'; }"),
    ("a.go", "package main\nimport \"fmt\"\nfunc main() { n := 0; fmt.Scan(&n); fmt.Println(n) }"),
    (
        "a.java",
        "class Main { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next()); } }",
    ),
    ("a.js", "console.log(require('fs').readFileSync('/dev/stdin', 'utf8').trim())"),
    ("a.pas", "var n: integer; begin read(n); writeln(n) end."),
    ("a.py", "import decimal\nprint(decimal.Decimal(input()))"),
    ("a.rs", RUST),
];

fn write_script(path: &Path, lines: &str) {
    fs::create_dir_all(path.parent().unwrap())
        .and_then(|()| fs::write(path, format!("#!/bin/sh\n{lines}")))
        .unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
#[ignore = "needs every language"]
fn a_right_program_in_each_language_passes_and_the_sanitizers_work() {
    let folder = class(&EIGHT_LANGUAGES);
    let overflows =
        "#include <stdio.h>\nint a[1];\nint main() { int n; scanf(\"%d\", &n); a[n] = 1; puts(\"1\"); }";
    fs::write(folder.path().join("b.c"), overflows).unwrap();
    let outcome = grade_one_person(&folder, ".", &[]).ends(0, &[]);
    assert_eq!(verdicts(&outcome), ["AC"; 9].join(" "), "{}", outcome.out);
    let warnings = Vec::from_iter(rows(&outcome.out).iter().map(|row| row["warnings"].to_string()));
    assert!(warnings[..8] == ["[]"; 8] && warnings[8].contains("line 3"), "{warnings:?}");
}

#[test]
#[ignore = "needs every language"]
fn a_toolchain_behind_a_shim_in_the_users_home_is_found() {
    let folder = class(&[2, 3, 4, 6, 7].map(|language| EIGHT_LANGUAGES[language]));
    let (home, path) = (tempdir().unwrap(), env::var("PATH").unwrap());
    finish(Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(home.path().join("python")))
        .ok();
    // As with pyenv or asdf, a shim reads a file of the user's to learn what to start.
    let settings = home.path().join("settings");
    fs::write(&settings, format!("PATH='{}/python/bin:{path}'", home.path().display())).unwrap();
    for tool in ["go", "java", "javac", "node", "python3", "rustc"] {
        write_script(&home.path().join("shims").join(tool), &format!(". {settings:?}; exec {tool} \"$@\""));
    }
    let outcome =
        grade_one_person(&folder, ".", &[("PATH", &format!("{}/shims:{path}", home.path().display()))]);
    assert_eq!(verdicts(&outcome), ["AC"; 5].join(" "), "{}", outcome.out);
}

#[test]
#[ignore = "needs cc"]
fn the_coachs_flags_open_a_folder_and_a_compiler_that_cannot_work_inside_blames_no_student() {
    let source = format!("#include <library.h>\n{}", EIGHT_LANGUAGES[0].1);
    let folder = class(&[("class/a.c", &source), ("library/library.h", "")]);
    assert_eq!(verdicts(&grade_one_person(&folder, "class", &[("CFLAGS", "-I library")])), "AC");

    write_script(&folder.path().join("my-cc"), r#"exec cc -include library/library.h -Ilibrary "$@""#);
    let outcome = grade_one_person(&folder, "class", &[("CC", "./my-cc")]).ends(2, &["--no-sandbox"]);
    assert_eq!(verdicts(&outcome), "-");
    assert_eq!(verdicts(&grade_one_person(&folder, "class --no-sandbox", &[("CC", "./my-cc")])), "AC");
}

#[test]
#[ignore = "needs c++, Java and Python"]
fn feedback_has_the_fix_that_was_found_inside() {
    let slips = [1, 3, 6].map(|language| EIGHT_LANGUAGES[language].0).into_iter().zip([
        include_str!("../../../examples/window_pains.cpp"),
        include_str!("../../../examples/window_pains.java"),
        include_str!("../../../examples/window_pains.py"),
    ]);
    let slips = Vec::from_iter(slips.map(|(name, right)| (name, right.replace("CLEAN", "CLEAR"))));
    let folder = class(&Vec::from_iter(slips.iter().map(|(name, text)| (*name, &**text))));
    for (option, has_fix) in [("", true), ("--no-fix", false)] {
        finish(&mut pecking_in(folder.path(), &format!("grade window-pains . --feedback notes {option}")))
            .ends(0, &["3 WA", if has_fix { "There is a fix of 1 line for 3 sources." } else { "" }]);
        for (name, _) in &slips {
            let text = fs::read_to_string(folder.path().join(format!("notes/{name}-feedback.txt"))).unwrap();
            let is_fix = |line: &str| line.contains(" + ") && line.contains("CLEAN");
            assert_eq!(text.lines().any(is_fix), has_fix, "{text}");
        }
    }
}

#[test]
#[ignore = "needs cc and Python"]
fn a_file_can_be_copied_and_a_crash_that_the_sandbox_caused_says_so() {
    let folder = class(&[
        (
            "class/a.py",
            "import shutil\nshutil.copy('input.txt', 'a')\nshutil.copy2('a', 'b')\nprint(open('b').read())",
        ),
        ("class/b.py", "import multiprocessing\nmultiprocessing.Lock()\nprint(1)"),
        ("class/c.c", "#include <stdio.h>\nint main() { fputs(\"1\", tmpfile()); puts(\"1\"); }"),
        ("class/d.py", "print(1 // 0)"),
    ]);
    let outcome = grade_one_person(&folder, "class", &[]);
    assert_eq!(verdicts(&outcome), "AC RE RE RE");
    let blames =
        Vec::from_iter(rows(&outcome.out).iter().map(|row| row["warnings"].to_string().contains("sandbox")));
    assert_eq!(blames, [false, true, true, false]);
}

#[test]
#[ignore = "needs g++"]
fn a_precompiled_header_changes_no_verdict_and_is_not_left_behind() {
    let source = |answer: &str| {
        format!("#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() {{ {answer}; }}")
    };
    let answers = [
        ["std::cout << 1"; 6],
        ["std::cout << 1", "std::cout << 2", "cout << 1", "abort()", "puts(\"1\")", ""],
    ];
    let sources = Vec::from_iter(
        ('a'..).zip(answers.concat()).map(|(name, it)| (format!("class/{name}.cpp"), source(it))),
    );
    let folder = class(&Vec::from_iter(sources.iter().map(|(name, text)| (&**name, &**text))));
    let scratch = tempdir().unwrap();
    let variables = [("TMPDIR", scratch.path().to_str().unwrap())];
    let outcome = grade_one_person(&folder, "class --jobs 1", &variables);
    assert_eq!(verdicts(&outcome), "AC AC AC AC AC AC AC WA CE RE AC WA");
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
}
