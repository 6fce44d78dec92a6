//! Each kind of fault gives its message, at its place.

use std::io;

use crate::*;

const SCREEN: &str = "START\n1 2 3 3\n4 5 6 6\n7 8 9 9\n7 8 9 9\nEND\n";

#[test]
fn malformed_input_is_named_and_placed() {
    for (problem, input, place, message) in [
        ("musket", "", "1:1", "the file is empty"),
        ("musket", " \n\n", "3:1", "the file is empty"),
        ("musket", "0\n", "1:1", "the number of cases is 0, but it must be at least 1"),
        ("musket", "1\n0\n", "2:1", "case 1: the number of people is 0"),
        ("musket", "1\n-3\n", "2:1", "expected the number of people, found `-`"),
        (
            "musket",
            "1\n3\n110\n01\n101\n",
            "4:3",
            "digit 3 of 3 in person 2's row, found the end of the line",
        ),
        (
            "musket",
            "1\n3\n1101\n",
            "3:4",
            "a line break after digit 3, the last of person 1's row, found `1`",
        ),
        ("musket", "1\n3\n\u{a0}1\u{3000}1 O\n", "3:6", "found `O`"),
        ("musket", "1\n3\n110\n011\n", "5:1", "person 3's row, found the end of the file"),
        (
            "musket",
            "1\n2\n11\n11\n",
            "4:1",
            "1 and 2 both win their duel: row 1, column 2 and row 2, column 1",
        ),
        ("musket", "1\n3\n1 1 0\n0 1 0\n1 0 1\n", "5:3", "2 and 3 both lose"),
        ("musket", "1\n1\u{1a}\n1\n", "2:2", "U+001A"),
        ("musket", "1\n99999999999999999999999\n", "2:1", "more than 19 digits"),
        ("random-tournament", "3\n0\n101\n", "3:3", "a line break after digit 2"),
        ("window-pains", "ENDOFINPUT\n", "1:1", "expected START"),
        (
            "window-pains",
            "START\n1 2 0 3\n",
            "2:5",
            "a window from 1 to 9 as cell 3 of 4 in row 1, found `0`",
        ),
        ("window-pains", "START\n12 3 3\n", "2:4", "only some digits of row 1 have a space"),
        ("window-pains", &SCREEN.replace("END", "ENDOFINPUT"), "6:1", "expected END"),
        ("desktop", "2 2 0\n", "1:5", "the number of windows is 0"),
        ("desktop", "2 2 1\n2 1 2 1\n", "2:5", "the height of window 1 to be from 1 to 1, found 2"),
        ("desktop", "1 2 1\n1 1 1 2\n11\n", "3:1", "to be from 0 to 1, found 11"),
        ("desktop", "1 4 1\n1 1 1 4\n1 1 1 1 1 1\n", "3:9", "a line break after number 4"),
        (
            "desktop",
            "1 4 1\n1 1 1 4\n1 1 1 \n1\n",
            "3:7",
            "number 4 of 4 in row 1, found the end of the line",
        ),
        ("frame-up", "3 3\naaa\n", "2:1", "a capital letter or `.`"),
        ("frame-up", "3 3\n...\n.BB\n.BB\n", "3:2", "frame B is too small"),
        ("frame-up", "1 1\n.\n", "1:1", "only dots"),
        ("frame-stacking", "0 0\n", "1:1", "the height is 0"),
        ("strange-printer", "[[1,2],[1]]", "1:11", "row 2 ends after 1 colour, but row 1 has 2"),
        ("strange-printer", "[[1,1],[1,1,1,1,1]]", "1:13", "row 2 is longer than row 1"),
        ("strange-printer", "[[0]]", "1:3", "to be from 1 to 4294967295, found 0"),
        ("strange-printer", "[[4294967296]]", "1:3", "found 4294967296"),
        ("strange-printer", "[[1.5]]", "1:4", "`,` or `]`, found `.`"),
        ("strange-printer", "[]", "1:2", "`[` to open a row"),
        ("modern-art", "2\n1 5\n", "2:3", "to be from 0 to 4, found 5"),
        ("modern-art", "1\n0\n", "1:1", "blank canvas"),
    ] {
        let outcome = pecking(&format!("solve {problem}"), input)
            .ends(2, &[&format!("<stdin>:{place}: "), message, "^"]);
        assert_eq!(outcome.out, "");
    }
    pecking("solve musket", b"1\n\xa03\n").ends(2, &["the byte 0xA0, which is not UTF-8"]);
}

#[test]
fn earlier_answers_are_not_lost() {
    for (problem, input, answers, message) in [
        ("musket", "2\n1\n1\n", "1\n1\n", "expected case 2 of 2, found the end of the file"),
        ("musket", "1\n1\n1\n1\n", "1\n1\n", "expected the end of the file after case 1"),
        ("musket", "2\n1\n1\n2\n10\n", "1\n1\n", "case 2: "),
        (
            "window-pains",
            &format!("{SCREEN}ENDOFINPUT\nSTART"),
            "THESE WINDOWS ARE CLEAN\n",
            "the end of the file",
        ),
        ("frame-stacking", "3 3\nAAA\nA.A\nAAA\n0 3\n", "A\n", "a height cannot be 0"),
        (
            "frame-stacking",
            "3 3\nAAA\nA.A\nAAA\n3 3\nAAA\nAAA\nAAA\n",
            "A\n",
            "<stdin>:5: case 2: no order gives this picture",
        ),
    ] {
        assert_eq!(pecking(&format!("solve {problem}"), input).ends(2, &[message]).out, answers);
    }
}

#[test]
fn a_broken_promise_names_the_conflict_which_explain_shows() {
    let input = "4\n1212\n0000\n0000\n0000\n";
    let steps = ["1 is above 2 at row 1, column 3", "2 is above 1 at row 1, column 2"];
    assert_eq!(pecking("solve modern-art-bronze", input).ends(2, &steps).out, "");
    pecking("explain modern-art-bronze", input).ends(0, &steps);
    pecking("validate modern-art-bronze", input).ends(1, &steps);
    pecking("solve modern-art", "3\n1 0 1\n0 0 0\n0 0 0\n")
        .ends(2, &["the background shows at row 1, column 2"]);
}

#[test]
fn a_sibling_problem_is_suggested() {
    for (tried, meant) in [
        ("musket", "musket-poi"),
        ("musket-poi", "musket"),
        ("musket-poi", "random-tournament"),
        ("modern-art", "modern-art-bronze"),
        ("window-pains", "desktop"),
    ] {
        for size in [4, 10, 200] {
            let input = pecking(&format!("gen {meant} --seed 3 --size {size} --shape random"), "").ok();
            pecking(&format!("solve {tried}"), input)
                .ends(2, &["this looks like an input for", &format!("`{meant}`")]);
        }
    }
    assert!(!pecking("solve musket", MUSKET.replace("0100001", "01x0001")).err.contains("looks like"));
}

#[test]
fn a_long_line_is_shown_in_part() {
    let outcome = pecking("solve musket-poi", format!("9000\n{}x{}\n", "1".repeat(5000), "1".repeat(3999)));
    assert!(outcome.ends(2, &["<stdin>:2:5001: ", "1x1", "..."]).err.len() < 500);
}

#[test]
fn limits_are_refused_from_the_header_and_allowed_up_to_the_edge() {
    for (command, over, edge, limit) in [
        ("solve musket-poi", "50001", "50000", "50000 people"),
        ("odds musket-poi", "4001", "4000", "4000 people"),
        ("explain musket-poi --json", "2001", "2000", "2000 people"),
        ("solve desktop", "10000 10001 1", "10000 10000 1", "100000000 cells"),
        ("solve desktop", "9 9 10000001", "9 9 10000000", "10000000 windows"),
        ("solve modern-art", "10001", "10000", "100000000 cells"),
        ("solve frame-up", "1 100000001", "1 100000000", "100000000 cells"),
        ("draw musket-poi -o x.svg", "201", "200", "200 people for a drawing"),
        ("explain musket-poi --method", "201", "200", "200 people for a drawing or the method"),
        ("draw modern-art -o x.svg", "501", "500", "250000 cells for a drawing"),
        ("draw desktop -o x.html", "9 9 1001", "9 9 1000", "1000 shapes for a drawing"),
    ] {
        pecking(command, over).ends(2, &[&format!("the limit is {limit}")]);
        pecking(command, edge).ends(2, &["found the end of the file"]);
    }
}

#[test]
fn endless_input_is_refused() {
    for problem in PROBLEMS {
        for byte in [0, b'0', b'1', b'[', b'A'] {
            pecking_from(&format!("solve {problem}"), io::repeat(byte)).ends(2, &["<stdin>:1:"]);
        }
    }
    pecking_from("solve musket", b"1\n3\n".chain(io::repeat(b'1'))).ends(2, &["<stdin>:3:4: "]);
}

#[test]
fn a_failed_read_is_not_taken_for_the_end_of_the_file() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is on fire"))
        }
    }
    for command in ["solve modern-art", "validate modern-art"] {
        assert_eq!(pecking_from(command, b"1\n1".chain(Broken)).ends(2, &["the disk is on fire"]).out, "");
    }
    pecking("solve musket no-such-file", "").ends(2, &["cannot read no-such-file"]);
    pecking("validate musket .", "").ends(2, &["cannot read ."]);
}

#[test]
fn validate_is_strict() {
    let hundred_and_one = SCREEN.repeat(101) + "ENDOFINPUT\n";
    for (problem, input, message) in [
        ("musket", &*MUSKET.replace('\n', "\r\n"), "a carriage return"),
        ("musket", &format!("\u{feff}{MUSKET}"), "a byte-order mark"),
        ("musket", MUSKET.trim_end(), "a line break after digit 7"),
        ("musket", &format!("{MUSKET}\n"), "the end of the file"),
        ("musket", &format!("0{MUSKET}"), "a leading zero"),
        ("musket", "2\n3\n111\n011\n001\n3\n", "an empty line between cases"),
        ("musket-poi", "2\n11\n01\n", "the judge allows 3 to 100"),
        ("musket-poi", "3\n011\n", "1 on the diagonal"),
        ("musket-poi", "3\n1 1 1\n", "found a space"),
        ("window-pains", SCREEN, "expected ENDOFINPUT"),
        ("window-pains", &hundred_and_one, "at most 100 cases"),
        ("window-pains", "start\n", "expected START"),
        ("window-pains", "START\n1233\n", "one space"),
        ("window-pains", "START\n9 2 3 3\n", "a window that reaches this cell"),
        ("frame-stacking", "3 3\n", "a line break after the height"),
        ("frame-up", "3\n3\n", "expected the width"),
        ("frame-up", "31 3\n", "the judge allows 3 to 30"),
        ("strange-printer", "[[1, 1]]\n", "found a space"),
        ("strange-printer", "[[61]]\n", "from 1 to 60"),
        ("strange-printer", &format!("[[{}1]]\n", "1,".repeat(60)), "at most 60 columns"),
        ("strange-printer", &format!("[{}[1]]\n", "[1],".repeat(60)), "at most 60 rows"),
        ("modern-art", "2\n1  1\n", "found a space"),
        ("modern-art-bronze", "11\n", "the judge allows 1 to 10"),
    ] {
        pecking(&format!("validate {problem}"), input).ends(1, &["<stdin>:", message]);
    }
}

#[test]
fn wrong_usage_is_status_two() {
    for (command, message) in [
        ("solve muskets", "musket"),
        ("explain musket --who 8", "there is no person 8"),
        ("explain musket --who 0", "--who"),
        ("explain musket --case 2", "there is no case 2"),
        ("odds desktop", "only the duel problems"),
        ("draw musket -o x.png", ".html or .svg"),
        ("gen musket --shape round", "choose from random"),
        ("gen musket-poi --cases 2", "holds one case"),
        ("gen musket --size 50001", "the limit is 50000"),
        ("gen window-pains --size 5", "always 4"),
        ("stress musket", "SOURCE"),
        ("stress musket a.txt", "after `--`"),
        ("stress musket --size 2 -- x", "--min-size"),
        ("stress musket --budget nan -- x", "a number of seconds"),
        ("stress musket --files ../a -- x", "without a folder"),
        ("stress musket -- no-such-program", "cannot start `no-such-program`"),
    ] {
        pecking(command, MUSKET).ends(2, &[message]);
    }
    pecking("explain window-pains --who 1", WINDOW_PAINS).ends(2, &["--who is for the duel problems"]);
}

#[test]
fn a_zip_is_called_a_zip() {
    for (command, status) in
        [("solve strange-printer", 2), ("validate musket", 1), ("stress musket --input - -- cat", 2)]
    {
        let outcome =
            pecking(command, b"PK\x03\x04\x14\0\0\0").ends(status, &["<stdin> is not text, but a zip"]);
        assert!(!outcome.err.contains("PK"));
    }
}
