//! C and C++.

use super::*;

/// Asserts the status, what is said, and how many compiles it took, those under the sanitizers aside.
#[track_caller]
fn takes(compiles: usize, name: &str, source: impl AsRef<[u8]>, status: i32, parts: &[&str]) -> Outcome {
    let desk = Desk::new();
    let counter =
        desk.script("count", r#"case "$*" in *=address*) ;; *) echo >>compiles ;; esac; exec "$@""#);
    let desk = desk.with("CC", &format!("{counter} gcc")).with("CXX", &format!("{counter} g++"));
    let outcome = desk.stress(name, source).says(status, parts);
    assert_eq!(fs::read(desk.folder.path().join("compiles")).unwrap().len(), compiles, "{outcome:#?}");
    outcome
}

/// A program that prints 1, with these lines above `main`, and these at its start.
fn program(above: &str, within: &str) -> String {
    format!("#include <stdio.h>\n{above}\nint main() {{ {within} puts(\"1\"); }}\n")
}

#[test]
#[ignore = "needs gcc and g++"]
fn a_right_source_takes_one_compile_and_gets_no_warning() {
    for name in ["a.c", "a.cpp", "A.CPP", "a.C", "a.Cc", "my (1) 'é' $x.cpp", "@a.cpp", "张三/a.c"] {
        takes(1, name, program("", ""), 0, &["built with", "-O2", "-DONLINE_JUDGE"]).lacks("warning");
    }
    let own = "#ifndef _WIN32\ntypedef long long __int64;\n#endif\n// %I64d, void main(), system(\"pause\")";
    takes(1, "a.cpp", program(own, "__int64 x = 1'000;"), 0, &[]).lacks("warning");
}

#[test]
#[ignore = "needs gcc and g++"]
fn a_broken_source_takes_few_compiles_and_shows_its_own_error() {
    takes(1, "a.cpp", program("", "nothing_here = 1;"), 2, &["does not compile", "a.cpp:3:", "nothing_here"]);
    takes(1, "a.cpp", program("", "int x = 1"), 2, &["expected"]);
    takes(1, "a.cpp", program("", "count++;"), 2, &["'count' was not declared"]);
    takes(2, "a.cpp", program("", "int x = \"\";"), 2, &["invalid conversion"]);
    takes(1, "a.c", program("", "nothing_here = 1;"), 2, &["'nothing_here' undeclared"]);
    takes(2, "a.cpp", program("", "strlen(typo);"), 2, &["'typo'"]).lacks("'strlen' was not");
    let new = program("#include <set>", "std::set<int>().contains(1);\ntypo();");
    takes(2, "a.cpp", new, 2, &["'typo'"]).lacks("no member");
    let old = program("#include <vector>\nusing namespace std; int next;", "next = 1;\ntypo();");
    takes(4, "a.cpp", old, 2, &["'typo'"]).lacks("ambiguous");
    takes(1, "a.cpp", program("#include <nothing>", ""), 2, &["nothing: No such file"]);
}

#[test]
#[ignore = "needs gcc and g++"]
fn only_the_headers_that_are_missed_are_supplied() {
    let above = "#include <iostream>\nusing namespace std;\nint map[4], visit[4], queue[4];";
    let within = "memset(map, 0, 4); sort(visit, visit + 4); queue[0] = INT_MAX;";
    takes(2, "a.cpp", program(above, within), 0, &["leaves out <climits>, <cstring> and <algorithm>"]);
    takes(
        2,
        "a.cpp",
        program("#define int long long\n#define int int", "std::vector<int> v;"),
        0,
        &["<vector>"],
    );
    takes(
        3,
        "a.c",
        program("", "bool b = true; int x = max(INT_MIN, 1) * getchar();"),
        0,
        &["<limits.h>", "`bool`"],
    );
}

#[test]
#[ignore = "needs g++"]
fn the_error_chooses_the_standard() {
    let globals = |names| format!("#include <vector>\nusing namespace std;\nint {names};");
    takes(
        2,
        "a.cpp",
        program(&globals("size, data[9], next"), "data[size] = next;"),
        0,
        &["gnu++98", "C++98"],
    );
    takes(2, "a.cpp", program(&globals("size"), "auto x = size;"), 0, &["gnu++14"]);
    takes(
        2,
        "a.cpp",
        program("#include <utility>", "int a = 1; std::make_pair<int, int>(a, a);"),
        0,
        &["gnu++98"],
    );
    takes(2, "a.cpp", program("void f() throw(int) {}", "register int x;"), 0, &["gnu++14"]);
    for new in
        ["std::set<int>().contains(1);", "int a[1]{}; std::ranges::sort(a);", "auto order = 1 <=> 2;", "1uz;"]
    {
        Desk::new()
            .stress("a.cpp", program("#include <algorithm>\n#include <compare>\n#include <set>", new))
            .says(0, &[]);
    }
    takes(
        2,
        "a.cpp",
        program("template <class T> concept Any = true;", ""),
        0,
        &["gnu++23", "C++20 or later"],
    );
}

#[test]
#[ignore = "needs gcc and g++"]
fn a_global_may_have_a_name_that_this_library_has_taken() {
    let above = "#include <math.h>\n#include <string.h>\nint y1, index[2]; struct { int index; } node;";
    for name in ["a.c", "a.cpp"] {
        takes(2, name, program(above, "y1 = index[node.index];"), 0, &["`y1`", "`index`"]);
    }
    let above = "#include <iostream>\nusing namespace std;\nint left;";
    Desk::new().stress("a.cpp", program(above, "left = 1; cout << std::left;")).says(0, &["`left`"]);
}

#[test]
#[ignore = "needs gcc and g++"]
fn the_habits_of_windows_judges_work() {
    let int64 = "#include <stdio.h>\nint main() { unsigned __int64 n; scanf(\"%I64u\", &n); printf(\"%I64d\\n\", n); }";
    let void = "#include <stdio.h>\nvoid main() { if (puts(\"1\")) return; }";
    let void_with_words =
        "#include <stdio.h>\nvoid\nmain(int count, char *words[]) { printf(\"%d\\n\", count); }";
    for name in ["a.c", "a.cpp"] {
        takes(3, name, int64, 0, &["`__int64`", "%I64d"]);
        takes(2, name, void, 0, &["`void main`"]);
        takes(2, name, void_with_words, 0, &["`void main`"]);
        takes(1, name, "#include <stdio.h>\nmain() { puts(\"1\"); }", 0, &[]);
        takes(
            if name == "a.c" { 2 } else { 3 },
            name,
            program("", "system(\"pause\");"),
            0,
            &["left out system"],
        );
        takes(2, name, program("", "int n; scanf_s(\"%d\", &n);"), 0, &["`scanf_s`"]);
        takes(
            3,
            name,
            program("#include \"stdafx.h\"\n#include <conio.h>", "getch();"),
            0,
            &["<stdafx.h>", "<conio.h>"],
        );
    }
    takes(3, "a.cpp", "#include <iostream.h>\nvoid main() { cout << 1 << endl; }", 0, &["<iostream.h>"]);
    takes(2, "a.cpp", program("#include <String.H>", "strlen(\"\");"), 0, &["<String.H>"]);
    takes(2, "a.cpp", program("#include <cstdio>", "char s[9]; std::gets(s); gets(s);"), 0, &["`gets`"]);
    takes(2, "a.c", program("", "char s[9]; if (*gets(s) != '1') return 1;"), 0, &["`gets`"]);
    takes(
        2,
        "a.cpp",
        program("int far[] = {1e9}; struct A { void A::f() {} };", ""),
        0,
        &["-Wno-narrowing", "-fpermissive"],
    );
}

#[test]
#[ignore = "needs g++"]
fn a_function_may_forget_to_return() {
    let above = "int seen[9];\nint walk(int at) { seen[at] = 1; for (int to = 0; to < 9; to++) if (!seen[to]) walk(to); }";
    takes(2, "a.cpp", program(above, "walk(getchar() % 9);"), 0, &["without returning a value (line 3)"]);
}

#[test]
#[ignore = "needs g++ with the sanitizers"]
fn a_missing_return_is_suspected_only_if_its_value_is_used() {
    let wrong = |within| {
        Desk::new().stress_with(
            "random-tournament --input one.in --no-fix",
            "a.cpp",
            program("int skip() { getchar(); }", within),
        )
    };
    wrong("skip(); puts(\"2\"); return 0;").says(1, &["Wrong answer"]).lacks("undefined-behaviour");
    wrong("skip(); int a[1]{}; printf(\"2%d\", a[-getchar()]); return 0;").says(1, &["on line 3 (\"index"]);
    wrong("printf(\"2%d\", skip()); return 0;").says(1, &["on line 2 (\"execution reached"]);
}

#[test]
#[ignore = "needs gcc and g++"]
fn a_c_file_may_hold_cpp() {
    takes(2, "a.c", "#include <iostream>\nint main() { std::cout << 1; }", 0, &["submit it as C++"]);
    takes(2, "a.c", program("struct Node { Node *next; }; void f(int &x) {}", ""), 0, &["submit it as C++"]);
    takes(2, "a.c", "#include <iostream>\nint main() { typo(); }", 2, &["'typo'"]);
}

#[test]
#[ignore = "needs g++"]
fn a_template_may_include_the_atcoder_library_without_using_it() {
    let above = "#include <atcoder/all>\nusing namespace atcoder;\nusing mint = modint998244353;";
    takes(2, "a.cpp", program(above, ""), 0, &["<atcoder/all>"]);
    Desk::new().stress("a.cpp", program(above, "mint x;")).says(2, &["AtCoder Library"]);
}

#[test]
#[ignore = "needs g++"]
fn the_users_flags_win_and_a_precompiled_header_is_used() {
    let source = program("", "if (ANSWER * __cplusplus != 201103) return 1;");
    let flags = "-DANSWER='(2 - 1)' -std=c++11";
    Desk::new().with("CXXFLAGS", flags).stress("a.cpp", source).says(0, &[]).lacks("gnu++");

    // Only the precompiled header defines PRECOMPILED.
    let desk = Desk::new().with("CXXFLAGS", "-Iinclude");
    let header = desk.write("include/bits/stdc++.h", "#include <stdio.h>\n#define PRECOMPILED 1\n");
    finish(Command::new("c++").args(["-O2", "-std=gnu++17", "-DONLINE_JUDGE", "-x", "c++-header", &header]))
        .ok();
    desk.write(
        "include/bits/stdc++.h",
        "#include <stdio.h>\n#ifndef PRECOMPILED\n#define PRECOMPILED 0\n#endif\n",
    );
    for within in ["", "__int64 n;"] {
        let source =
            format!("#include <bits/stdc++.h>\nint main() {{ {within} printf(\"%d\", PRECOMPILED); }}");
        desk.stress("a.cpp", source).says(0, &[]);
    }
}

/// As on macOS.
#[test]
#[ignore = "needs clang++ and libc++"]
fn clang_is_understood_and_gets_the_header_with_everything() {
    let desk = Desk::new().with("CXX", "clang++ -stdlib=libc++");
    let everything = "#include <bits/stdc++.h>\nusing namespace std;";
    desk.stress("a.cpp", program(everything, "map<int, bitset<9>> m;")).says(0, &[]).lacks("stand-in");
    desk.stress("a.cpp", program("int f() {}", "register int x; memset(&x, 0, 1); f();"))
        .says(0, &["gnu++14", "<cstring>"]);
    desk.stress("a.cpp", program("#include <set>", "auto x = std::set<int>().contains(1);"))
        .says(0, &["gnu++2"]);
    desk.stress("a.cpp", program("#include <math.h>\nint y1;", "")).says(0, &["`y1`"]);
}

#[test]
#[ignore = "needs g++ with the sanitizers"]
fn the_sanitizers_name_the_line_in_any_dialect() {
    let index = "#include <cstdio>\nvolatile __int64 a[2], b[9];\nint main() { int n; scanf(\"%d\", &n);\nprintf(\"%I64d\\n\", a[n] * 0); }\n";
    let heap = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); volatile int* a = new int[n];\n\nprintf(\"%d\\n\", a[n] * 0); }\n";
    let desk = Desk::new();
    desk.stress_with("musket-poi --no-fix", "a.cpp", index)
        .says(1, &["Wrong answer", "on line 4 (\"index 3 out of bounds"]);
    desk.stress_with("musket-poi --sanitize --no-fix", "a.cpp", heap)
        .says(1, &["Runtime error", "on line 4 (\"heap-buffer-overflow"]);
}

#[test]
#[ignore = "needs gcc"]
fn a_program_gets_a_judges_stack() {
    takes(1, "a.c", program("", "volatile char big[20 << 20]; big[0] = 1;"), 0, &[]);
}

/// GCC 14 makes errors of these warnings.
#[test]
#[ignore = "needs gcc"]
fn old_c_builds_where_the_compiler_is_strict() {
    let desk = Desk::new().with("CC", "gcc -Werror=implicit -Werror=incompatible-pointer-types");
    let source = "#include <stdio.h>\n#include <stdlib.h>\nless(int *a, int *b) { return *a - *b; }\n\
                  main() { int a[1] = {1}; qsort(a, 1, sizeof *a, less); show(*a); }\n\
                  int show(int n) { return printf(\"%d\", n); }";
    desk.stress("a.c", source)
        .says(0, &["leaves out a type", "before it declares it", "pointer of another type"]);
}

#[test]
#[ignore = "needs gcc and g++"]
fn small_liberties_are_mended_with_a_warning() {
    for name in ["a.c", "a.cpp"] {
        takes(2, name, "#include <stdio.h>\nint main() {\nputs(\"1\"); return; }", 0, &["`return 0;`"]);
        takes(2, name, program("", "char s[9]; gets_s(s, 9);"), 0, &["`gets_s`"]);
        takes(2, name, program("#pragma GCC target(\"another-processor\")", ""), 0, &[]);
    }
    let macros = "#include <iostream>\n#define max(a, b) a\n#include <algorithm>";
    takes(2, "a.cpp", program(macros, ""), 0, &["headers before the macros"]);
    let inline = "inline int f(int n) { return n; }";
    takes(2, "a.c", program(inline, "int (*volatile call)(int) = f;"), 0, &["-fgnu89-inline"]);
}

#[test]
#[ignore = "needs g++"]
fn a_template_may_include_boost() {
    let template = "#include <boost/multiprecision/cpp_int.hpp>\n#include <boost/multiprecision/cpp_dec_float.hpp>\n\
                    namespace mp = boost::multiprecision;\nusing Big = mp::cpp_int;\n\
                    using Real = mp::number<mp::cpp_dec_float<32>>;";
    Desk::new().stress("a.cpp", program(template, "")).says(0, &[]);
    Desk::new().stress("a.cpp", program("#include <boost/none.hpp>", "")).says(2, &["If it uses Boost"]);
}
