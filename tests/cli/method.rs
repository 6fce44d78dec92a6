//! `explain --method` against the textbook solutions, written out here.

use serde_json::{Value, json};

use crate::*;

#[test]
fn the_table_is_the_textbooks_and_the_splits_are_a_way_to_win() {
    for (shape, n) in shapes("musket").iter().flat_map(|shape| [3, 8, 41].map(|n| (shape, n))) {
        let input = pecking(&format!("gen musket-poi --seed 3 --size {n} --shape {shape}"), "").ok();
        let table: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
        let beats = |a: usize, b: usize| table[a % n][b % n] == b'1';
        let mut meet = vec![vec![true; n + 1]; n];
        for (d, i) in (2..=n).flat_map(|d| (0..n).map(move |i| (d, i))) {
            meet[i][d] = (1..d)
                .any(|k| meet[i][k] && meet[(i + k) % n][d - k] && (beats(i, i + k) || beats(i + d, i + k)));
        }
        let digits =
            |row: &Vec<bool>| row[1..].iter().map(|&met| if met { '1' } else { '0' }).collect::<String>();
        let case = pecking("explain musket-poi --method --json", &input).json();
        assert_eq!(case["meet"], Value::from_iter(meet.iter().map(digits)));

        let text = pecking(&format!("explain musket-poi --method --who {}", case["winners"][0]), &input).ok();
        let mut standing: Vec<usize> = (1..=n).collect();
        for line in
            text.split_once("The entries that let").unwrap().1.lines().filter(|line| line.contains(" beats "))
        {
            let [.., winner, _, loser] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let [winner, loser]: [usize; 2] = [winner, loser].map(|person| person.parse().unwrap());
            let (at, left) = (standing.iter().position(|&person| person == loser).unwrap(), standing.len());
            assert!([1, left - 1].iter().any(|step| standing[(at + step) % left] == winner), "{line}");
            assert!(beats(winner - 1, loser - 1));
            standing.remove(at);
        }
        assert_eq!(json!(standing), json!([case["winners"][0]]));
    }
}

#[test]
fn the_text_works_a_true_and_a_false_entry_in_full_and_its_columns_are_people() {
    let text =
        pecking("explain musket --method", MUSKET).ok().split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "i \\ j 1 2 3 4 5 6 7 1 1 1 1 1 1 1 1 2 1 0 1 0 0 0 0 3",
        "So meet[1][5] = 1.",
        "2 or 6 beats k all three 3 1 1 no no 4 0 1 yes no 5 0 1 yes no",
        "So meet[2][6] = 0.",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn json_gains_exactly_these_keys() {
    let added = |problem: &str, input: &str| {
        let mut case = pecking(&format!("explain {problem} --json --method"), input).json();
        let plain = pecking(&format!("explain {problem} --json"), input).json();
        case.as_object_mut().unwrap().retain(|key, value| plain.get(key) != Some(value));
        case
    };
    let demand = |above, below, column| json!({"above": above, "below": below, "row": 1, "column": column});
    assert_eq!(added("random-tournament", "3\n0\n10\n"), json!({"clears": ["111", "011", "101"]}));
    assert_eq!(
        added("strange-printer", "[[5,2,5,1]]"),
        json!({"demands": [demand(2, 5, 2)], "placed": [1, 5, 2], "stuck": []})
    );
    assert_eq!(
        added("strange-printer", "[[1,2,1,2,4]]"),
        json!({"demands": [demand(1, 2, 3), demand(2, 1, 2)], "placed": [4], "stuck": [1, 2]})
    );
    assert_eq!(added("frame-up", "3 3\nQQQ\nQ.Q\nQQQ"), json!({"demands": [], "placed": ["Q"], "stuck": []}));
    // The second has a cycle as well as a stray cell.
    assert_eq!(added("desktop", "1 1 1\n1 1 1 1\n0"), json!({}));
    assert_eq!(added("desktop", "1 3 3\n1 1 1 2\n1 1 1 2\n1 3 1 1\n1 2 0"), json!({}));
}

#[test]
fn the_sort_sticks_just_where_there_is_no_order() {
    let mut seen = [0; 2];
    for problem in ["window-pains"].iter().chain(&PROBLEMS[4..]) {
        for shape in shapes(problem) {
            let size = if *problem == "window-pains" { 4 } else { 9 };
            let input = pecking(&format!("gen {problem} --seed 5 --size {size} --shape {shape}"), "").ok();
            let case = pecking(&format!("explain {problem} --json --method"), &input).json();
            let Some(stuck) = case["stuck"].as_array() else { continue };
            assert_eq!(stuck.is_empty(), case["possible"] == true, "{input}");
            let sorted =
                if problem.starts_with("modern-art") { "can have been first" } else { "is down, so" };
            let end = if stuck.is_empty() { sorted } else { "The sort stops" };
            pecking(&format!("explain {problem} --method"), &input).ends(0, &["cover each cell", end]);
            seen[usize::from(stuck.is_empty())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}
