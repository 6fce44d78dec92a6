//! The JSON keeps its contract, and its proofs pass the library's checkers.

use pecking::duel::{self, Duel, Seating, Side, Tournament};
use pecking::stack::{self, Cell, Picture, Scene, Step};
use serde_json::Value;

use crate::*;

fn from_zero(number: &Value) -> usize {
    number.as_u64().unwrap() as usize - 1
}

fn each<T>(array: &Value, item: impl Fn(&Value) -> T) -> Vec<T> {
    array.as_array().unwrap().iter().map(item).collect()
}

#[test]
fn json_has_exactly_these_keys() {
    let stray = WINDOW_PAINS.replacen("1 2 3 3", "9 2 3 3", 1);
    for (command, input, line) in [
        (
            "musket --who 2",
            MUSKET,
            r#"{"case":1,"winners":[1,3,6],"proofs":[{"who":2,"wins":false,"rivals":[1,3]}]}"#,
        ),
        (
            "random-tournament",
            "2\n1\n",
            concat!(
                r#"{"case":1,"winners":[2],"proofs":[{"who":1,"wins":false,"side":"right","rivals":[2]},"#,
                r#"{"who":2,"wins":true,"duels":[[2,1]]}]}"#
            ),
        ),
        (
            "window-pains --case 1",
            WINDOW_PAINS,
            r#"{"case":1,"possible":true,"order":[1,2,3,4,5,6,7,8,9],"orders":42}"#,
        ),
        (
            "window-pains --case 2",
            WINDOW_PAINS,
            concat!(
                r#"{"case":2,"possible":false,"cycle":[{"above":1,"below":4,"row":2,"column":2},"#,
                r#"{"above":4,"below":1,"row":2,"column":1}]}"#
            ),
        ),
        (
            "window-pains --case 1",
            &stray,
            r#"{"case":1,"possible":false,"stray":{"row":1,"column":1,"shows":9}}"#,
        ),
        (
            "desktop",
            "1 1 1\n1 1 1 1\n0",
            r#"{"case":1,"possible":false,"stray":{"row":1,"column":1,"shows":0}}"#,
        ),
        ("frame-up", "3 3\nQQQ\nQ.Q\nQQQ", r#"{"case":1,"possible":true,"order":["Q"],"orders":1}"#),
        (
            "frame-up",
            "3 3\nQQQ\nQQQ\nQQQ",
            r#"{"case":1,"possible":false,"stray":{"row":2,"column":2,"shows":"Q"}}"#,
        ),
        ("modern-art", "2\n3 3\n3 1", r#"{"case":1,"possible":true,"order":[3,1],"orders":1,"first":[3]}"#),
        ("modern-art", "2\n3 3\n3 3", r#"{"case":1,"possible":true,"order":[3],"orders":1,"first":[]}"#),
        (
            "modern-art-bronze",
            "2\n33\n33",
            r#"{"case":1,"possible":true,"order":[3],"orders":1,"first":[3]}"#,
        ),
    ] {
        assert_eq!(pecking(&format!("explain {command} --json"), input).ok(), format!("{line}\n"));
    }
}

#[test]
fn orders_are_counted_for_up_to_eighteen_shapes() {
    let orders = |shapes: u32| {
        pecking("explain strange-printer --json", format!("[{:?}]", Vec::from_iter(1..=shapes))).json()["orders"].as_u64()
    };
    assert_eq!((orders(18), orders(19)), (Some((1..=18).product()), None));
}

#[test]
fn duel_proofs_pass_the_checker() {
    for (problem, seating) in [("musket-poi", Seating::Circle), ("random-tournament", Seating::Row)] {
        for shape in shapes(problem) {
            let input = pecking(&format!("gen {problem} --seed 1 --size 40 --shape {shape}"), "").ok();
            let rows: Vec<&str> = input.lines().skip(usize::from(seating == Seating::Circle)).collect();
            let tournament = Tournament::from_fn(40, |a, b| rows[b].as_bytes()[a] == b'0').unwrap();
            let case = pecking(&format!("explain {problem} --json"), &input).json();
            for who in 0..40 {
                let json = &case["proofs"][who];
                let proof = if json["wins"] == true {
                    duel::Proof::Wins(each(&json["duels"], |duel| Duel {
                        winner: from_zero(&duel[0]),
                        loser: from_zero(&duel[1]),
                    }))
                } else {
                    let side = json["side"]
                        .as_str()
                        .map(|side| if side == "left" { Side::Left } else { Side::Right });
                    duel::Proof::Loses { side, rivals: each(&json["rivals"], from_zero) }
                };
                duel::check(&tournament, seating, who, &proof).unwrap();
                assert_eq!(json["wins"] == true, each(&case["winners"], from_zero).contains(&who));
            }
        }
    }
}

/// Unlike the engine's own tests, these run with bands of their real height.
#[test]
fn stack_proofs_pass_the_checker() {
    for (shape, seed) in
        shapes("strange-printer").iter().flat_map(|shape| (0..12).map(move |seed| (shape, seed)))
    {
        let size = 20 + 17 * seed;
        let input =
            pecking(&format!("gen strange-printer --seed {seed} --size {size} --shape {shape}"), "").ok();
        let grid: Vec<Vec<u32>> = serde_json::from_str(&input).unwrap();
        let picture =
            Picture::from_fn(size, size, |cell| Some(grid[cell.row as usize][cell.column as usize] - 1));
        let case = pecking("explain strange-printer --json", &input).json();
        let name = |number: &Value| from_zero(number) as u32;
        let step = |step: &Value| Step {
            above: name(&step["above"]),
            below: name(&step["below"]),
            cell: Cell { row: name(&step["row"]), column: name(&step["column"]) },
        };
        let proof = match case["possible"] == true {
            true => stack::Proof::Order(each(&case["order"], name)),
            false => stack::Proof::Cycle(each(&case["cycle"], step)),
        };
        stack::check(&Scene::solids(picture.unwrap()).unwrap(), &proof).unwrap();
        if shape == "long-cycle" {
            assert!(matches!(proof, stack::Proof::Cycle(steps) if steps.len() >= 4));
        }
    }
}

#[test]
fn text_shows_small_proofs_and_sums_up_large_ones() {
    pecking("explain musket", MUSKET).ends(
        0,
        &[
            "can win: 1, 3 and 6",
            "the row 3 4 5 6 7 1.\n  Only 1 or 3 can win that row",
            "One duel is enough",
        ],
    );
    pecking("explain window-pains", WINDOW_PAINS).ends(0, &["42 orders", "[4][1] 3  3"]);
    let large = pecking("gen musket --seed 1 --size 99 --shape ladder", "").ok();
    assert!(pecking("explain musket", &large).ends(0, &["--who 1"]).out.len() < 200);
    assert_eq!(pecking("explain musket --who 1", &large).ok().matches(" beats ").count(), 98);
}

#[test]
fn a_losers_reason_names_the_row_for_which_it_holds() {
    let few = pecking("gen musket --seed 5 --size 4 --shape few-winners", "").ok();
    let ladder = pecking("gen musket --seed 1 --size 99 --shape ladder", "").ok();
    for (command, input, sentence) in [
        ("musket --who 3", &*few, "3 cannot win: without 3, the others stand in the row 4 1 2."),
        (
            "musket --who 2",
            MUSKET,
            "6 cannot win the row 3 4 5 6 7 1: the people before 6 stand in the row 3 4 5. Only 3 can",
        ),
        ("musket --who 50", &ladder, "the row 51 … 99 1 … 49. Only 1 can win that row, and 1 beats 50."),
        ("random-tournament --who 1", "2\n1\n", "1 cannot win: only 2 stands after 1, and 2 beats 1."),
        (
            "random-tournament --who 3",
            "3\n0\n00\n",
            "the people before 3 stand in the row 1 2. Only 1 can win that row",
        ),
    ] {
        let text = pecking(&format!("explain {command}"), input)
            .ok()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        assert!(text.contains(sentence), "{text}");
    }
}

#[test]
fn the_judges_answer_is_given_in_words() {
    let apart = |frames: &str| {
        let row = |row: &str| {
            frames.chars().map(|letter| row.replace('X', &letter.to_string())).collect::<String>()
        };
        format!("3 {}\n{}", 3 * frames.len(), ["XXX", "X.X", "XXX"].map(row).join("\n"))
    };
    for (problem, input, answer) in [
        ("strange-printer", "[[1,2,1,2]]", "The answer is false."),
        ("frame-up", &apart("AB"), "The answer has 2 orders: AB and BA."),
        (
            "frame-up",
            &apart("ABCD"),
            "24 orders: ABCD, ABDC, ACBD, ACDB, ADBC, ADCB, BACD, BADC, BCAD, BCDA,",
        ),
        (
            "frame-up",
            &apart("ABCDEF"),
            "720 orders, and “pecking solve” prints them all. It starts with ABCDEF,",
        ),
        (
            "frame-up",
            &apart("ABCDEFGHIJKLMNOPQRS"),
            "over 10,000 orders, and “pecking solve” prints them all.",
        ),
        (
            "modern-art",
            &section("modern-art", "Sample input"),
            "14 colours can have been first: 1 that shows (colour 2) and 13 that are hidden.",
        ),
        ("modern-art", "2\n3 3\n3 3", "3 colours can have been first, all hidden."),
        ("modern-art", "2\n3 3\n3 3", "If the hidden colours are painted first, then only this order gives"),
        ("modern-art", "2\n3 3\n3 3", "Colour 3 cannot have been first: no other colour shows"),
        ("modern-art", "2\n3 3\n3 1", "Colour 1 cannot have been first: 1 is above 3 at row 2, column 2."),
        ("modern-art", "1\n1", "Colour 1 can have been first"),
        ("modern-art-bronze", "2\n12\n12", "2 colours can have been first, namely 1 and 2."),
        ("modern-art-bronze", "2\n12\n21", "it never asks this"),
    ] {
        pecking(&format!("explain {problem}"), input).ends(0, &[answer]);
    }
}

#[test]
fn odds_of_the_sample_and_below_the_floor() {
    let odds =
        each(&pecking("odds musket --json", MUSKET).json()["odds"], |chance| chance.as_f64().unwrap() * 70.0);
    assert!(
        odds.len() == 7
            && odds
                .iter()
                .zip([16, 0, 27, 0, 0, 27, 0])
                .all(|(got, want)| (got - f64::from(want)).abs() < 1e-12)
    );
    let chain = pecking("gen random-tournament --seed 1 --size 300 --shape chain", "").ok();
    pecking("odds random-tournament --json", &chain).ends(0, &[r#"{"case":1,"odds":[1e-300,0.0,"#]);
    pecking("odds random-tournament", &chain).ends(0, &["1  <1e-300\n", "2  0\n"]);
}

#[test]
fn an_input_without_its_first_line_is_told_so() {
    let advice =
        "the first line seems to be missing: here it would be `1`. The first line has the number of cases.";
    pecking("explain musket", &MUSKET[2..]).ends(2, &[advice, "`musket-poi`"]);
}
