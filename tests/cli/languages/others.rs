//! The languages besides C and C++, and what holds for all.

use super::*;

const JAVA_MAIN: &str = "public static void main(String[] a) { System.out.println(1); }";
/// A comment's opening, and a program with a space that may be replaced.
const PROGRAMS: [(&str, &str, &str); 8] = [
    ("c", "//", "#include <stdio.h>\nint main() {~puts(\"1\"); }"),
    ("cpp", "//", "#include <stdio.h>\nint main() {~puts(\"1\"); }"),
    ("rs", "//", "fn main() {~println!(\"1\"); }"),
    ("py", "#", "if True:\n~print(input())"),
    ("java", "//", "class Main {~public static void main(String[] a) { System.out.println(1); } }"),
    ("pas", "//", "var n: longint;\nbegin~readln(n); writeln(n) end."),
    ("go", "//", "package main\nimport \"fmt\"\nfunc main() {~var n int; fmt.Scan(&n); fmt.Println(n) }"),
    ("js", "//", "console.log(~require('fs').readFileSync('/dev/stdin', 'utf8').trim());"),
];

#[test]
#[ignore = "needs every language"]
fn a_source_builds_however_it_was_saved() {
    for (extension, comment, program) in PROGRAMS {
        let (desk, name) = (Desk::new(), format!("my folder/1a (é)_test.{}", extension.to_uppercase()));
        let spaced = program.replace('~', " ");
        let plain = format!("{comment} 表\r\n{spaced}\r\n");
        desk.stress(&name, format!("\u{feff}{plain}")).says(0, &[]).lacks("warning");
        let wide: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        desk.stress(&name, wide).says(0, &[]).lacks("warning");
        // GBK, Latin-1, and a character of Shift JIS that ends in a backslash.
        let old = [comment.as_bytes(), b" \xb4\xb0\xbf\xda caf\xe9 \x95\\\n", spaced.as_bytes()];
        desk.stress(&name, old.concat()).says(0, &[]).lacks("warning");
        // JavaScript takes a no-break space for a space.
        let warning = if extension == "js" { "" } else { "invisible characters" };
        desk.stress(&name, program.replace('~', "\u{a0}")).says(0, &[warning]);
    }
}

#[test]
#[ignore = "needs every language"]
fn an_error_names_the_users_file() {
    for (extension, _, program) in PROGRAMS {
        let outcome = Desk::new().stress(&format!("mine.{extension}"), program.replace('~', " ) "));
        let details = outcome.says(2, &["does not compile"]).lacks("solution.").err;
        assert!(details.matches(&format!("mine.{extension}")).count() > 1, "{details}");
    }
}

#[test]
#[ignore = "needs python3"]
fn python_3_may_mention_python_2() {
    let desk = Desk::new();
    desk.stress_with("musket --budget 2", "my.py", include_str!("../../../examples/musket.py"))
        .says(0, &["Passed"]);
    for above in [
        "import sys\nif sys.version_info[0] < 3:\n  from __builtin__ import xrange as range\n  input = raw_input",
        "try:\n  input = raw_input\nexcept NameError:\n  pass",
        "try:\n  import no_such_module\nexcept ImportError:\n  pass",
        "# LANG: PYTHON2\na, b = map(int, '12')",
        "xrange = range\nxrange(1)",
        "def unused():\n  return xrange(9)",
        "'''print 1; xrange(1)'''",
    ] {
        desk.stress("a.py", format!("{above}\nprint(input())\n")).says(0, &[]).lacks("Python 2");
    }
    desk.stress("a.py", b"# coding: gbk\n\xb4\xb0, \xbf\xda = 1, 2\nprint(\xb4\xb0)\n").says(0, &[]);
    desk.stress("a.py", "def (").says(2, &["SyntaxError"]).lacks("Python 2");
    desk.stress("a.py", "import no_such_module").says(2, &["a.py:1", "`no_such_module` is not installed"]);
}

#[test]
#[ignore = "needs python3"]
fn a_name_from_another_python_3_gets_the_reason_and_no_verdict() {
    let stress = |above: &str| Desk::new().stress("a.py", format!("{above}\nprint(input())\n"));
    for (above, name) in [
        ("import sys\nfrom fractions import Fraction, gcd", "has no `fractions.gcd`"),
        ("def main():\n  from collections import Iterable\nmain()", "has no `collections.Iterable`"),
        ("import time\nstart = time.clock()", "has no `time.clock`"),
    ] {
        stress(above).says(2, &["a.py:2", name, "another version of Python"]);
    }
    for above in [
        "try:\n  from fractions import gcd\nexcept ImportError:\n  from math import gcd",
        "import fractions\nclass Unused:\n  def lcm(a, b): return a * b // fractions.gcd(a, b)",
        "import time\ntime.clock = time.time\ntime.clock()",
        "import time\ntime = []\ntime.append(1)",
        "from collections import abc\nfrom math import *",
    ] {
        stress(above).says(0, &[]);
    }
}

const PYTHON_2: [&str; 9] = [
    "# LANG: PYTHON2\nrow = map(int, '1')\nprint(min(row) * max(row))",
    "#!/usr/bin/env python2\nprint(3 / 2)",
    "# 窗口\nprint input()",
    "import sys\nprint(map(int, sys.stdin)[0])",
    "for _ in xrange(1):\n    print(raw_input())",
    "def f():\n  for k, v in {1: 1}.iteritems(): print(k)\nf()",
    "import Queue\nprint(3 / 2)",
    "try:\n  while True: print(raw_input())\nexcept:\n  pass",
    "import sys\nprint >> sys.stdout, 1",
];

#[test]
#[ignore = "needs python3 and python2"]
fn python_2_runs_under_python_2() {
    for source in PYTHON_2 {
        Desk::new().stress("a.py", source).says(0, &["is Python 2"]);
    }
    Desk::new().stress("a.py", "print 1\nprint (").says(2, &["line 2"]);
}

#[test]
#[ignore = "needs python3"]
fn python_2_is_refused_by_name_where_none_starts() {
    let desk = Desk::new();
    let python = finish(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).ok();
    desk.script("bin/python3", &format!("exec '{}' \"$@\"", python.trim()));
    desk.script("bin/python2", "echo 'no such version' >&2; exit 127");
    let desk = desk.with("PATH", "bin");
    for source in PYTHON_2 {
        desk.stress("a.py", source).says(2, &["Python 2", "cannot start `python2`"]);
    }
}

#[test]
#[ignore = "needs javac"]
fn java_starts_at_the_class_that_a_judge_would_start() {
    let trial = "public static void main(String[] a) { System.out.println(\"trial\"); }";
    for source in [
        format!("public class Trial {{ {trial} }} class Main {{ {JAVA_MAIN} }} class Last {{ {trial} }}"),
        format!("class Trial {{ {trial} }} public final class frameup {{ {JAVA_MAIN} }}"),
        format!("class Outer {{ public static class Inner {{ {JAVA_MAIN} }} }}"),
        format!("import org.omg.CORBA.Any;\nimport java.util.Gone;\nclass A {{ {JAVA_MAIN} }}"),
        format!("class A {{ void twice() {{ for (int _ = 0; _ < 2; _++); }} {JAVA_MAIN} }}"),
        format!("import javafx.util.Pair; class A {{ Pair<A, A> pair; {JAVA_MAIN} }}"),
        format!(
            r#"package usaco . open; // public class Decoy {{
            class Helper {{ char brace = '{{'; String text = "\" public class Decoy {{"; Object type = int.class; }}
            public class art {{ {JAVA_MAIN} }}"#
        ),
    ] {
        Desk::new().stress("my-solution.java", source).says(0, &[]);
    }
    Desk::new().stress("a.java", "class A {}").says(2, &["no class with a main method"]);
}

#[test]
#[ignore = "takes some seconds"]
fn rust_finds_its_edition_and_has_no_crates() {
    let desk = Desk::new();
    let chain = "fn main() { if let Some(n) = Some(1) && n > 0 { println!(\"{n}\"); } }";
    desk.stress("a.rs", chain).says(0, &["--edition=2024"]);
    let old = "fn main() { let f: &Fn() -> u8 = &|| 1; if let 0...9 = f() { println!(\"1\"); } }";
    desk.stress("a.rs", old).says(0, &["--edition=2015"]);
    for head in ["use proconio::input;", "extern crate rand;", "#[proconio::fastout]"] {
        desk.stress("a.rs", format!("{head}\nfn main() {{}}")).says(2, &["`-- COMMAND`"]);
    }
    desk.stress("a.rs", "use std::nothing;\nfn main() { typo(); }").says(2, &["typo"]);
}

#[test]
#[ignore = "needs fpc"]
fn pascal_finds_its_mode() {
    let desk = Desk::new();
    let delphi = "function One: integer; begin Result := 1 end;\nbegin writeln(One) end.";
    desk.stress("a.pas", delphi).says(0, &["-Mdelphi"]);
    let turbo = "{$M 65520,0,655360}\nprogram solution; var i: integer;\nbegin for i := 1 to 9 do begin writeln(i); i := 9 end end.";
    desk.stress("a.pas", turbo).says(0, &["-Mtp"]);
    let project =
        "{$APPTYPE CONSOLE}\nuses SysUtils; var i: integer;\nbegin i := 100000; writeln(i div 100000) end.";
    desk.stress("a.dpr", project).says(0, &[]);
    let jump = "label 1; begin goto 1; {$IFNDEF ONLINE_JUDGE} 1: halt; {$ELSE} 1: {$ENDIF} writeln(1) end.";
    desk.stress("a.pas", jump).says(0, &["-Mfpc"]);
}

#[test]
#[ignore = "needs fpc"]
fn pascal_may_clear_the_screen_and_wait_for_a_key() {
    let source = "uses Math, CRT;\nbegin clrscr; textcolor(red); writeln(max(0, 1)); readkey end.";
    Desk::new().stress("a.pas", source).says(0, &["stand-in for the unit Crt"]);
}

#[test]
#[ignore = "needs go"]
fn go_may_be_of_any_package_and_use_min() {
    let source = "package abc\nimport \"fmt\"\nfunc main() { fmt.Println(min(3, max(0, 1), 2)) }";
    Desk::new().stress("a.go", source).says(0, &[]);
}

#[test]
#[ignore = "needs node"]
fn javascript_may_be_a_module_or_for_a_shell() {
    let desk = Desk::new();
    desk.write("package.json", r#"{"type": "module"}"#);
    let deep = "const f = (n) => (n ? f(n - 1) + 0 : 1); require('fs'); console.log(f(100000));";
    let module = "import fs from 'fs';\nconsole.log(await fs.readFileSync(0, 'utf8'));";
    for (name, source) in [("a.js", deep), ("a.js", module), ("a.mjs", module), ("a.js", "print(readline())")]
    {
        desk.stress(name, source).says(0, &[]);
    }
}

#[test]
#[ignore = "needs javac, node and python3"]
fn a_source_finds_its_neighbours_and_no_others() {
    let desk = Desk::new().with("FORCE_COLOR", "1");
    for (folder, number) in [("src", 1), (".", 2)] {
        desk.write(
            &format!("{folder}/Helper.java"),
            format!("class Helper {{ static int one = {number}; }}"),
        );
        desk.write(&format!("{folder}/one.js"), format!("module.exports = {number};"));
        desk.write(&format!("{folder}/one.py"), format!("one = {number}"));
        desk.write(&format!("{folder}/queue.py"), "print(7)");
    }
    for (name, source) in [
        ("src/a.java", "class A { public static void main(String[] a) { System.out.println(Helper.one); } }"),
        ("src/a.js", "console.log(require('./one.js'));"),
        ("src/a.mjs", "import one from './one.js';\nfor await (const _ of process.stdin) console.log(one);"),
        ("src/a.py", "import queue\nfrom one import one\nprint(one + queue.Queue().qsize())"),
    ] {
        desk.stress(name, source).says(0, &[]).lacks("warning");
    }
}
