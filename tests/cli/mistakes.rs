//! Real sources with one slip each get its name. `src/judge/diagnose/tests.rs` has the rules.

use std::fs;

use crate::*;

/// Musketeers, as it is usually written.
const USUAL: &str = r#"#include <stdio.h>
#include <string.h>
char s[105][105], f[205][205];
int main() {
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%s", s[i]);
        memset(f, 0, sizeof f);
        for (int d = 1; d <= n; d++)
            for (int i = 0, j = d; j < 2 * n; i++, j++) {
                f[i][j] |= d == 1;
                for (int k = i + 1; k < j; k++)
                    f[i][j] |= f[i][k] && f[k][j] && (s[i % n][k % n] == '1' || s[j % n][k % n] == '1');
            }
        int count = 0;
        for (int i = 0; i < n; i++) count += f[i][i + n];
        printf("%d\n", count);
        for (int i = 0; i < n; i++) if (f[i][i + n]) printf("%d\n", i + 1);
    }
}"#;

#[test]
#[ignore = "needs cc"]
fn slips_in_a_real_source_are_named() {
    let rows = r#"i = 0; i < n; i++) scanf("%s", s[i]);"#;
    for (right, wrong, id) in [
        ("int t, n;", r#"int t, n; freopen("data.txt", "r", stdin);"#, Some("own-file")),
        (r#"scanf("%d", &t);"#, "t = 1;", Some("skips-count")),
        (
            rows,
            r#"i = 0, x = 0; i < n * n; i++) scanf("%d", &x), s[i / n][i % n] = '0' + x;"#,
            Some("digits-as-numbers"),
        ),
        ("'1'", "1", Some("character-for-digit")),
        (r#"scanf("%d", &n);"#, r#"scanf("%d\n", &n); getchar();"#, Some("first-digit")),
        (rows, r#"i = 1; i <= n; i++) scanf("%s", s[i] + 1);"#, Some("constant-output")),
        ("memset(f, 0, sizeof f);", "", Some("stale-state")),
        ("i + 1);", "i);", Some("zero-based-output")),
        ("int count = 0;", r#"int count = 0; printf("%d\n", n);"#, Some("extra-output")),
        ("f[205][205]", "f[105][105]", Some("undefined-behaviour")),
        (" % n", "", None),
        ("d == 1", "d == 0", Some("constant-output")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        assert!(USUAL.contains(right));
        fs::write(folder.path().join("a.c"), USUAL.replace(right, wrong)).unwrap();
        let report = finish(&mut pecking_in(folder.path(), "stress musket a.c --json --seed 1 --no-fix"))
            .ends(1, &[])
            .json();
        assert_eq!(report["mistake"].as_str(), id, "{wrong}");
    }
}

#[test]
fn a_problem_lists_the_mistakes_that_it_leaves_room_for() {
    let everywhere = ["own-file", "constant-output", "layout", "extra-output", "undefined-behaviour"];
    let duels = "digits-as-numbers character-for-digit";
    let circles =
        "first-digit one-based transposed row-not-circle one-side reachability zero-based-output descending";
    let several = "first-case-only stale-state";
    let own = [
        format!("skips-count digits-as-numbers empty-line character-for-digit {circles} {several}"),
        format!("pairs-only duplicate-edges {several}"),
        format!("{duels} {circles}"),
        format!("{duels} transposed one-side reachability"),
        "pairs-only duplicate-edges".into(),
        format!("one-order-only top-first {several}"),
        "one-order-only top-first".into(),
        format!("pairs-only duplicate-edges {several}"),
        "lone-colour".into(),
        "digits-as-numbers".into(),
    ];
    let manual = fs::read_to_string(format!("{ROOT}/docs/mistakes.md")).unwrap();
    for (problem, own) in PROBLEMS.into_iter().zip(own) {
        let listed = section(problem, "Common mistakes that `pecking stress` can name");
        let ids = listed.lines().map(|line| line.split(' ').next().unwrap());
        let ids =
            ids.inspect(|id| assert!(manual.contains(&format!("| `{id}` |")), "{id} is not in the docs"));
        let (common, others): (Vec<_>, Vec<_>) = ids.partition(|id| everywhere.contains(id));
        assert_eq!((common, others.join(" ")), (everywhere.into(), own), "{problem}");
    }
}
