//! Sources in the other languages.

use std::fs;

use crate::*;

fn stress(options: &str, name: &str, source: &str, variables: &[(&str, &str)]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    finish(pecking_in(folder.path(), &format!("stress {options}")).arg(name).envs(variables.iter().copied()))
}

#[test]
#[ignore = "needs python3"]
fn a_textbook_solution_in_python_passes_with_default_options() {
    stress("musket", "my.py", include_str!("../programs/textbook.py"), &[]).ends(0, &["Passed"]);
    stress("musket", "my.py", "def (", &[]).ends(2, &["does not compile", "SyntaxError"]);
}

#[test]
#[ignore = "needs cc and c++"]
fn c_and_cpp_are_built_as_judges_do_with_the_users_flags() {
    let old =
        "#include <stdio.h>\nint main() { char n[9]; gets(n); printf(\"%d\\n\", ONLINE_JUDGE * ANSWER); }\n";
    for (name, flags) in [("old.c", "CFLAGS"), ("old.cpp", "CXXFLAGS")] {
        stress("random-tournament --size 2 --budget 0.3", name, old, &[(flags, "-DANSWER='2 - 1'")])
            .ends(0, &["-O2", "Passed"]);
        stress("random-tournament", name, old, &[]).ends(2, &["does not compile", "ANSWER"]);
    }
    stress("musket", "a.cpp", old, &[("CXX", "no-such-compiler -x")])
        .ends(2, &["cannot start `no-such-compiler`"]);
}

#[test]
#[ignore = "needs c++ with the sanitizers"]
fn the_sanitizers_name_the_line() {
    let index = "#include <cstdio>\nvolatile int a[2], b[9];\nint main() { int n; scanf(\"%d\", &n);\nprintf(\"%d\\n\", a[n] * 0); }\n";
    let heap = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); volatile int* a = new int[n];\n\nprintf(\"%d\\n\", a[n] * 0); }\n";
    stress("musket-poi", "a.cpp", index, &[]).ends(1, &["Wrong answer", "line 4: index 3 out of bounds"]);
    stress("musket-poi --sanitize", "a.cpp", heap, &[])
        .ends(1, &["Runtime error", "line 4: heap-buffer-overflow"]);
}

#[test]
#[ignore = "needs javac"]
fn java_runs_under_its_own_class_name() {
    let source = r#"package usaco.open; // public class Decoy {
        class Helper { char brace = '{'; String text = "\" public class Decoy {"; }
        public class art { public static void main(String[] args) { System.out.println(1); } }"#;
    stress("random-tournament --size 2 --budget 1", "my-solution.java", source, &[])
        .ends(0, &["art.java", "Passed"]);
}

/// Each says false when a grid of several cells starts with 2.
#[test]
#[ignore = "needs c++, python3 and javac"]
fn a_bare_class_gets_a_driver() {
    for (name, source) in [
        (
            "a.cpp",
            "// int main() {}\nclass Solution { public: int big = 1'000; bool isPrintable(vector<vector<int>>& g) { return g.size() + g[0].size() < 3 || g[0][0] != 2; } };",
        ),
        (
            "a.py",
            "class Solution:  # no stdin\n  pattern = re.compile('input()')\n  def isPrintable(self, g: List[List[int]]) -> bool:\n    return len(deque(g)) + len(g[0]) < 3 or g[0][0] != 2\n",
        ),
        (
            "a.java",
            "package leet.code; /* System.in */ class Solution { public boolean isPrintable(int[][] g) { return Arrays.asList(g).size() + g[0].length < 3 || g[0][0] != 2; } }",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), source).unwrap();
        fs::write(folder.path().join("pass.in"), "[[2]]\n[[21,2],[2,2]]\n[[2,1,2,1]]\n").unwrap();
        fs::write(folder.path().join("fail.in"), "[[2,2]]\n").unwrap();
        let stress = |input| {
            finish(&mut pecking_in(folder.path(), &format!("stress strange-printer --input {input} {name}")))
        };
        stress("pass.in").ends(0, &["3 cases of your own"]);
        stress("fail.in").ends(1, &["You said false"]);
    }
}

#[test]
#[ignore = "needs cc"]
fn a_program_gets_a_judges_stack() {
    let source =
        "#include <stdio.h>\nint main() { volatile char big[20 << 20]; big[0] = '1'; putchar(big[0]); }";
    stress("random-tournament --size 2 --budget 0.3", "a.c", source, &[]).ends(0, &["Passed"]);
}
