//! `draw` as far as it can be seen without a browser. tests/browser has the rest.

use std::fs;

use crate::*;

/// Draws an input in a new folder, and returns the files that appear there.
fn draw(problem: &str, input: &str, options: &str) -> (Outcome, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), input).unwrap();
    let outcome = finish(&mut pecking_in(folder.path(), &format!("draw {problem} input {options}")));
    fs::remove_file(folder.path().join("input")).unwrap();
    (
        outcome,
        fs::read_dir(folder.path())
            .unwrap()
            .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
            .collect(),
    )
}

/// The first attribute of this name, as a number.
fn attribute(svg: &str, name: &str) -> f64 {
    svg.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap().parse().unwrap()
}

#[test]
fn the_readmes_figures_are_current() {
    for (problem, input) in [("musket", MUSKET), ("window-pains", WINDOW_PAINS)] {
        let figure = fs::read_to_string(format!("{ROOT}/docs/{problem}.svg")).unwrap();
        let renew = format!("pecking draw {problem} examples/{problem}.in --case 1 -o docs/{problem}.svg");
        assert!(draw(problem, input, "--case 1 -o out.svg").1 == [figure], "renew it with `{renew}`");
    }
}

#[test]
fn every_problem_and_shape_gives_a_figure_that_names_all_within_its_edges() {
    for problem in PROBLEMS {
        for (seed, shape) in shapes(problem).iter().enumerate() {
            let size = match problem {
                "window-pains" => 4,
                "frame-up" | "frame-stacking" => 3 + seed * 5,
                _ => 1 + seed * 2,
            };
            let input =
                pecking(&format!("gen {problem} --seed {seed} --size {size} --shape {shape}"), "").ok();
            let (outcome, files) = draw(problem, &input, "-o out.svg");
            outcome.ok();
            let (figure, case) = (&files[0], pecking(&format!("explain {problem} --json"), &input).json());
            let [width, height] = ["width", "height"].map(|name| attribute(figure, name));
            let mut labels = Vec::new();
            for text in figure.lines().filter(|line| line.starts_with("<text")) {
                assert!((0.0..width).contains(&attribute(text, "x")), "{text}");
                assert!((0.0..height).contains(&attribute(text, "y")), "{text}");
                labels.push(text.split(['>', '<']).nth(2).unwrap());
            }
            let named = [("proofs", "/who"), ("order", ""), ("cycle", "/above")].into_iter().flat_map(
                |(key, name)| {
                    case[key].as_array().into_iter().flatten().map(move |item| item.pointer(name).unwrap())
                },
            );
            for name in named.chain(case.pointer("/stray/row")) {
                assert!(labels.contains(&name.to_string().trim_matches('"')), "no {name} for\n{input}");
            }
            assert!(labels.len() > 2 && figure.ends_with("</svg>\n") && !figure.contains("NaN"), "{input}");
        }
    }
}

#[test]
fn a_failure_leaves_no_file() {
    let many = pecking("gen window-pains --seed 1 --cases 101", "").ok();
    let colours = format!("[{:?}]", Vec::from_iter(1..=1001));
    for (problem, input, options, message) in [
        ("window-pains", &*many, "-o out.html", "--case"),
        ("strange-printer", &colours, "-o out.html", "1000 shapes for a drawing"),
        ("musket", &format!("{MUSKET}x"), "-o out.svg", "the end of the file"),
        ("musket", MUSKET, "-o nowhere/out.svg", "cannot write nowhere/out.svg"),
    ] {
        let (outcome, files) = draw(problem, input, options);
        outcome.ends(2, &[message]);
        assert!(files.is_empty());
    }
    assert!(draw("window-pains", &many, "-o out.html --case 101").1[0].contains("Case 101"));
}

#[test]
fn a_figure_of_one_case_among_several_says_so() {
    draw("window-pains", WINDOW_PAINS, "-o out.svg").0.ends(0, &["the first of 2 cases"]);
}
