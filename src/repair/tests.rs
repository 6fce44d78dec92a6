//! Each kind of edit against a slip of its kind, and what holds for all of them.

use std::cell::Cell;

use super::*;
use crate::source::{Grammar, Syntax, Tokens, edited};

const ANSWER: &str = "THESE WINDOWS ARE CLEAN\n";
const REFERENCE: &str = "print(int(input()) % 10007)";

/// The body of a function, in which `«wrong¦right»` marks the slip. Every kind has a row, in the table's order.
/// After each `⇒` come what the program prints and the right output.
const SLIPS: [(Grammar, &str); KINDS.len()] = {
    use Grammar::{Cpp, Java, Python};
    [
        (Cpp, "if (a[i][j] «&&¦||» i) n++;"),
        (Python, "n = «max¦min»(i, j)"),
        (Cpp, "if («n--¦--n» == 0) i++;"),
        (Java, "if («¦!»done) n++;"),
        (Cpp, "n = a[«i + j¦(i + j)» % n][0];"),
        (Cpp, "rep(k, «i¦i + 1», j) n++;"),
        (Python, "n = a[i][j« - n¦»]"),
        (Java, "n = a[«i + j¦(i + j) % n»][j % n];"),
        (Cpp, "n = a[«j][i¦i][j»];"),
        (Cpp, "a[«i + 1][j + 1¦i][j»] = getchar() == '1';"),
        (Cpp, "if (i != j«¦ && !a[i][j]») { a[i][j] = 1; n++; }"),
        (Cpp, "memset(a, 0, sizeof(«n¦a»));"),
        (Python, "n = p.top + p.«top¦left» + p.left"),
        (Python, "a[«j].append(i¦i].append(j»)"),
        (Java, "for (int k = «0¦i»; k < n; k++) j++;"),
        (Cpp, "int table[] = {5, 6, 8, «8¦9»}; n = table[i];"),
        (Java, "done = word.charAt(i) == «'0'¦'1'»;"),
        (Cpp, "int row[«100¦205»]; row[i] = 1;"),
        (Cpp, "int low = «0¦1000000000»; if (i < low) low = i;"),
        (Cpp, "n %= «1000¦10007»;"),
        (Cpp, "«float¦double» x; scanf(\"%«f¦lf»\", &x);"),
        (Cpp, "n = «1¦1LL» << i;"),
        (Python, "print('THESE «WINDOW¦WINDOWS» ARE CLEAN')"),
        (Cpp, "printf(\"%d« ¦\\n»\", n);"),
        (Cpp, "char s[9];\nfor (i = 0; i < n; i++) s[i] = 'a';«¦\ns[i] = '\\0';»"),
        (Cpp, "char s[9];\nfgets(s, 9, stdin);«¦\ns[strcspn(s, \"\\n\")] = '\\0';»"),
        (Cpp, "n++;\n«printf(\"n = %d\", n);¦»\ni++;"),
        (Python, "«i = n\n  n = j¦n = j\n  i = n»"),
        (Python, "for k in a:\n    i += k\n  «¦  »j += k"),
        (Cpp, "if (n) return 1;\nn++;«¦\nreturn 0;»"),
        (Java, "while (i < n) { if (done) { j++;«¦ break;» } i++; }"),
        (Java, "if (i < j) n++;\n«¦else »if (i < n) n++;\n«¦else »if (done) n++;"),
        (Cpp, "int k;\n«¦cin >> k;\n»int b[k];\n«cin >> k;¦»"),
        (Cpp, "while (n--) {\n«¦memset(a, 0, sizeof(a));\n»a[i][j]++;\n}"),
        (Cpp, "int sum«¦ = 0»; sum += n; i = sum;"),
        (Cpp, "memset(a, «sizeof(a), 0¦0, sizeof(a)»);"),
        (Python, "p.add(i)\n  work(a, n, j, i, p)\n  «¦p.remove(i)\n  »return False"),
        (Python, "for k in range(«n¦n - 1, -1, -1»): i += k"),
        (
            Java,
            "«for (i = 0; i < n; i++) for (j = 0; j < n; j++)¦for (j = 0; j < n; j++) for (i = 0; i < n; i++)» a[i][j]++;",
        ),
        (Cpp, "for (i = «0; i <¦1; i <=» n; i++) j++;"),
        (Python, "while i < n:\n    j += i«¦\n    i += 1»"),
        (Python, "a = [[0] * n«] * (2 * n)¦ for _ in range(2 * n)]»"),
        (Java, "done = word« == \"END\"¦.equals(\"END\")»;"),
        (Cpp, "char s[9]; a[i][j] = s[j]«¦ - '0'»;"),
        (Cpp, "for (i = 0; i < n; i++)«;¦»\nj++;"),
        (Cpp, "«cin >> a[i][j];¦{ char digit; cin >> digit; a[i][j] = digit - '0'; }»"),
        (Cpp, "if (i < j«¦ && j» < n) n++;"),
        (Python, "if p == 'a' or «¦p == »'e' or «¦p == »'i': n = 1"),
        (Cpp, "n = i + j «^ 2¦* j» + 1;"),
        (Cpp, "if (n) exit(«1¦0»);"),
        (Cpp, "for (i = 0; i < n; i++) if («¦i + 1 < n && »a[i + 1][0]) j++;"),
        (Cpp, "if («!a[i][0] || (i <= 8 && a[0][i])¦i <= 8 && (!a[i][0] || a[0][i])») n++;"),
        (Java, "if (i «<¦<=» j && n «>¦>=» i) n++;"),
        (Python, "for c in p:\n    «¦if c == ' ': continue\n    »n += ord(c)"),
        (Cpp, "while ((n = getchar()) != '\\n'«¦ && n != EOF») i++;"),
        (Cpp, "if (n % 100 == 0) i++; else if (n % 4 == 0«¦ && n % 100 != 0») j++;"),
        (Java, "n = «i - j¦Math.abs(i - j)»;"),
        (Python, "b = «input().split()¦list(map(int, input().split()))»"),
        (Python, "line = sys.stdin.readline()«¦.strip()»"),
        (Java, "n = in.nextInt();\nword = in.«nextLine¦next»();"),
        (Cpp, "char s[9]; scanf(\"%«s¦[^\\n]»\", s);"),
        (Cpp, "#include <math.h>\nfloat x; x = «¦f»abs(x);"),
        (Cpp, "«puts(\"here\");¦»\nprintf(\"%d\", n); ⇒ here\n1¦1"),
        (Cpp, "printf(\"«You get %d coins¦Coins: %d»\\n\", n); ⇒ You get 3 coins\n¦Coins: 4\n"),
        (Python, "print(«¦*»a) ⇒ [1, 2]\n¦1 2\n"),
        (Cpp, "printf(\"«%d¦» is even\\n\"«, n¦»); ⇒ 4 is even\n¦even\n"),
        (Cpp, "while (n--) printf(\"%d«¦ »\", n); ⇒ 210¦2 1 0"),
        (Python, "for k in a: print(k, end=' ')«¦\n  print()» ⇒ 1 2 3 ¦1 2\n3\n"),
        (
            Cpp,
            "for (i = 0; i < n; i++) {\nprintf(\"%d« ¦»\", i);«¦\nif (i < n - 1) printf(\" \");»\n} ⇒ 0 1 ¦0 1",
        ),
        (Cpp, "printf(\"%d.%«¦02»d\\n\", i, j); ⇒ 3.5\n¦3.05\n"),
        (Cpp, "printf(\"«%d%d¦Low: %d, high: %d\\n»\", i, j); ⇒ 12¦Low: 1, high: 2\n ⇒ 34¦Low: 3, high: 4\n"),
        (
            Cpp,
            "if (n) puts(\"Leap\");«¦\nelse printf(\"Not leap\\n\");» ⇒ ¦Not leap\n ⇒ ¦Not leap\n ⇒ ¦Leap\n",
        ),
        (Cpp, "scanf(\"%d %d\", «¦&»n, «¦&»a[i][j]);"),
        (Cpp, "double x; float y; scanf(\"%«f¦lf» %«.2¦»f %d\", &x, &y, &n);"),
        (Cpp, "printf(\"%d is even\"«¦, n»);"),
        (Cpp, "scanf(\"%d«,¦ »%d\", &i, &j);"),
        (Cpp, "scanf(\"%d%d%d\", «&i, &j, &n¦&n, &i, &j»);"),
        (Cpp, "while (scanf(\"%d\", &n)«¦ == 1») i++;"),
        (Cpp, "int year;\n«¦scanf(\"%d\", &year);\n»if (year % 4) n++;"),
    ]
};

/// Slips whose edit must come early, and say what it is for.
const EXPLAINED: &[(&str, Grammar, &str)] = {
    use Grammar::{Cpp, Java, Python};
    use purpose::*;
    &[
        (PROMPT, Cpp, "«printf(\"i? \");¦»\ncin >> i;\n«cout << \"j: \";¦»\ncin >> j; ⇒ i? j: 5\n¦5\n"),
        (PROMPT, Java, "«System.out.println(\"Mark \" + i + \":\");¦»\nn = in.nextInt(); ⇒ Mark 1:\n5\n¦5\n"),
        (PROMPT, Python, "n = int(input(«'How many? '¦»)) ⇒ How many? 5\n¦5\n"),
        (EXTRA_OUTPUT, Cpp, "«cout << \"i is \" << i << endl;¦»\ncout << n; ⇒ i is 1\n5¦5"),
        (WORDING, Cpp, "cout« << \"It is \"¦» << n << endl; ⇒ It is 5\n¦5\n"),
        (WORDING, Cpp, "cout << «¦\"Sum: \" << »n << endl; ⇒ 5\n¦Sum: 5\n"),
        (WORDING, Cpp, "printf(\"%d«¦%%»\\n\", n); ⇒ 5\n¦5%\n"),
        (WORDING, Java, "System.out.println(i + \"«/¦ of »\" + n); ⇒ 2/3\n¦1 of 3\n"),
        (WORDING, Java, "System.out.println(«i + j¦\"Sum: \" + (i + j)»); ⇒ 3\n¦Sum: 3\n"),
        (WORDING, Python, "print('«coins =¦Coins:»', n) ⇒ coins = 2.5\n¦Coins: 2\n"),
        (WORDING, Python, "print(f'«Cas¦Case» {i}«¦:» {n}') ⇒ Cas 1 7\n¦Case 1: 7\n"),
        (WORDING, Cpp, "if (n) puts(\"«Grde¦Grade» A\"); else puts(\"Grade B\"); ⇒ Grde A\n¦Grade A\n"),
        (WORDING, Python, "if n: print('«Yes¦YES»') ⇒ Yes\n¦YES\n"),
        (SPACING, Cpp, "printf(\"A: %d«¦\\n»\", i); printf(\"B: %d«¦\\n»\", j); ⇒ A: 1B: 2¦A: 1\nB: 3\n"),
        (SPACING, Cpp, "cout << i«¦ << endl»; cout << \"B\" << endl; ⇒ 1B\n¦1\nB\n"),
        (SPACING, Cpp, "cout << i << «¦\" \" << »j; ⇒ 12¦1 2"),
        (SPACING, Java, "System.out.print«¦ln»(\"A: \" + i); ⇒ A: 1B¦A: 1\nB"),
        (SPACING, Python, "for k in a: print(k«¦, end=\" \"») ⇒ 1\n2\n¦1 2\n"),
        (SPACING, Python, "print('#', n«¦, sep=\"\"») ⇒ # 1\n¦#1\n"),
        (PRECISION, Cpp, "printf(\"%«¦.2»lf\\n\", x); ⇒ 2.500000\n¦2.50\n"),
        (PRECISION, Java, "System.out.println(«x¦String.format(\"%.2f\", x)»); ⇒ 2.5\n¦2.50\n"),
        (PRECISION, Python, "print(f'Mean: {n«¦:.1f»}') ⇒ Mean: 2.25\n¦Mean: 2.2\n"),
        (PRECISION, Python, "print(«round(n, 2)¦\"%.2f\" % n») ⇒ 2.5\n¦2.50\n"),
        (WIDTH, Python, "print('{}:{«¦:02»}'.format(i, j)) ⇒ 9:5\n¦9:05\n"),
        (WIDTH, Cpp, "printf(\"%«¦4»d\\n\", n); ⇒ 12\n¦  12\n"),
        (PRINTED_LIST, Python, "print(«¦*»sorted(a)) ⇒ [1, 2]\n¦1 2\n"),
        (INTEGER_DIVISION, Java, "double mean = «¦(double) »i / n; ⇒ 2.0\n¦2.5\n"),
        (PYTHON_DIVISION, Python, "n = i «/¦//» j"),
        (OVERFLOW, Cpp, "«int¦long long» s = 0; s += n; printf(\"%«d¦lld»\", s); ⇒ -1¦4294967295"),
        (OVERFLOW, Cpp, "int k«,¦; long long» s = 0; for (k = 0; k < n; k++) s += k; ⇒ -1¦4294967295"),
        (OVERFLOW, Java, "long s = «¦1L * »i * j; ⇒ -1¦4294967295"),
        (
            MISSING_OUTPUT,
            Cpp,
            "if (n) printf(\"Mark: pass\");«¦\nelse printf(\"Mark: fail\");» ⇒ n? ¦n? Mark: fail",
        ),
        (NO_START_VALUE, Cpp, "int sum«¦ = 0»; sum += n;"),
        (STRING_IDENTITY, Java, "done = word« == \"END\"¦.equals(\"END\")»;"),
        (REST_OF_LINE, Java, "n = in.nextInt();«¦\nin.nextLine();»\nwhile (done) word = in.nextLine();"),
        (SHARED_ROWS, Python, "a = [[0] * n«] * n¦ for _ in range(n)]»"),
        (TEXT_AS_NUMBER, Python, "x = «input()¦int(input())»\n  y = «input()¦int(input())»\n  n = x + y"),
    ]
};

fn program(grammar: Grammar, body: &str) -> String {
    match grammar {
        Grammar::Cpp => format!(
            "#include <cstring>\n#define rep(x, from, to) for (int x = from; x < to; x++)\nint a[9][9], n;\n\
             int work(int i, int j) {{\n{body}\n}}\nint main() {{ work(1, 2); }}\n"
        ),
        Grammar::Java => format!(
            "class Main {{\nstatic int[][] a; static int n, i, j; static boolean done; static String word;\n\
             public static void main(String[] words) {{\n{body}\n}}\n}}\n"
        ),
        Grammar::Python => format!("def work(a, n, i, j, p):\n  {body}\nwork()\n"),
    }
}

fn tree(text: &str, grammar: Grammar) -> Tree<'_> {
    let comments: &[_] = if grammar == Grammar::Python { &[("#", "\n")] } else { &[("//", "\n")] };
    let syntax =
        Syntax { comments, quotes: &["\""], has_escapes: true, ignores_case: false, has_includes: true };
    Tree::new(&Tokens::new(text, &syntax), grammar).unwrap()
}

fn listed(text: &str, grammar: Grammar) -> Vec<Candidate> {
    candidates(&tree(text, grammar), &Hints::default(), &|| false).unwrap()
}

/// The texts of all candidates, the most natural first.
fn texts(text: &str, grammar: Grammar) -> Vec<String> {
    listed(text, grammar).iter().map(|candidate| edited(text, &candidate.edits)).collect()
}

/// The wrong program, the right one, and the hints.
fn planted(grammar: Grammar, row: &str) -> (String, String, Hints<'_>) {
    let mut fields = row.split(" ⇒ ");
    let parts = fields.next().unwrap().split(['«', '¦', '»']).enumerate();
    let without = |slip: usize| String::from_iter(parts.clone().filter(|it| it.0 % 3 != slip).map(|it| it.1));
    let outputs = fields.map(|pair| pair.split_once('¦').map(|(printed, right)| (right, printed)).unwrap());
    let (outputs, sources) = (Vec::from_iter(outputs), vec![tree(REFERENCE, Grammar::Python)]);
    let answers = outputs.iter().map(|it| it.0).collect();
    let hints = Hints { texts: vec![ANSWER], outputs, answers, sources, is_exact: true, ..Hints::default() };
    (program(grammar, &without(2)), program(grammar, &without(1)), hints)
}

fn mends(candidate: &Candidate, wrong: &str, right: &str) -> bool {
    let lines =
        |text: &str| Vec::from_iter(text.lines().filter(|it| !it.trim().is_empty()).map(str::to_owned));
    lines(&with_changes(wrong, &line_changes(wrong, &candidate.edits))) == lines(right)
}

#[test]
fn each_kind_mends_its_slip() {
    let mut missed = Vec::new();
    for (&kind, (grammar, row)) in KINDS.iter().zip(SLIPS) {
        let (wrong, right, hints) = planted(grammar, row);
        let tree = tree(&wrong, grammar);
        let proposals = proposals(&[kind], &Context::new(&tree, &hints), &|| false).unwrap();
        missed.extend((!proposals.iter().any(|it| mends(it, &wrong, &right))).then_some(row));
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn a_first_year_slip_is_mended_early_and_explained() {
    let mut missed = Vec::new();
    for &(purpose, grammar, row) in EXPLAINED {
        let (wrong, right, hints) = planted(grammar, row);
        let all = candidates(&tree(&wrong, grammar), &hints, &|| false).unwrap();
        let is_mended =
            all.iter().take(10).any(|it| mends(it, &wrong, &right) && it.purpose == Some(purpose));
        missed.extend((!is_mended).then(|| (row, line_changes(&wrong, &all[0].edits))));
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn other_slips_are_mended() {
    use Grammar::{Cpp, Java, Python};
    for (grammar, row) in [
        (Cpp, "for (i = 0; i «<¦<=» n; i++) j++;\nfor (i = 0; i «<¦<=» n; i++) j--;"),
        (Cpp, "«¦int sum = 0;\n»while (n--) {\n«int sum = 0;¦»\nsum += i;\n}"),
        (Java, "while (done) {\n  i++;«¦\n  j++;»\n}\n«j++;¦»"),
        (Python, "«¦j = 0\n  »for k in a:\n    «j = 0¦»\n    j += k"),
        (Java, "if («¦!q.isEmpty() && »q.peek() > 0) n++;"),
        (Cpp, "if («n == ('a' || 'e')¦(n == 'a' || n == 'e')») i++;"),
        (Cpp, "while (n--) if (i) «¦{ »j++;«¦ break; }»"),
        (Cpp, "while (n--) {\n«puts(\"\");¦»\ni++;\nj++;«¦\nputs(\"\");»\n}"),
        (Python, "best = «10**9¦10**18»"),
        (Python, "if i > 2«¦ and n > 1»: j += 1"),
    ] {
        let (wrong, right, _) = planted(grammar, row);
        assert!(listed(&wrong, grammar).iter().any(|it| mends(it, &wrong, &right)), "{row}");
    }
}

#[test]
fn wrong_values_get_no_edit_of_the_output() {
    use Grammar::{Cpp, Python};
    for (grammar, row) in [
        (Cpp, "printf(\"Sum: %d\\n\", n); ⇒ Sum: 3\n¦Sum: -14\n"),
        (Cpp, "printf(\"n? \"); scanf(\"%d\", &n); puts(\"none\"); ⇒ n? none\n¦n? 7\n"),
        (Cpp, "if (n) puts(\"YES\"); else puts(\"NO\"); ⇒ NO\n¦YES\n"),
        (Python, "print('Winner: nobody') ⇒ Winner: nobody\n¦Winner: Ann\n ⇒ Winner: nobody\n¦Winner: Bo\n"),
        (Python, "print('possible' if n else 'impossible') ⇒ possible\n¦impossible\n"),
        (Python, "print('Coins: one') ⇒ Coins: one\n¦Coins: 1\n"),
    ] {
        let (wrong, _, hints) = planted(grammar, row);
        let all = candidates(&tree(&wrong, grammar), &hints, &|| false).unwrap();
        let found = all.iter().find(|it| it.is_output).map(|it| line_changes(&wrong, &it.edits));
        assert_eq!(found, None, "{row}");
    }
}

#[test]
fn the_line_of_a_crash_is_edited_first() {
    let text = program(Grammar::Python, "i = a[i][n]\n  j = a[j][n]");
    for errors in [
        "line 3: index 9 out of bounds",
        "File \"a.py\", line 4, in <module>\nFile \"a.py\", line 3, in work\nFile \"/usr/lib/python3/re.py\", line 2",
        "\tat java.base/java.util.Scanner.next(Scanner.java:2)\n\tat A.work(A.java:3)\n\tat A.main(A.java:4)",
    ] {
        let hints = Hints { errors: Some(errors), ..Hints::default() };
        let all = candidates(&tree(&text, Grammar::Python), &hints, &|| false).unwrap();
        assert_eq!(line_changes(&text, &all[0].edits)[0].line, 3, "{errors}");
    }
}

#[test]
fn a_faulty_reset_is_changed_before_another_is_added() {
    for reset in ["memset(a, 0, «81¦sizeof(a)»);", "memset(a, «1¦0», sizeof(a));"] {
        let row = format!("while (n--) {{\n{reset}\na[i][j]++;\n}}");
        let (wrong, right, _) = planted(Grammar::Cpp, &row);
        let is_right = |text: &String| text.contains("memset(a, 0, sizeof(a));");
        assert_eq!(texts(&wrong, Grammar::Cpp).into_iter().find(is_right), Some(right));
    }
}

#[test]
fn the_edit_that_takes_the_slip_out_comes_before_those_that_make_up_for_it() {
    let with =
        |bound: &str| program(Grammar::Cpp, &format!("for (int k = i + 1; k {bound}; k++) n += a[i][k];"));
    let texts = texts(&with("< j - 1"), Grammar::Cpp);
    let rank = |bound| texts.iter().position(|text| *text == with(bound)).unwrap();
    assert!(rank("< j") < rank("<= j - 1"));
}

#[test]
fn a_misspelt_name_in_python_is_mended() {
    let [wrong, right] = ["return nn + i", "return n + i"].map(|body| program(Grammar::Python, body));
    assert!(texts(&wrong, Grammar::Python).contains(&right));
}

#[test]
fn nothing_is_edited_that_nothing_calls() {
    let unused = "int twice(int x) { return 2 * x; }\nint more(int x) { return twice(x) + 1; }\nconst int DX[] = {0, 1};\n\
                  #define NEXT(x) (x + 1)\nstruct Set { int size() { return 0 + 1; } };\n";
    let texts = texts(&format!("{unused}{}", program(Grammar::Cpp, "return i + j;")), Grammar::Cpp);
    assert!(!texts.is_empty() && texts.iter().all(|text| text.starts_with(unused)));
}

#[test]
fn a_statement_that_leaves_a_loop_is_switched_outside_it() {
    let (wrong, right, _) = planted(Grammar::Cpp, "while (n--) {\ni++;\n«j++;¦»\n}«¦\nj++;»");
    let moved = listed(&wrong, Grammar::Cpp).into_iter().find(|it| mends(it, &wrong, &right)).unwrap();
    assert!(wrong[moved.site.unwrap().span].starts_with("while"));
}

#[test]
fn no_edit_in_c_names_what_is_not_declared() {
    let text = "int max(int first, int second);\nint max(int a, int b) { return a > b ? a : b; }\nint main() { int n = 3; n = max(n, 2); }\n";
    for text in texts(text, Grammar::Cpp) {
        assert!(text.matches("first").count() == 1 && !text.contains("min("), "{text}");
    }
}

#[test]
fn a_call_that_names_a_file_or_starts_a_process_is_deleted_or_left_alone() {
    for (grammar, call) in [
        (Grammar::Cpp, "freopen(\"1\", \"w\", stdout);"),
        (Grammar::Cpp, "system(n < 1 ? \"a b\" : \"0\");"),
        (Grammar::Java, "new java.io.File(\"1\" + n).delete();"),
        (Grammar::Python, "os.remove('1' + str(n + 1))"),
        (Grammar::Python, "open('1', 'w').close()"),
    ] {
        let named = &call[call.find('(').unwrap()..call.find(')').unwrap()];
        let texts = texts(&program(grammar, call), grammar);
        let is_whole = |text: &String| text.contains(named) || !text.contains(&call[..4]);
        assert!(texts.iter().all(is_whole) && texts.iter().any(|text| !text.contains(named)), "{call}");
    }
}

#[test]
fn the_lines_that_are_shown_make_the_text_that_was_edited() {
    let programs = [
        (Grammar::Cpp, include_str!("../../examples/window_pains.cpp")),
        (Grammar::Java, include_str!("../../examples/musket.java")),
        (Grammar::Python, include_str!("../../examples/musket.py")),
    ];
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (grammar, text) in programs.map(|(grammar, text)| (grammar, text.replace('\n', " \u{a0}\r\n"))) {
        for candidate in listed(&text, grammar) {
            let changes = line_changes(&text, &candidate.edits);
            assert!(changes.iter().all(|it| text.lines().nth(it.line - 1) == Some(&it.before)));
            assert_eq!(words(&with_changes(&text, &changes)), words(&edited(&text, &candidate.edits)));
        }
    }
}

#[test]
fn any_piece_of_a_source_can_be_edited() {
    let programs = [
        (Grammar::Cpp, include_str!("../../benches/fix/programs/musket-template.cpp")),
        (Grammar::Java, include_str!("../../benches/fix/programs/musket-streams.java")),
        (Grammar::Python, include_str!("../../benches/fix/programs/window-pains-sets.py")),
    ];
    for (grammar, text) in programs {
        for cut in (0..text.len()).step_by(text.len() / 12) {
            let text = format!("{}é'é'{}", &text[..cut], &text[text.len().min(cut + 9)..]);
            let hints = Hints { outputs: vec![("é 1.50\n02\n", "[é1]\n2.5 é\n2")], ..Hints::default() };
            let all = candidates(&tree(&text, grammar), &hints, &|| false).unwrap();
            assert!(all.iter().all(|it| edited(&text, &it.edits) != text));
        }
    }
}

#[test]
fn listing_stops_at_the_first_check_after_it_is_cancelled() {
    let text = program(Grammar::Cpp, "n = a[i][j] + 1;");
    let (tree, checks) = (tree(&text, Grammar::Cpp), Cell::new(0));
    let list = |allowed: usize| {
        checks.set(0);
        candidates(&tree, &Hints::default(), &|| checks.replace(checks.get() + 1) >= allowed)
    };
    let edits = list(usize::MAX).unwrap().len();
    let all = checks.get();
    assert!(all > KINDS.len() + edits);
    for allowed in [0, all / 2, all - 1] {
        assert!(list(allowed).is_none());
        assert_eq!(checks.get(), allowed + 1);
    }
}

#[test]
fn a_longer_source_gets_no_more_edits_for_each_statement() {
    for (grammar, statement) in [
        (Grammar::Cpp, "int v# = n + i % #; a[v#][j] = v#; "),
        (Grammar::Java, "int v# = n; for (int k = 0; k < v#; k++) n += k;\n"),
        (Grammar::Python, "v# = p.m# + n; a[v#] = -#\n  "),
    ] {
        let proposed = |statements: usize| {
            let body = (0..statements).map(|number| statement.replace('#', &number.to_string()));
            let text = program(grammar, &body.collect::<String>());
            let (tree, hints) = (tree(&text, grammar), Hints::default());
            proposals(KINDS, &Context::new(&tree, &hints), &|| false).unwrap().len()
        };
        assert!(10 * proposed(400) < 23 * proposed(200), "{statement}");
    }
}
