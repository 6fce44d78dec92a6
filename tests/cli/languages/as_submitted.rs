//! What the plain compiler builds, pecking builds. These use the compilers that `CC` and `CXX` name.

use super::*;

/// Each prints 1 under every compiler, with no flag.
const VALID: [(&str, &str); 8] = [
    (
        "a.cpp",
        "#include <cstdio>\nnamespace task { void main() { puts(\"1\"); } }\nint main() { task::main(); }",
    ),
    (
        "a.cpp",
        "#include <cstdio>\nstruct A { static void main() { puts(\"1\"); } };\nint main() { A::main(); }",
    ),
    ("a.cpp", "#include <cstdio>\n#include <cstdlib>\nint main() { puts(\"1\"); std::system(\"pause\"); }"),
    (
        "a.cpp",
        "#include <cstdio>\nstruct { void system(const char *) {} } s;\nint main() { s.system(\"pause\"); puts(\"1\"); }",
    ),
    (
        "a.cpp",
        "#include <cstdio>\nusing __int64 = long long;\nint main() { __int64 n = 1; printf(\"%lld\", n); }",
    ),
    (
        "a.cpp",
        "#include <cstdio>\nint main() { auto text = R\"(\" void main( )\"; printf(\"%d\", *text == '\"'); }",
    ),
    ("a.c", "#include <stdio.h>\n#if 0\nvoid main() {}\n#endif\nint main() { puts(\"1\"); }"),
    (
        "a.c",
        "#include <stdio.h>\nstatic int gets(void) { return 1; }\nint main() { printf(\"%d\", gets()); }",
    ),
];

#[test]
#[ignore = "needs cc and c++"]
fn what_the_plain_compiler_builds_pecking_builds() {
    for (name, source) in VALID {
        let desk = Desk::new();
        let (variable, usual) = if name == "a.c" { ("CC", "cc") } else { ("CXX", "c++") };
        let mut compiler = Command::new(std::env::var(variable).unwrap_or(usual.into()));
        finish(compiler.args(["-fsyntax-only", &desk.write(name, source)])).ok();
        desk.stress(name, source).says(0, &[]);
    }
}

#[test]
#[ignore = "needs cc and c++"]
fn what_an_older_compiler_built_still_builds() {
    let loose = "#include <stdio.h>\nint grid[2][2];\nvoid done() { return 0; }\n\
                 main() { int *p = grid; char z = \"a\"; done(); show(*p + 1); }\nint show(n) { printf(\"%d\", n); }";
    Desk::new().stress("a.c", loose).says(0, &[]);
    let macros = "#include <cstdio>\n#define max(a, b) ((a) > (b) ? (a) : (b))\n#include <algorithm>\n\
                  int seen;\nint walk() { seen++; }\nvoid main() { walk(); printf(\"%I64d\", (__int64)max(0, seen)); }";
    Desk::new()
        .stress("a.cpp", macros)
        .says(0, &["before the macros", "`walk` can end", "%I64d", "`void main`"]);
}

#[test]
#[ignore = "needs c++ with the sanitizers"]
fn the_sanitizers_name_the_users_line() {
    let source = "#include <cstdio>\n#include <vector>\nint main() {\nstd::vector<int> v(9);\nvolatile int x = v[9];\nputs(\"1\"); }";
    Desk::new().stress("e.cpp", source).says(0, &["line 5"]);
}

#[test]
#[ignore = "needs c++"]
fn a_file_that_is_never_opened_is_never_blamed() {
    let source = "#include <cstdio>\n#define debug(x)\nint main() {\n#ifdef DEBUG\nfreopen(\"mine.txt\", \"r\", stdin);\n#endif\n\
                  *(volatile int *)0 = 1; }";
    let outcome = Desk::new().stress_with("random-tournament --input one.in --no-fix", "a.cpp", source);
    outcome.says(1, &["Runtime error"]).lacks("mine.txt");
}

#[test]
#[ignore = "needs cc"]
fn a_stack_that_cannot_be_had_is_not_blamed_on_the_program() {
    let desk = Desk::new();
    desk.write(
        "a.c",
        "#include <stdio.h>\nint main() { volatile char big[80 << 20]; big[getchar()] = 1; puts(\"1\"); }",
    );
    let script = format!("ulimit -s 65520; exec '{PECKING}' stress random-tournament --input one.in a.c");
    finish(Command::new("sh").args(["-c", &script]).current_dir(desk.folder.path()))
        .says(1, &["64 MB"])
        .lacks("fix");
}
