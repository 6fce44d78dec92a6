//! `gen` writes what the judge could ask, and a seed always gives the same bytes.

use crate::*;

#[test]
fn every_shape_is_valid_at_any_size() {
    for problem in PROBLEMS {
        let sizes: &[&str] = match problem {
            "window-pains" => &["--cases 100"],
            "musket" | "frame-stacking" => &["--size 3", "--size 4", "--size 5", "--cases 3"],
            "musket-poi" | "frame-up" => &["--size 3", "--size 4", ""],
            _ => &["--size 1", "--size 2", "--size 3", "--size 5", "--size 9"],
        };
        for (shape, size) in
            shapes(problem).iter().flat_map(|shape| sizes.iter().map(move |size| (shape, size)))
        {
            for seed in 0..8 {
                let made = pecking(&format!("gen {problem} --shape {shape} {size} --seed {seed}"), "");
                assert_eq!(made.err, "");
                pecking(&format!("validate {problem}"), made.ok()).ends(0, &["is a valid input"]);
            }
        }
    }
}

/// If this fails, a seed gives other bytes than it did in a release. Mend the generator, not the test.
#[test]
fn seeds_give_the_same_bytes_for_ever() {
    let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hashes = PROBLEMS.map(|problem| {
        let size = if problem == "window-pains" { 4 } else { 10 };
        let named =
            shapes(problem).into_iter().map(|shape| format!("--size {size} --shape {shape} --seed 7"));
        let options = named.chain((0..4).map(|seed| format!("--seed {seed}")));
        options
            .flat_map(|options| pecking(&format!("gen {problem} {options}"), "").ok().into_bytes())
            .fold(0, fnv) as u32
    });
    assert_eq!(
        hashes,
        [
            671460970, 2477231318, 1206652320, 3081323757, 1118357302, 1694934151, 2373234603, 1146503055,
            1014543785, 1731060448
        ]
    );
}

#[test]
fn shapes_are_what_their_names_say() {
    for seed in 0..30 {
        let cycle = pecking(&format!("gen desktop --shape long-cycle --seed {seed}"), "").ok();
        assert!(pecking("explain desktop --json", cycle).ok().matches("above").count() >= 4);
    }
    let staggered = pecking("gen modern-art --shape staggered --size 100 --seed 1", "").ok();
    assert_eq!(
        pecking("explain modern-art --json", staggered).json()["order"].as_array().unwrap().len(),
        25 * 25
    );
}

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_input() {
    let fresh = pecking("gen musket", "");
    assert_eq!(
        pecking(&format!("gen musket --seed {}", fresh.err.trim_start_matches("seed: ")), "").ok(),
        fresh.out
    );
}

#[test]
fn a_size_beyond_the_judges_earns_a_warning() {
    let input = pecking("gen musket --seed 1 --size 101", "").ends(0, &["warning"]).out;
    pecking("validate musket", input).ends(1, &["the number of people is 101"]);
}
