//! Bare functions, of which only the returned value is judged.

use super::*;

/// Each source says false when a grid of several cells starts with 2, where `TEST` stands.
#[track_caller]
fn are_driven(name: &str, test: &str, sources: &[&str]) {
    let desk = Desk::new();
    desk.write("pass.in", "[[2]]\n[[21,2],[2,2]]\n[[2,1,2,1]]\n");
    desk.write("fail.in", "[[2,2]]\n");
    let stress = |input: &str, source: &str| {
        desk.stress_with(
            &format!("strange-printer --no-fix --input {input}"),
            name,
            source.replace("TEST", test),
        )
    };
    for source in sources {
        stress("pass.in", source).says(0, &["3 cases"]);
    }
    stress("fail.in", sources[0]).says(1, &["Wrong answer", "You said false"]);
}

#[test]
#[ignore = "needs c++"]
fn cpp() {
    let sources = [
        "#define endl '\\n'\nstatic int fast = [] { ios::sync_with_stdio(0); cin.tie(0); return 0; }();\n\
         class Solution { public: bool isPrintable(vector<vector<int>>& g) { cout << \"true\" << endl; \
         ranges::max(g[0]); return TEST; } };\n#define int long long",
        "namespace lc1591 { struct Second { int isPrintable(vector<vector<int>> g) { return TEST; } }; }\n\
         int main() { int rows; cin >> rows; return lc1591::Second().isPrintable({{1}}); }",
        "bool isPrintable(const vector<vector<int>>& g) { return TEST; }\nint main() { isPrintable({{1}}); }",
    ];
    are_driven("a.cpp", "g.size() + g[0].size() < 3 || g[0][0] != 2", &sources);
}

const PYTHON_TEST: &str = "len(g) + len(g[0]) < 3 or g[0][0] != 2";

#[test]
#[ignore = "needs python3"]
fn python() {
    let sources = [
        "class Solution:  # no stdin\n  pattern = re.compile('input()')\n  @final\n  \
         def isPrintable(self, g: List[List[int]]) -> bool:\n    \
         print('true', maxsize, inf, deque(), collections.Counter(), reduce, cache, pow(2, 2, 3))\n    return TEST",
        "class Task:\n  class Solution:\n    def isPrintable(self, g): return int(TEST)\n\
         if __name__ == '__main__':\n  import my_tests\n  print(Task.Solution().isPrintable(input().split()))",
        "@__import__('dataclasses').dataclass\nclass Box:\n  top: 'int'\ndef isPrintable(g): return TEST\nprint(isPrintable([[1]]))",
        "def isPrintable(g): return TEST\nwith open('user.out', 'w') as f:\n  \
         for g in map(loads, stdin): print(dumps(isPrintable(g)), file=f)\nexit(0)",
        // A whole program needs no driver.
        "import json, sys\nclass Solution:\n  def isPrintable(self, g): return not (TEST)\n\
         for line in sys.stdin: print(json.dumps(not Solution().isPrintable(json.loads(line))))",
    ];
    are_driven("a.py", PYTHON_TEST, &sources);
    let flood = "class Solution:\n  def isPrintable(self, g):\n    print('x' * 20_000_000)\n    return TEST";
    are_driven("a.py", PYTHON_TEST, &[flood]);
}

#[test]
#[ignore = "needs python2"]
fn python_2() {
    let source = "class Solution:\n  def isPrintable(self, g):\n    print xrange(1), collections.deque()\n    return TEST";
    are_driven("a.py", PYTHON_TEST, &[source]);
}

#[test]
#[ignore = "needs javac"]
fn java() {
    let sources = [
        "package leet.code; /* System.in */ class Solution { public boolean isPrintable(int[][] g) { \
         System.out.println(new Pair<>(List.of(), BigInteger.ONE).getKey()); return TEST; } }",
        "public class Task { class Pair {} class Driver {} public static void main(String[] a) { \
         new Task().new Solution().isPrintable(null); } \
         private class Solution { Pair p = new Pair(); boolean isPrintable(int[][] g) { return TEST; } } }",
        "public class StrangePrinterII { public static boolean isPrintable(int[][] g) { return TEST; } }",
    ];
    are_driven("a.java", "g.length + g[0].length < 3 || g[0][0] != 2", &sources);
}

#[test]
#[ignore = "takes some seconds"]
fn rust() {
    let sources = [
        "impl Solution { pub fn is_printable(g: Vec<Vec<i32>>) -> bool { println!(\"true\"); TEST } }",
        "#![allow(unused)]\npub struct Solution {}\nuse std::io::*;\nmod inner { use super::*; type S = Solution; }\n\
         fn first<'a>(g: &'a [i32]) -> &'a i32 { &g[0] }\n\
         impl Solution { fn is_printable(g: Vec<Vec<i32>>) -> bool { TEST } }\n\
         fn main() { assert!(Solution::is_printable(vec![vec![1]])); }",
        "use crate::Solution;\nimpl Solution { pub fn is_printable(g: Vec<Vec<i32>>) -> bool { TEST } }",
    ];
    are_driven("a.rs", "g.len() + g[0].len() < 3 || g[0][0] != 2", &sources);
}

#[test]
#[ignore = "needs go"]
fn go() {
    let sources = [
        "func isPrintable(g [][]int) bool { list := []int{min(1, 2)}; sort.Ints(list); fmt.Println(true); return TEST }",
        "// 1591\npackage leetcode\nimport \"fmt\"\nvar json int\nfunc isPrintable(g [][]int) bool { return TEST }\n\
         func main() { fmt.Println(isPrintable(nil), math.MaxInt32) }",
    ];
    are_driven("a.go", "len(g)+len(g[0]) < 3 || g[0][0] != 2", &sources);
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    let sources = [
        "var isPrintable = function (g) { console.log(true); return new Queue().enqueue(TEST).dequeue(); } // end",
        "class Queue {}\nconst isPrintable = (g) => +(TEST)\nmodule.exports = isPrintable\nconsole.log(isPrintable([[1]]))",
        "export default function isPrintable(g) { return TEST; }",
    ];
    are_driven("a.js", "g.length + g[0].length < 3 || g[0][0] != 2", &sources);
}

#[test]
fn a_bare_function_that_cannot_be_called_gets_the_reason_and_no_verdict() {
    let stress = |name, source| Desk::new().stress_with("strange-printer", name, source);
    for (name, source) in [
        ("a.c", "bool isPrintable(int** g, int rows, int* columns) { return true; }"),
        ("a.kt", "class Solution { fun isPrintable(g: Array<IntArray>) = true }"),
        ("a.cs", "public class Solution { public bool IsPrintable(int[][] g) => true; }"),
        ("a.rb", "def is_printable(g) true end"),
    ] {
        stress(name, source).says(2, &["a function for the judge to call", "Go and JavaScript"]);
    }
    stress("a.cpp", "class Solution {};").says(2, &["has no function `isPrintable`"]);
}

#[test]
#[ignore = "needs c++, python3 and node"]
fn a_source_that_the_driver_cannot_call_runs_alone_or_is_told_why() {
    let desk = Desk::new();
    desk.write("pass.in", "[[1]]\n");
    let stress = |name, source| desk.stress_with("strange-printer --input pass.in", name, source);
    let whole = "#include <iostream>\nbool isPrintable(std::string s) { return !s.empty(); }\n\
                 int main() { for (std::string s; getline(std::cin, s);) puts(isPrintable(s) ? \"true\" : \"false\"); }";
    stress("a.cpp", whole).says(0, &[]);
    stress("a.py", "def isPrintable(s): return s > ''\nprint(str(isPrintable(input())).lower())")
        .says(0, &[]);
    stress("a.py", "def isPrintable(self, g): return True")
        .says(2, &["a.py:1", "`class` line above it is missing"]);
    stress("a.js", "var isPrintable = (g) => _.sum(g[0]) > 0;").says(2, &["line 1 needs the package lodash"]);
}
