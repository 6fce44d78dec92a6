//! A file as people save it gives the clean file's answer, wherever a read happens to end.

use std::io;

use crate::*;

/// Hands over so many bytes at a time.
struct Drip<'a>(&'a [u8], usize);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.1.min(buffer.len());
        self.0.read(&mut buffer[..count])
    }
}

fn variations(problem: &str, clean: &str) -> Vec<Vec<u8>> {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(order).collect()
    };
    let mut texts = vec![
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.trim_end().into(),
        format!("{clean}\u{1a}"),
        format!("{}\u{1a}\r\n", clean.trim_end()),
        format!("\n \n{}", clean.replace('\n', "\n\n\t\n")),
        format!("    {}", clean.replace('\n', "  \n    ")),
        clean.replace(' ', "\t"),
        clean.replace(' ', "   "),
        clean.replace(' ', "\u{a0}").replace('\n', "\u{3000}\n\u{a0}"),
    ];
    let spaced = |least: usize| {
        let space = |line: &str| {
            if line.len() > least { line.chars().flat_map(|c| [c, ' ']).collect() } else { line.to_owned() }
        };
        clean.lines().map(space).collect::<Vec<_>>().join("\n")
    };
    match problem {
        "musket" | "musket-poi" | "frame-stacking" | "modern-art-bronze" => texts.push(spaced(3)),
        "window-pains" => {
            texts.extend([clean.replace(' ', ""), clean.to_lowercase(), clean.replace("END", "End")])
        }
        "strange-printer" => texts.extend([
            clean.replace("],", "],\n  ").replace("[[", "[\n  [").replace("]]", "]\n]"),
            clean.replace(',', ", ").replace("[[", "targetGrid = [["),
            clean.replace(',', " ,\n").replace("[[", "Input: targetgrid=\n[["),
        ]),
        _ => {}
    }
    match problem {
        "frame-stacking" => {
            texts.extend([clean.replacen('\n', " ", 1), format!("{clean}0 0\n"), format!("{clean}0\n0")])
        }
        "frame-up" => texts.push(clean.replacen(' ', "\n", 1)),
        _ => {}
    }
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn ordinary_variations_change_nothing() {
    for problem in PROBLEMS {
        let size = if problem == "window-pains" {
            4
        } else if problem.starts_with("frame") {
            30
        } else {
            130
        };
        for clean in [
            section(problem, "Sample input"),
            pecking(&format!("gen {problem} --seed 1 --size {size}"), "").ok(),
        ] {
            for command in [format!("solve {problem}"), format!("explain {problem} --json")] {
                let expected = pecking(&command, &clean);
                assert_eq!((expected.status, &*expected.err), (0, ""));
                let drips: &[usize] =
                    if command.starts_with("solve") { &[1, 2, 3, 7, 41, 64, 1000] } else { &[usize::MAX] };
                for variation in variations(problem, &clean) {
                    for &drip in drips {
                        let outcome = pecking_from(&command, Drip(&variation, drip));
                        assert_eq!(
                            outcome,
                            expected,
                            "{problem}, {drip} at a time: {}",
                            String::from_utf8_lossy(&variation)
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn the_diagonal_may_mix_zeros_and_ones() {
    assert_eq!(pecking("solve musket-poi", "3\n010\n011\n100\n").ok(), "3\n1\n2\n3\n");
}

#[test]
fn a_missing_last_keyword_earns_a_warning() {
    let outcome = pecking("solve window-pains", WINDOW_PAINS.replace("ENDOFINPUT\n", ""));
    assert_eq!(outcome.err, "warning: <stdin> ends without ENDOFINPUT\n");
    assert_eq!(outcome.ok().lines().count(), 2);
}

#[test]
fn a_table_that_outgrows_its_room_twice_is_read_whole() {
    for problem in ["musket-poi", "random-tournament"] {
        let input = pecking(&format!("gen {problem} --seed 1 --size 4200 --shape ladder"), "").ok();
        assert!(pecking(&format!("solve {problem}"), input).ok().starts_with("1\n"));
    }
}

#[test]
fn long_files_are_answered_in_order_up_to_the_first_fault() {
    for (problem, cases) in [("musket", 900), ("strange-printer", 900), ("window-pains", 60_000)] {
        let input = pecking(&format!("gen {problem} --seed 1 --cases {cases}"), "").ok();
        assert!(input.len() > 2_000_000);
        // `explain` works on one thread.
        let line = |line: &str| {
            let case: serde_json::Value = serde_json::from_str(line).unwrap();
            match (case["winners"].as_array(), case["possible"] == true) {
                (Some(winners), _) => {
                    winners.iter().fold(format!("{}\n", winners.len()), |text, who| format!("{text}{who}\n"))
                }
                (None, possible) if problem == "strange-printer" => format!("{possible}\n"),
                (None, possible) => {
                    format!("THESE WINDOWS ARE {}\n", if possible { "CLEAN" } else { "BROKEN" })
                }
            }
        };
        let explain =
            format!("explain {problem} --json {}", if problem == "musket" { "--who 1" } else { "" });
        assert!(
            pecking(&format!("solve {problem}"), &input).ok()
                == pecking(&explain, &input).ok().lines().map(line).collect::<String>()
        );

        let (before, after) = input.split_at(1_500_000 + input[1_500_000..].find('1').unwrap());
        let spoilt = format!("{before}x{}", &after[1..]);
        let place = format!(
            "<stdin>:{}:{}",
            before.matches('\n').count() + 1,
            before.len() - before.rfind('\n').unwrap()
        );
        let (solved, explained) =
            (pecking(&format!("solve {problem}"), &spoilt).ends(2, &[&place]), pecking(&explain, &spoilt));
        assert_eq!(solved.err, explained.err);
        assert!(solved.out == explained.out.lines().map(line).collect::<String>());
    }
}

#[test]
fn mutated_files_never_panic_and_what_validates_is_answered() {
    const PIECES: [&str; 16] = [
        "0",
        "1",
        "9",
        "A",
        ".",
        " ",
        "\n",
        "\r",
        ",",
        "]",
        "[",
        "\u{1a}",
        "\u{a0}",
        "\u{3000}x",
        "4000000000",
        "END",
    ];
    let mut below = rng(1);
    for problem in PROBLEMS {
        let sample = section(problem, "Sample input");
        for _ in 0..1500 {
            let mut input = sample.clone().into_bytes();
            for _ in 0..=below(3) {
                let at = below(input.len() + 1);
                let piece = [PIECES[below(16)].as_bytes().to_vec(), vec![below(256) as u8], vec![]]
                    [below(5).saturating_sub(2)]
                .clone();
                input.splice(at..input.len().min(at + below(3)), piece);
            }
            let solved = pecking_from(&format!("solve {problem}"), Drip(&input, 1 + below(50)));
            let at_once = pecking(&format!("solve {problem}"), &input);
            // Only a hint may depend on how much has arrived.
            assert_eq!((&solved.out, solved.err.lines().next()), (&at_once.out, at_once.err.lines().next()));
            assert!(
                solved.status == 0 || solved.status == 2 && solved.err.starts_with("error"),
                "{solved:?}"
            );
            assert!([0, 2].contains(&pecking(&format!("explain {problem}"), &input).status));
            let valid = pecking(&format!("validate {problem}"), &input);
            assert!(valid.status == 1 || valid.status == 0 && solved.status == 0, "{valid:?} {solved:?}");
        }
    }
}

/// A byte at a time, too little is at hand for the paths that read many numbers at once.
#[test]
fn numbers_read_in_bulk_are_those_read_one_by_one() {
    let mut below = rng(2);
    let mut statuses = [0; 3];
    for round in 0..600 {
        let (width, digits) = (60 + below(300), 1 + round % 3);
        let count = 10_usize.pow(digits as u32) - 1;
        let row = |_| Vec::from_iter((0..width).map(|_| (1 + below(count)).to_string())).join(" ") + "\n";
        let rows: String = (0..2).map(row).collect();
        let window = |_| {
            let left = 1 + below(width);
            format!("1 {left} {} {}\n", 1 + below(2), 1 + below(width + 1 - left))
        };
        let windows: String = (0..count).map(window).collect();
        let mut input = format!("2 {width} {count}\n{windows}{rows}");
        let pieces = ["", "", " ", "0", " 0", " 1", "\t", "\n", "\r", "x", "7", "0000000", "99999999"];
        let back = if round % 2 == 0 { below(rows.len()) } else { rows.len() + below(windows.len()) };
        let at = input.len() - 1 - back;
        input.replace_range(at..at + below(2), pieces[below(pieces.len())]);
        for command in ["explain desktop --json", "validate desktop"] {
            let (at_once, slowly) =
                (pecking(command, &input), pecking_from(command, Drip(input.as_bytes(), 1)));
            assert_eq!(
                (&at_once.out, at_once.err.lines().next()),
                (&slowly.out, slowly.err.lines().next()),
                "{input}"
            );
            statuses[at_once.status as usize] += 1;
        }
    }
    assert!(statuses.iter().all(|&count| count > 50), "{statuses:?}");
}
