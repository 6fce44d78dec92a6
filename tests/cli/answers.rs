//! `solve` against brute force over all orders, with its own reading of each format.

use std::collections::{BTreeSet, HashSet};

use crate::*;

/// Top, left, bottom and right, all inclusive.
type Extent = [usize; 4];
type Grid = Vec<Vec<usize>>;

fn digits(line: &str) -> Vec<usize> {
    line.bytes().filter(u8::is_ascii_digit).map(|digit| usize::from(digit - b'0')).collect()
}

fn numbers(line: &str) -> Vec<usize> {
    line.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

fn survivors(people: Vec<usize>, circle: bool, beats: &dyn Fn(usize, usize) -> bool) -> BTreeSet<usize> {
    if let [last] = people[..] {
        return [last].into();
    }
    let after_duel = |at: usize| {
        let (a, b) = (people[at], people[(at + 1) % people.len()]);
        survivors(
            people.iter().copied().filter(|&p| p != if beats(a, b) { b } else { a }).collect(),
            circle,
            beats,
        )
    };
    (0..people.len() - usize::from(!circle)).flat_map(after_duel).collect()
}

/// Calls `each` with every order of `items`, in lexicographic order if they are sorted.
fn permute<T: Copy>(items: &mut [T], from: usize, each: &mut impl FnMut(&[T])) {
    if from == items.len() {
        each(items);
    }
    for at in from..items.len() {
        items[from..=at].rotate_right(1);
        permute(items, from + 1, each);
        items[from..=at].rotate_left(1);
    }
}

/// The orders that give `grid`, or `None` if there are too many shapes to try them all.
fn orders(grid: &Grid, mut shapes: Vec<(usize, Extent)>, hollow: bool) -> Option<Vec<Vec<usize>>> {
    (shapes.len() <= 6).then_some(())?;
    let mut orders = Vec::new();
    permute(&mut shapes, 0, &mut |order| {
        let mut canvas = vec![vec![0; grid[0].len()]; grid.len()];
        for &(name, [top, left, bottom, right]) in order {
            for (row, column) in
                (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)))
            {
                if !hollow || [top, bottom].contains(&row) || [left, right].contains(&column) {
                    canvas[row][column] = name;
                }
            }
        }
        orders.extend((canvas == *grid).then(|| order.iter().map(|shape| shape.0).collect()));
    });
    Some(orders)
}

fn boxes(grid: &Grid) -> Vec<(usize, Extent)> {
    let names: BTreeSet<usize> = grid.concat().into_iter().filter(|&name| name > 0).collect();
    let extent = |name: usize| {
        let rows: Vec<_> = (0..grid.len()).filter(|&row| grid[row].contains(&name)).collect();
        let columns: Vec<_> =
            (0..grid[0].len()).filter(|&column| grid.iter().any(|row| row[column] == name)).collect();
        (name, [rows[0], columns[0], rows[rows.len() - 1], columns[columns.len() - 1]])
    };
    names.into_iter().map(extent).collect()
}

fn verdict(clean: bool) -> &'static str {
    if clean { "THESE WINDOWS ARE CLEAN\n" } else { "THESE WINDOWS ARE BROKEN\n" }
}

fn brute_force(problem: &str, input: &str) -> Option<String> {
    let lines: Vec<&str> = input.lines().collect();
    let rows = |from: usize, row: fn(&str) -> Vec<usize>| {
        lines[from..].iter().map(|line| row(line)).collect::<Grid>()
    };
    Some(match problem {
        "musket" | "musket-poi" => {
            let table = rows(if problem == "musket" { 2 } else { 1 }, digits);
            let winners = survivors((0..table.len()).collect(), true, &|a, b| table[a][b] == 1);
            winners
                .iter()
                .fold(format!("{}\n", winners.len()), |text, winner| format!("{text}{}\n", winner + 1))
        }
        "random-tournament" => {
            let table = rows(0, digits);
            format!("{}\n", survivors((0..table.len()).collect(), false, &|a, b| table[b][a] == 0).len())
        }
        "desktop" => {
            let (all, count) = (rows(1, numbers), numbers(lines[0])[2]);
            let windows = all[..count].iter().map(|w| [w[0] - 1, w[1] - 1, w[0] + w[2] - 2, w[1] + w[3] - 2]);
            verdict(!orders(&all[count..].to_vec(), (1..).zip(windows).collect(), false)?.is_empty()).into()
        }
        "frame-stacking" | "frame-up" => {
            let letters =
                |line: &str| line.bytes().map(|byte| if byte == b'.' { 0 } else { byte.into() }).collect();
            let grid = rows(if problem == "frame-up" { 1 } else { 2 }, letters);
            let word =
                |order: Vec<usize>| order.into_iter().map(|letter| char::from(letter as u8)).chain(['\n']);
            orders(&grid, boxes(&grid), true)?.into_iter().flat_map(word).collect()
        }
        "strange-printer" => {
            let grid: Grid = serde_json::from_str(input).unwrap();
            format!("{}\n", !orders(&grid, boxes(&grid), false)?.is_empty())
        }
        _ => {
            let grid = rows(1, if problem == "modern-art" { numbers } else { digits });
            let visible = boxes(&grid);
            // One hidden colour stands for them all. It may be any cell, and so may come first if it can hide.
            let hidden = if problem == "modern-art" { grid.len().pow(2) - visible.len() } else { 0 };
            let cells =
                (0..grid.len()).flat_map(|row| (0..grid.len()).map(move |column| [row, column, row, column]));
            let extras: Vec<_> =
                if hidden > 0 { cells.map(|cell| vec![(999, cell)]).collect() } else { vec![vec![]] };
            let mut first = HashSet::new();
            for extra in extras {
                first.extend(
                    orders(&grid, [&visible[..], &extra].concat(), false)?.iter().map(|order| order[0]),
                );
            }
            format!("{}\n", first.iter().map(|&colour| if colour == 999 { hidden } else { 1 }).sum::<usize>())
        }
    })
}

#[test]
fn seeded_cases_of_every_shape_match_brute_force() {
    for problem in PROBLEMS.into_iter().filter(|&problem| problem != "window-pains") {
        let mut answers = Vec::new();
        for (shape, seed) in shapes(problem).iter().flat_map(|shape| (0..30).map(move |seed| (shape, seed))) {
            let size = if problem.starts_with("frame") { 3 } else { 1 }
                + seed % if problem == "modern-art" { 5 } else { 7 };
            let input =
                pecking(&format!("gen {problem} --shape {shape} --size {size} --seed {seed}"), "").ok();
            if let Some(answer) = brute_force(problem, &input) {
                assert_eq!(pecking(&format!("solve {problem}"), &input).ok(), answer, "{problem}:\n{input}");
                answers.push(answer);
            }
        }
        assert!(answers.len() > 100 && answers.iter().any(|answer| *answer != answers[0]), "{problem}");
    }
}

#[test]
fn all_legal_screens_match_painting_all_orders() {
    let cells = |window: usize| [0, 1, 4, 5].map(|offset| window / 3 * 4 + window % 3 + offset);
    let mut clean = HashSet::new();
    permute(&mut [0, 1, 2, 3, 4, 5, 6, 7, 8], 0, &mut |order| {
        let mut screen = vec![0; 16];
        order.iter().for_each(|&window| cells(window).into_iter().for_each(|cell| screen[cell] = window + 1));
        clean.insert(screen);
    });
    let mut screens = vec![vec![]];
    for cell in 0..16 {
        let windows = (0..9).filter(|&window| cells(window).contains(&cell));
        screens = windows
            .flat_map(|window| screens.iter().map(move |screen| [screen, &[window + 1][..]].concat()))
            .collect();
    }
    assert_eq!((screens.len(), clean.len()), (65_536, 2_431));

    // Every way in which one cell of a clean screen can be stray, too.
    let legal = screens.len();
    let model = screens[0].clone();
    screens.extend((0..16 * 9).map(|k| [&model[..k / 9], &[k % 9 + 1], &model[k / 9 + 1..]].concat()));
    let row = |row: &[usize]| format!("{} {} {} {}\n", row[0], row[1], row[2], row[3]);
    let cases =
        screens.iter().map(|screen| format!("START\n{}END\n", screen.chunks(4).map(row).collect::<String>()));
    let input = cases.collect::<String>() + "ENDOFINPUT\n";
    let answers: String = screens.iter().map(|screen| verdict(clean.contains(screen))).collect();
    for input in [input.clone(), input.replace('\n', "\r\n"), input.replace(' ', "")] {
        assert!(pecking("solve window-pains", input).ok() == answers);
    }

    // `solve` has a table, but `explain` asks the engine.
    let mut cycles = [0; 9];
    for (line, screen) in
        pecking("explain window-pains --json", &input).ok().lines().zip(&screens).take(legal)
    {
        assert_eq!(line.contains(r#""possible":true"#), clean.contains(screen));
        cycles[line.matches("above").count()] += 1;
    }
    assert_eq!(cycles, [2_431, 0, 63_071, 0, 32, 0, 0, 0, 2]);
}

#[test]
fn the_tests_know_every_problem() {
    let listed = pecking("problems", "").ok();
    assert_eq!(Vec::from_iter(listed.lines().map(|line| line.split(' ').next().unwrap())), PROBLEMS);
}

#[test]
fn samples_give_the_judges_answers() {
    let windows = format!("{}{}", verdict(true), verdict(false));
    let answers: [&str; PROBLEMS.len()] = [
        "3\n1\n3\n6\n",
        &windows,
        "3\n1\n3\n6\n",
        "3\n",
        verdict(true),
        "EDABC\n",
        "EDABC\n",
        "true\nfalse\n",
        "14\n",
        "1\n",
    ];
    for (problem, answer) in PROBLEMS.into_iter().zip(answers) {
        assert_eq!(
            pecking(&format!("solve {problem}"), section(problem, "Sample input")).ok(),
            answer,
            "{problem}"
        );
    }
}

#[test]
fn sizes_and_colours_beyond_the_judges_limits_are_answered() {
    for (problem, input, answer) in [
        ("musket", "2\n1\n1\n\n2\n00\n11\n", "1\n1\n1\n2\n"),
        ("random-tournament", "1", "1\n"),
        ("modern-art", "1\n1\n", "1\n"),
        ("modern-art", "2\n0 0\n0 4\n", "3\n"),
        ("strange-printer", "[[4294967295,7,7,4294967295]]", "true\n"),
        ("strange-printer", "[[4294967295,7,4294967295,7]]", "false\n"),
        ("desktop", "1 2 2\n1 1 1 1\n1 2 1 1\n1 0\n", verdict(false)),
    ] {
        assert_eq!(pecking(&format!("solve {problem}"), input).ok(), answer, "{problem}: {input}");
    }
}

#[test]
fn a_problem_goes_by_any_spelling_of_its_name_and_by_its_judges_number() {
    for (problem, names) in [
        ("musket", "MUSKET spoj196 SPOJ-196 Musketeers"),
        ("window-pains", "Window-Pains window_pains WindowPains poj2585 POJ2585 zoj2193"),
        ("musket-poi", "MUSKET-POI"),
        ("frame-stacking", "poj1128"),
        ("strange-printer", "LeetCode1591"),
        ("random-tournament", "m_solutions2019_f"),
    ] {
        let expected = pecking(&format!("problems {problem}"), "").ok();
        for name in names.split(' ') {
            assert_eq!(pecking(&format!("problems {name}"), "").ok(), expected, "{name}");
        }
    }
    pecking("solve muskte", "").ends(2, &["similar", "'musket'", "window-pains"]);
    pecking("solve poj2586", "").ends(2, &["window-pains"]);
}
