//! A program in several files.

use super::*;

const CALLS_ONE: &str = "#include <stdio.h>\nint one(void);\nint main() { printf(\"%d\\n\", one()); }";

#[test]
#[ignore = "needs gcc and g++"]
fn only_the_files_that_define_what_is_undefined_are_added() {
    for extension in ["c", "cpp"] {
        let desk = Desk::new();
        for (stem, text) in [
            ("one", "#include \"base.h\"\nint one(void) { return base + 1; }"),
            ("one copy", "int one(void) { return 2; }"),
            ("base", "int base = 0;"),
            ("a", "int one(void) { return 3; } int main() {}"),
            ("b", "int one(void); void draft() { one( }"),
            ("c", "not code"),
        ] {
            desk.write(&format!("src/{stem}.{extension}"), text);
        }
        desk.write("src/base.h", "extern int base;");
        let (name, warning) = (
            format!("src/main.{extension}"),
            format!("with `one.{extension}` and `base.{extension}`. The judge may"),
        );
        desk.stress(&name, CALLS_ONE).says(0, &[&warning]);
        desk.stress_with("random-tournament --input one.in --sanitize", &name, CALLS_ONE)
            .says(0, &[&warning]);
        desk.stress(&name, format!("{CALLS_ONE}\nint one(void) {{ return 1; }}"))
            .says(0, &[])
            .lacks("warning");
        desk.stress(&name, CALLS_ONE.replace("one", "two")).says(2, &["undefined reference to `two"]);
        desk.stress(&name, CALLS_ONE.replace("main", "run")).says(2, &["undefined reference to `one"]);
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_authors_own_function_comes_before_one_that_is_supplied() {
    let desk = Desk::new();
    desk.write("max.c", "int max(int a, int b) { return a * b; }");
    let source = "#include <stdio.h>\nint main() { printf(\"%d\\n\", max(-1, -1)); }";
    desk.stress("a.c", source).says(0, &["`max.c`"]).lacks("supplied");
    let strict = desk.script("strict", r#"exec gcc -Werror=implicit-function-declaration "$@""#);
    desk.with("CC", &strict).stress("a.c", source).says(0, &["`max.c`"]).lacks("supplied");
}

#[test]
#[ignore = "needs g++"]
fn cpp_may_have_a_class_or_some_c_in_another_file() {
    let desk = Desk::new();
    desk.write("one.c", "#include <stdlib.h>\nint one(void) { return abs(-1); }");
    desk.stress("a.cpp", CALLS_ONE).says(0, &["`one.c`"]);
    desk.stress("a.cpp", CALLS_ONE.replace("int one", "extern \"C\" int one")).says(0, &["`one.c`"]);
    desk.write("Box.h", "#include <string>\nstruct Box { Box(); virtual ~Box(); std::string text(); };");
    desk.write(
        "Box.cc",
        "#include \"Box.h\"\nBox::Box() {}\nBox::~Box() {}\nstd::string Box::text() { return \"1\"; }",
    );
    let source = "#include <stdio.h>\n#include \"Box.h\"\nint main() { puts(Box().text().c_str()); }";
    desk.stress("a.cpp", source).says(0, &["with `Box.cc`."]);
}

#[test]
#[ignore = "needs gcc"]
fn an_error_in_another_file_is_shown_with_its_line() {
    let desk = Desk::new();
    desk.write("one.c", "int one(void) {\nreturn typo; }");
    desk.stress("a.c", CALLS_ONE).says(2, &["one.c:2:", "'typo'"]);
}

#[test]
#[ignore = "needs gcc"]
fn a_program_in_several_files_gets_a_fix() {
    let desk = Desk::new();
    let right = fs::read_to_string("benches/fix/programs/musket-doubled.c").unwrap();
    desk.write("one.c", "int one(void) { return 1; }");
    let wrong = right.replacen("main(", "run(", 1) + "int one(void);\nint main() {\nif (!one()) run();\n}\n";
    desk.stress_with("musket", "a.c", wrong).says(1, &["if (one()) run();"]);
}

#[test]
#[ignore = "needs go"]
fn go_finds_its_functions_types_and_methods() {
    let desk = Desk::new();
    desk.write("box.go", "package main\ntype Box struct{}");
    desk.write("get.go", "package main\nfunc (Box) get() int { return max(-1, -1) }");
    desk.write("max.go", "package main\nfunc max(a, b int) int { return a * b }\nconst zero = 0");
    desk.write("draft.go", "package main\nfunc draft() { zero( }");
    let source = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(Box{}.get() + zero) }";
    desk.stress("a.go", source).says(0, &["with `box.go`, `max.go` and `get.go`."]);
}
