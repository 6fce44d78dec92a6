//! The engine's side of the playground. tests/browser has the page's.

use serde_json::{Value, json};

use crate::problems::ALL;

fn ask(problem: &str, input: &str, mut request: Value) -> Result<Value, String> {
    for (key, default) in [("problem", json!(problem)), ("case", json!(1)), ("hidden", json!(false))] {
        request.as_object_mut().unwrap().entry(key).or_insert(default);
    }
    super::ask(&request.to_string(), input).map(|reply| reply.parse().unwrap())
}

fn touch(problem: &str, input: &str, touch: Value) -> Result<String, String> {
    ask(problem, input, json!({"ask": "touch", "touch": touch})).map(|text| text.as_str().unwrap().into())
}

/// 26 frames that do not touch, so that every order gives the picture.
fn apart() -> String {
    let row =
        |middle: bool| ('A'..='Z').flat_map(|a| [a, if middle { '.' } else { a }, a]).collect::<String>();
    format!("3\n78\n{}\n{}\n{}\n", row(false), row(true), row(false))
}

#[test]
fn a_touch_changes_only_what_it_names() {
    let ladder = "1\n3\n111\n011\n001\n";
    assert_eq!(
        touch("musket", ladder, json!({"kind": "flip", "a": 2, "b": 0})).unwrap(),
        "1\n3\n110\n011\n101\n"
    );
    assert_eq!(touch("musket", ladder, json!({"kind": "add"})).unwrap(), "1\n4\n1111\n0111\n0011\n0001\n");
    assert_eq!(
        touch("random-tournament", "3\n0\n10\n", json!({"kind": "remove", "who": 1})).unwrap(),
        "2\n1\n"
    );
    let paint = json!({"kind": "paint", "row": 0, "column": 1, "name": 4});
    assert_eq!(touch("strange-printer", "[[1,1]]\n[[2]]\n", paint).unwrap(), "[[1,5]]\n[[2]]\n");
}

#[test]
fn a_touch_that_would_break_the_input_is_refused_in_the_readers_words() {
    let paint = |name: Value| json!({"kind": "paint", "row": 1, "column": 1, "name": name});
    let refusal = touch("frame-up", "3 3\nAAA\nA.A\nAAA\n", paint(json!(1))).unwrap_err();
    assert!(refusal.ends_with("frame B is too small: a frame is at least 3×3."), "{refusal}");
    assert!(touch("modern-art", "2\n0 0\n0 1\n", paint(Value::Null)).unwrap_err().contains("blank canvas"));
    assert!(
        touch("random-tournament", "1\n", json!({"kind": "remove", "who": 0}))
            .unwrap_err()
            .contains("must stay")
    );
}

#[test]
fn the_brushes_are_those_that_the_format_has() {
    let brushes = |problem: &str| {
        let sample = ALL.iter().find(|any| any.about().name == problem).unwrap().about().sample;
        let brushes = ask(problem, sample, json!({"ask": "brushes"})).unwrap();
        Vec::from_iter(brushes.as_array().unwrap().iter().map(|brush| brush["label"].as_str().unwrap()))
            .join(" ")
    };
    assert_eq!(brushes("window-pains"), "1 2 3 4 5 6 7 8 9");
    assert_eq!(brushes("frame-stacking"), "A B C D E Background");
    assert_eq!(brushes("strange-printer"), "1 2 3");
    assert_eq!(brushes("modern-art"), "2 3 7 1 Background");
}

#[test]
fn an_endless_answer_is_cut_and_still_judged() {
    let input = apart() + "3\n3\nAAA\nA.A\nAAA\n";
    let answer = ask("frame-stacking", &input, json!({"ask": "answer"})).unwrap();
    let text = answer["text"].as_str().unwrap();
    assert_eq!((text.lines().count(), &answer["cases"], &answer["error"]), (10_000, &json!(2), &Value::Null));
    assert!(answer["cut"].as_str().unwrap().contains("10,000 lines"));

    let verdict =
        |output: &str| ask("frame-stacking", &input, json!({"ask": "verdict", "output": output})).unwrap();
    let (first, rest) = text.split_once('\n').unwrap();
    assert_eq!(verdict(rest)["reasons"][0], format!("You left out {first}, which gives the picture."));
    let short = verdict(text);
    assert_eq!(short["headline"], "Wrong answer at line 10001, in case 1.");
    let next = short["reasons"][0].as_str().unwrap().split([' ', ',']).nth(3).unwrap();
    assert_eq!(verdict(&format!("{text}{next}\n"))["right"], Value::Null);

    let broken = ask("frame-stacking", &(input.clone() + "x"), json!({"ask": "answer"})).unwrap();
    assert!(broken["error"].as_str().unwrap().starts_with("error: input:11:1"));
}

#[test]
fn a_request_that_names_what_is_not_there_is_an_error() {
    let sample = ALL[0].about().sample;
    for request in [
        json!({"ask": "view", "case": 0}),
        json!({"ask": "view", "case": 2}),
        json!({"ask": "result", "path": [7]}),
        json!({"ask": "result", "path": [0, 1]}),
        json!({"ask": "result", "path": [1, 1]}),
        json!({"ask": "attempt", "who": 7, "moves": []}),
        json!({"ask": "generate", "size": 101, "seed": 1}),
    ] {
        assert!(ask("musket", sample, request.clone()).is_err(), "{request}");
    }
    let result = ask("musket", sample, json!({"ask": "result", "path": [1, 5]})).unwrap();
    assert_eq!(result["title"], "Why 6 cannot win the row 3 4 5 6 7 1");
}
