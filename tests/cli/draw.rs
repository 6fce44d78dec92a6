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
fn the_manuals_figures_are_current() {
    const TUTORIAL: &str = "1\n4\n1001\n1110\n1010\n0111\n";
    for (name, problem, input, options) in [
        ("musket", "musket", MUSKET, ""),
        ("musket-method", "musket", TUTORIAL, "--method"),
        ("window-pains", "window-pains", WINDOW_PAINS, "--case 1"),
        ("window-pains-method", "window-pains", WINDOW_PAINS, "--case 1 --method"),
        ("window-pains-cycle", "window-pains", WINDOW_PAINS, "--case 2 --method"),
    ] {
        let figure = fs::read_to_string(format!("{ROOT}/docs/{name}.svg")).unwrap();
        let renew = format!("printf {input:?} | pecking draw {problem} {options} -o docs/{name}.svg");
        assert!(
            draw(problem, input, &format!("{options} -o out.svg")).1 == [figure],
            "renew it with `{renew}`"
        );
    }
}

/// The texts of a figure, which must fit a slide and be large enough to read there.
fn slide(problem: &str, input: &str, options: &str) -> Vec<String> {
    let (outcome, files) = draw(problem, input, &format!("-o out.svg {options}"));
    outcome.ok();
    let [width, height] = ["width", "height"].map(|name| attribute(&files[0], name));
    assert!(width <= 1280.0 && height <= 720.0 && !files[0].contains("NaN"), "{width}×{height} for\n{input}");
    let text = |text: &str| {
        assert!(
            (0.0..width).contains(&attribute(text, "x")) && (0.0..height).contains(&attribute(text, "y")),
            "{text}"
        );
        assert!(attribute(text, "font-size") >= 13.0, "{text}");
        text.split(['>', '<']).nth(2).unwrap().to_owned()
    };
    files[0].lines().filter(|line| line.starts_with("<text")).map(text).collect()
}

#[test]
fn every_figure_fits_a_slide_and_names_what_its_proof_rests_on() {
    for problem in PROBLEMS {
        let sizes: &[usize] = match problem {
            "window-pains" => &[4],
            "musket" | "musket-poi" | "random-tournament" => &[1, 7, 26, 200],
            "modern-art" => &[1, 9, 30],
            _ => &[3, 9, 60],
        };
        for (shape, size) in
            shapes(problem).iter().flat_map(|shape| sizes.iter().map(move |size| (shape, size)))
        {
            let input = pecking(&format!("gen {problem} --seed 1 --size {size} --shape {shape}"), "").ok();
            let who = if sizes.contains(&200) { format!("--who {}", size / 2 + 1) } else { String::new() };
            let (texts, case) = (
                slide(problem, &input, &who),
                pecking(&format!("explain {problem} --json {who}"), &input).json(),
            );
            let items = |path: &str| {
                case.pointer(path).and_then(|items| items.as_array()).cloned().unwrap_or_default()
            };
            // The first of nine layers may be that of the hidden colours.
            let mut names: Vec<_> = items("/order").into_iter().take(8).collect();
            names.extend(items("/proofs/0/rivals").into_iter().take(9));
            names.extend(items("/proofs/0/duels").iter().rev().take(9).map(|duel| duel[1].clone()));
            names.extend(items("/cycle").iter().take(9).map(|step| step["above"].clone()));
            for name in names {
                assert!(texts.contains(&name.to_string().replace('"', "")), "no {name} for\n{input}");
            }
            assert!(texts.len() > 3);
            if size != sizes.last().unwrap() || shape == "random" {
                slide(problem, &input, &format!("--method {who}"));
                slide(problem, &input, "--hide-answer");
            }
        }
    }
}

#[test]
fn a_figure_gives_the_answer_and_numbers_the_marks_of_a_cycle() {
    let has = |texts: &[String], text: &str| texts.iter().filter(|other| *other == text).count();
    assert_eq!(
        has(&slide("frame-up", &section("frame-up", "Sample input"), ""), "The answer has 1 order: EDABC."),
        1
    );
    assert_eq!(has(&slide("musket", MUSKET, "--who 2"), "the row"), 1);
    // No colour and no tick is a 1 or a 2, so these are the badges of the two steps and of their cells.
    let texts = slide("strange-printer", &format!("{:?}", vec![[7, 8].repeat(30); 60]), "");
    assert_eq!([has(&texts, "1"), has(&texts, "2"), has(&texts, "The answer is false.")], [2, 2, 1]);
    let wide = format!("{:?}", vec![Vec::from_iter((0..50).map(|at| u32::MAX - at % 30)); 500]);
    for options in ["", "--method", "--hide-answer"] {
        assert!(slide("strange-printer", &wide, options).iter().any(|text| text.starts_with("42949672")));
    }
}

#[test]
fn a_conflict_in_a_small_patch_is_drawn_large() {
    let input = pecking("gen strange-printer --seed 2 --size 60 --shape long-cycle", "").ok();
    let texts = slide("strange-printer", &input, "");
    assert!(texts.contains(&"Only rows 38 to 52 and columns 38 to 52 are drawn.".into()), "{texts:?}");
    let rows = input.parse::<serde_json::Value>().unwrap();
    let cells = (37..52).flat_map(|row| (37..52).map(move |column| (row, column)));
    let labels = Vec::from_iter(cells.map(|(row, column)| rows[row][column].to_string()));
    assert!(texts.windows(labels.len()).any(|texts| texts == labels));
    assert!(slide("strange-printer", &input, "--method").iter().any(|text| text.starts_with("Only rows")));
}

/// The fill of the tag on which a label stands, for each such tag.
fn tags<'a>(svg: &'a str, label: &str) -> Vec<&'a str> {
    let lines = Vec::from_iter(svg.lines());
    let is_tag =
        |pair: &&[&str]| pair[0].contains("Z\" fill") && pair[1].ends_with(&format!(">{label}</text>"));
    lines.windows(2).filter(is_tag).map(|pair| fill_of(pair[0])).collect()
}

fn fill_of(element: &str) -> &str {
    element.split_once(" fill=\"").unwrap().1.split('"').next().unwrap()
}

#[test]
fn each_shape_of_a_conflict_has_a_label_an_outline_and_a_fill_of_its_own() {
    let input = pecking("gen strange-printer --seed 4 --size 60", "").ok();
    let svg = &draw("strange-printer", &input, "-o out.svg").1[0];
    // Each has a tag in the picture and one in the cycle, which starts and ends with colour 1.
    for (label, count) in [("1", 3), ("8", 2)] {
        let fills = tags(svg, label);
        assert_eq!(fills, vec![fills[0]; count]);
        // One more path has that fill: the colour's own cells.
        assert_eq!(svg.matches(&format!("fill=\"{}\"", fills[0])).count(), count + 1);
        assert_eq!(svg.matches(&format!("stroke=\"{}\"", fills[0])).count(), 1);
    }
}

#[test]
fn shapes_too_thin_for_a_label_get_a_key_and_missing_layers_a_note() {
    let input = pecking("gen strange-printer --seed 4 --size 60 --shape cascade", "").ok();
    let (texts, rows) = (slide("strange-printer", &input, ""), input.parse::<serde_json::Value>().unwrap());
    let mut keyed = 0;
    for pair in texts.windows(2) {
        if let Some((Ok(row), Ok(column))) =
            pair[1].split_once(',').map(|(a, b)| (a.parse::<usize>(), b.parse::<usize>()))
        {
            assert_eq!(rows[row - 1][column - 1].to_string(), pair[0]);
            keyed += 1;
        }
    }
    assert_eq!(keyed, 59);
    assert!(texts.windows(2).any(|pair| pair[0].starts_with('#') && pair[1] == "are left out"));
}

#[test]
fn all_26_frames_are_drawn_in_the_first_order_that_is_printed() {
    for shape in ["crowded", "apart"] {
        let input = pecking(&format!("gen frame-stacking --seed 2 --size 30 --shape {shape}"), "").ok();
        let (texts, answer) =
            (slide("frame-stacking", &input, ""), pecking("solve frame-stacking", &input).ok());
        let is_place = |text: &str| text == "bottom" || text == "top" || text.starts_with('#');
        let layers: String =
            texts.windows(2).filter(|pair| is_place(&pair[1])).map(|pair| &*pair[0]).collect();
        assert_eq!(Some(&*layers), answer.lines().next());
        assert!(shape != "crowded" || layers.len() == 26);
        let words = texts.join(" ");
        assert_eq!(words.contains("left out here"), !answer.lines().all(|order| words.contains(order)));
    }
}

#[test]
fn a_lone_colour_is_drawn_above_the_hidden_ones() {
    assert!(
        slide("modern-art", "2\n1 1\n0 0\n", "")
            .ends_with(&["hidden", "bottom", "1", "top"].map(String::from))
    );
}

#[test]
fn the_methods_figure_has_the_finished_table_or_the_in_degrees() {
    let digits = |texts: &[String], from: &str| {
        let after = texts.iter().skip_while(|text| *text != from).skip(1);
        after.take_while(|text| text.len() == 1).cloned().collect::<String>()
    };
    let texts = slide("musket", "1\n4\n1001\n1110\n1010\n0111\n", "--method");
    assert_eq!(digits(&texts, "meet[i][j]"), ["1101", "1111", "1101", "1111"].concat());
    assert_eq!(digits(&texts, "Does i beat j?"), ["001", "110", "100", "011"].concat());
    let texts = slide("window-pains", WINDOW_PAINS, "--method --case 2");
    assert!(texts.concat().ends_with(&["13", "20", "33", "41", "50", "60", "73", "80", "93"].concat()));
    assert!(texts.join(" ").contains("1 → 4 → 1"));
}

#[test]
fn a_figure_with_the_answer_hidden_is_the_same_whatever_the_answer() {
    let without_digits = |texts: Vec<String>| texts.concat().replace(|c: char| c.is_ascii_digit(), "");
    let [clean, broken] =
        [1, 2].map(|case| slide("window-pains", WINDOW_PAINS, &format!("--hide-answer --case {case}")));
    assert_eq!(without_digits(clean), without_digits(broken));
    let figure = |options: &str| draw("musket", MUSKET, &format!("--hide-answer -o out.svg {options}")).1;
    assert!(figure("--who 1") == figure("--who 2") && figure("--method") == figure(""));
    assert!(figure("")[0].contains("Which of the 7"));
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
    assert!(draw("window-pains", &many, "-o out.html --case 101").1[0].contains(r#"data-case="101""#));
}

#[test]
fn a_figure_of_one_case_among_several_says_so() {
    draw("window-pains", WINDOW_PAINS, "-o out.svg").0.ends(0, &["the first of 2 cases"]);
}

#[test]
fn a_case_that_is_not_drawn_may_be_of_any_size() {
    let large = pecking("gen musket-poi --seed 1 --size 201", "").out;
    let input = format!("2{}\n{large}", &MUSKET[1..]);
    let (outcome, files) = draw("musket", &input, "-o out.svg");
    outcome.ends(0, &["the first of 2 cases"]);
    assert!(files[0].contains("How 1 wins"));
}

#[test]
fn a_page_stops_before_it_grows_too_large() {
    let case = pecking("gen strange-printer --seed 1 --size 500 --shape staggered", "").out;
    let noise =
        Vec::from_iter((0..500).map(|row| Vec::from_iter((0..500).map(|column| (row + column) % 2 + 1))));
    let (outcome, files) =
        draw("strange-printer", &(case + &format!("{noise:?}\n").repeat(9)), "-o out.html");
    outcome.ends(0, &["of 10 cases, since more would pass 20 MB"]);
    assert!(files[0].len() < 21_000_000);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_its_links_and_a_read_only_one_stays() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let draw = |name: &str| {
        finish(
            pecking_in(folder.path(), &format!("draw musket -o {name}"))
                .arg(format!("{ROOT}/examples/musket.in")),
        )
    };
    fs::create_dir(path("links")).unwrap();
    for (name, mode) in [("private.svg", 0o600), ("kept.svg", 0o444)] {
        fs::write(path(name), "mine").unwrap();
        fs::set_permissions(path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    for name in ["private.svg", "new.svg"] {
        symlink(format!("../{name}"), path("links").join(name)).unwrap();
        draw(&format!("links/{name}")).ok();
        assert!(
            path("links").join(name).is_symlink()
                && fs::read_to_string(path(name)).unwrap().starts_with("<svg")
        );
    }
    assert_eq!(fs::metadata(path("private.svg")).unwrap().permissions().mode() & 0o777, 0o600);
    draw("kept.svg").ends(2, &["cannot write kept.svg: it is read-only"]);
    assert_eq!(fs::read_to_string(path("kept.svg")).unwrap(), "mine");
}
