//! The workarounds, on compiler output that was saved from GCC 12, GCC 15 and Clang. No real compiler runs.

use std::path::Path;

use super::failures::Failures;
use super::language::{Attempt, Language};
use super::languages::LANGUAGES;
use super::output::CompilerOutput;
use super::recipe::Recipe;
use super::{Profile, first_diagnostic};
use crate::source::Source;

/// All that a recipe does to a build, as one text.
fn effects(recipe: &Recipe, source: &Source) -> String {
    let flags = recipe.flags().map(|flag| flag.to_string_lossy().into_owned());
    let files = recipe.files().map(|(name, _)| name.to_owned());
    let warnings = recipe.warnings().into_iter().map(|warning| warning.to_string());
    let texts = [recipe.dialect.name.into(), recipe.prelude(), language(source).rewrite(source, recipe).text];
    Vec::from_iter(flags.chain(files).chain(warnings).chain(texts)).join("\n")
}

fn language(source: &Source) -> &'static Language {
    Language::of(&source.path).unwrap()
}

fn plain(source: &Source) -> Recipe {
    language(source).plain_recipe(None, Profile::Optimised)
}

/// The effects of what is tried after this failure.
fn after_failure(name: &str, text: &str, output: &str) -> Option<String> {
    let (source, output) = (&Source::of(name, text), CompilerOutput(output.into()));
    Some(effects(&Failures::new(language(source), source).next(&plain(source), &output)?, source))
}

/// `None` if nothing is changed or said. The executable holds every text of the source.
fn after_success(name: &str, text: &str, output: &str) -> Option<String> {
    let (source, output) = (&Source::of(name, text), &CompilerOutput(output.into()));
    let mut recipe = plain(source);
    let (language, holds) = (language(source), &|_: &str| true);
    let attempt = Attempt { source, code: &language.tokens(source), recipe: &plain(source), output, holds };
    recipe.extend((language.after_success)(&attempt));
    Some(effects(&recipe, source)).filter(|after| *after != effects(&plain(source), source))
}

#[test]
fn an_error_calls_for_its_workaround() {
    for (name, text, error, effect) in [
        ("a.cpp", "memset(a);", "'memset' was not declared in this scope", "#include <cstring>"),
        ("a.cpp", "memset(a);", "use of undeclared identifier 'memset'", "#include <cstring>"),
        ("a.c", "bool b;", "unknown type name 'bool'", "#include <stdbool.h>"),
        (
            "a.cpp",
            "unsigned __int64 n;",
            "expected initializer before 'n'\n 1 | unsigned __int64 n;",
            "long long",
        ),
        (
            "a.cpp",
            "#include <conio.h>",
            "fatal error: conio.h: No such file or directory",
            "stand-in for <conio.h>",
        ),
        ("a.cpp", "int y1;", "'int y1' redeclared as different kind of entity", "int y1_;"),
        ("a.cpp", "int size;", "reference to 'size' is ambiguous", "gnu++98"),
        ("a.cpp", "s.contains(1);", "'class std::set<int>' has no member named 'contains'", "gnu++23"),
        ("a.cpp", "void main() {}", "'::main' must return 'int'", "void void_main() {}"),
        (
            "a.cpp",
            "int main() { return; }",
            "return-statement with no value, in function returning 'int'",
            "return 0;",
        ),
        (
            "a.cpp",
            "#include <algorithm>",
            "macro \"max\" passed 3 arguments, but takes just 2",
            "before the macros",
        ),
        (
            "a.cpp",
            "#include <algorithm>",
            "macro 'max' passed 3 arguments, but takes just 2",
            "before the macros",
        ),
        (
            "a.c",
            "",
            "'return' with a value, in function returning void [-Wreturn-mismatch]",
            "=return-mismatch",
        ),
        ("a.c", "", "void function 'done' should not return a value [-Wreturn-mismatch]", "=return-mismatch"),
        (
            "a.c",
            "",
            "initialization of 'int *' from incompatible pointer type 'int (*)[2]' [-Wincompatible-pointer-types]",
            "-Wno-error=incompatible-pointer-types",
        ),
        (
            "a.c",
            "",
            "incompatible pointer to integer conversion initializing 'char' [-Wint-conversion]",
            "-Wno-error=int-conversion",
        ),
        ("a.cpp", "int\u{a0}x;", "extended character is not valid in an identifier", "int x;"),
        ("a.java", "import org.omg.Any;", "package org.omg does not exist", "left out an import"),
        ("a.java", "Helper.one();", "cannot find symbol", "-sourcepath"),
        ("a.go", "package main", "\na.go:1:9: undefined: min", "func min["),
    ] {
        let effects = after_failure(name, text, &format!("{name}:1:1: error: {error}"));
        assert!(effects.as_ref().is_some_and(|effects| effects.contains(effect)), "{error}: {effects:?}");
    }
}

#[test]
fn a_real_error_calls_for_nothing() {
    assert_eq!(
        after_failure("a.cpp", "count++;", "a.cpp:1:1: error: 'count' was not declared in this scope"),
        None
    );
    assert_eq!(
        after_failure("a.cpp", "void main() {}", "a.cpp:1:1: error: expected ';' before '}' token"),
        None
    );
}

#[test]
fn a_valid_program_is_changed_only_where_its_judge_would_run_it_otherwise() {
    for (name, text, effect) in [
        ("a.c", "void main() {}", Some("void void_main() {}")),
        ("a.cpp", "std::system(\"pause\");", Some("std::abs(0);")),
        ("a.cpp", "printf(\"%I64d\");", Some("printf(\"%lld\");").filter(|_| !cfg!(windows))),
        ("a.js", "print(readline())", Some("shell.cjs")),
        ("a.cpp", "namespace task { void main() {} } int main() {}", None),
        ("a.cpp", "int main() {} // %I64d, system(\"pause\")", None),
    ] {
        let effects = after_success(name, text, "");
        assert_eq!(
            effects.as_ref().map(|it| effect.is_some_and(|effect| it.contains(effect))),
            effect.map(|_| true),
            "{text}"
        );
    }
}

#[test]
fn a_return_is_added_only_where_no_caller_uses_the_value() {
    let text = "int walk() { }\nbool show() { }\nint main() { walk(); bool done = show(); }";
    let warning = ":14: warning: no return statement in function returning non-void [-Wreturn-type]";
    let effects = after_success("a.cpp", text, &format!("a.cpp:1{warning}\na.cpp:2{warning}")).unwrap();
    assert!(effects.contains("int walk() { return {};}\nbool show() { }"), "{effects}");
    assert!(effects.contains("`show` can end without returning a value (line 2). If it does"), "{effects}");
}

#[test]
fn errors_in_a_rewritten_text_are_not_shown() {
    let source = &Source::of("a.cpp", "int y1; typo;");
    let recipe = &plain(source);
    let output = CompilerOutput("a.cpp:1:5: error: 'int y1' redeclared as different kind of entity".into());
    let mut failures = Failures::new(language(source), source);
    let renamed = failures.next(recipe, &output).unwrap();
    failures.next(&renamed, &CompilerOutput("a.cpp:1:9: error: 'y1_' was not declared".into()));
    assert!(failures.refusal().to_string().contains("'int y1' redeclared"));
}

#[test]
fn an_error_in_an_included_file_is_shown_rather_than_one_past_the_end() {
    let source = &Source::of("a.c", "#include \"notes.txt\"\n");
    let recipe = &plain(source);
    let mut failures = Failures::new(language(source), source);
    let as_cpp = failures.next(recipe, &CompilerOutput("a.c:2: error: expected '=' at end of input".into()));
    failures
        .next(&as_cpp.unwrap(), &CompilerOutput("notes.txt:1:1: error: 'word' does not name a type".into()));
    assert!(failures.refusal().to_string().contains("notes.txt:1:1"));
}

#[test]
#[cfg(unix)]
fn a_compiler_that_never_ends_is_stopped_and_the_source_is_at_fault() {
    use super::BuildError;
    use super::compile::{LIMITS, compile};
    use super::language::{Commands, LANGUAGE, words};

    let commands = |_: &super::language::Target| {
        Ok(Commands { tools: vec![words!["sh", "-c", "sleep 600"]], ..Commands::default() })
    };
    let (language, source) = (Language { commands, ..LANGUAGE }, Source::of("a.c", ""));
    let limits = crate::process::Limits { time: std::time::Duration::from_millis(50), ..LIMITS };
    let error = compile(&language, &source, &plain(&source), None, limits, &|| false).err().unwrap();
    let expected = "a.c does not compile: the compiler took over 0.05 seconds";
    assert!(matches!(&error, BuildError::Refused { reason, .. } if reason == expected), "{error}");
    assert_eq!(LIMITS.time.as_secs(), 30);
}

#[test]
fn each_linker_names_what_is_undefined() {
    for text in [
        "a.cpp:(.text+0x5): undefined reference to `count'\na.cpp:(.text+0x9): undefined reference to `Box::get(int)'",
        "ld.lld: error: undefined symbol: count\n>>> referenced by a.cpp\nld.lld: error: undefined symbol: Box::get(int)",
        "Undefined symbols for architecture arm64:\n  \"_count\", referenced from:\n  \"Box::get(int)\", referenced from:",
    ] {
        assert_eq!(CompilerOutput(text.into()).undefined_symbols(), ["Box::get(int)", "count"]);
    }
}

#[test]
fn a_sanitizers_line_is_the_users() {
    let report = "==1==ERROR: AddressSanitizer: alloc-dealloc-mismatch on 0x60\n\
                  #0 0x7f in operator delete(void*) ../../../../src/libsanitizer/asan/asan_new_delete.cpp:164\n\
                  #1 0x55 in main /home/me/e.cpp:4";
    assert_eq!(first_diagnostic(report, Path::new("e.cpp")).unwrap(), "line 4: alloc-dealloc-mismatch");
}

fn named_files(extension: &str, text: &str) -> Vec<(String, usize)> {
    let source = Source::of(&format!("a.{extension}"), text);
    let language = Language::of(&source.path).unwrap();
    language
        .tokens(&source)
        .named_files(language.opens)
        .into_iter()
        .map(|file| (file.name, file.line))
        .collect()
}

#[test]
fn a_files_name_is_found_with_its_line() {
    for (extension, text) in [
        ("c", "int main() {\n  freopen(\"mine\", \"r\", stdin);\n}"),
        ("c", "#define IN \"mine\"\nFILE *in = fopen(IN, \"r\");"),
        ("cpp", "/* fopen(\"old\", \"r\"); */ char quote = '\"';\nifstream in(\"mine\");"),
        (
            "cpp",
            "void io(string s = \"\") {\nfreopen((s + \"ne\").c_str(), \"r\", stdin); }\nint main() { io(\"mi\"); }",
        ),
        ("java", "String TASK = \"mi\";\nin = new FileReader(TASK + \"ne\");"),
        ("py", "if __name__ == '__main__':\n    sys.stdin = open(r'mine')"),
        ("rs", "fn f<'a>(x: &'a str) {\nFile::open(\"mine\")"),
        ("go", "name := `mine`\nos.Open(name)"),
        ("pas", "BEGIN { assign(f, 'old'); } write('\\');\nAssign(input, 'mine');"),
        ("js", "fs.readFileSync('/dev/stdin');\nfs.readFileSync('mine');"),
    ] {
        assert_eq!(named_files(extension, text), [("mine".into(), 2)], "{text}");
    }
}

#[test]
fn any_piece_of_a_source_can_be_read() {
    let text = "#include\n#include <é\n#else\n{$if\n'\\é' \"\"\" é\\\n/* open( #endif\r\nopen(x)x=";
    for (at, _) in text.char_indices() {
        for extension in LANGUAGES.map(|language| language.extensions[0]) {
            assert_eq!([named_files(extension, &text[..at]), named_files(extension, &text[at..])], [[], []]);
        }
    }
}
