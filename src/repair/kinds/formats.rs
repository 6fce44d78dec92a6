//! The width or the precision of a printed number, as the right output has it.

use std::ops::Range;

use crate::repair::alignment::{Alignment, is_number, token, value};
use crate::repair::candidate::{Candidates, SURE};
use crate::repair::context::Context;
use crate::repair::expression::TIGHTEST;
use crate::repair::print::{Hole, Print};
use crate::repair::purpose;
use crate::source::{Edit, Node, has_word};

/// What a specifier lacks, such as `.2`, `02` or `5`, for the value at this place of the printed output.
fn wanted(output: &Alignment, hole: Range<usize>, is_whole_part: bool) -> Option<String> {
    let own = output.printed[hole.clone()].trim_start();
    let start = output.before_value(hole.end - own.len())?;
    let right = if is_whole_part { token(&output.right[start..]) } else { value(&output.right[start..]) };
    let decimals = |number: &str| number.split_once('.').map_or(0, |it| it.1.len());
    let spaces = |before: &str| before.len() - before.trim_end_matches(' ').len();
    let (own_spaces, right_spaces) = (spaces(&output.printed[..hole.start]), spaces(&output.right[..start]));
    if !is_number(own) || !is_number(right) {
        None
    } else if decimals(own) != decimals(right) {
        (decimals(own) > 0 || own.parse::<f64>() == right.parse()).then(|| format!(".{}", decimals(right)))
    } else if right.starts_with('0') && right.len() > own.len() {
        Some(format!("0{}", right.len()))
    } else {
        let width = right.len() + right_spaces.saturating_sub(own_spaces);
        (right_spaces > own_spaces.max(1) && width != hole.len()).then(|| width.to_string())
    }
}

fn respecified(old: &str, wanted: &str, is_python: bool) -> Option<String> {
    let is_precision = wanted.starts_with('.');
    if let Some(field) = old.strip_suffix('}') {
        return Some(format!(
            "{}:{wanted}{}}}",
            field.split(':').next()?,
            if is_precision { "f" } else { "" }
        ));
    }
    let (width, rest) = old.split_at(old.find(|c: char| c == '.' || c.is_alphabetic())?);
    let length = rest[..rest.len() - 1].trim_start_matches(|c: char| !c.is_alphabetic());
    match is_precision {
        true => (is_python || old.ends_with(['f', 'g', 'e']))
            .then(|| format!("{width}{}{length}f", if wanted == ".6" { "" } else { wanted })),
        false => Some(format!("%{wanted}{rest}")),
    }
}

/// The edits that give a format to a value that has none.
fn formatted(node: Node, wanted: &str) -> Vec<Edit> {
    let (is_precision, is_in_str) = (wanted.starts_with('.'), has_word("str round", node.callee()));
    let specifier = format!("\"%{wanted}{}\"", if is_precision { "f" } else { "d" });
    if node.is_java() {
        return vec![Edit::new(node.span(), format!("String.format({specifier}, {})", node.inner().text()))];
    } else if node.is_python() {
        let number = node.arguments().first().copied().filter(|_| is_in_str).unwrap_or(node);
        return vec![Edit::new(node.span(), format!("{specifier} % {}", number.operand(TIGHTEST)))];
    }
    let (stream, sign) = (node.parent(), node.spaced("<<"));
    let manipulators = [
        (is_precision && !stream.mentions("fixed"), "fixed".into()),
        (is_precision, format!("setprecision({})", &wanted[1..])),
        (wanted.starts_with('0'), "setfill('0')".into()),
        (!is_precision, format!("setw({})", wanted.trim_start_matches('0'))),
    ];
    let text = Vec::from_iter(manipulators.iter().filter(|it| it.0).map(|it| node.in_std(&it.1))).join(&sign);
    let old = stream.descendants().rfind(|it| is_precision && it.callee() == "setprecision");
    let edit =
        old.map_or(Edit::insert(node.start(), text.clone() + &sign), |old| Edit::new(old.span(), text));
    let has_header = node.tree.root().mentions("<iomanip> <bits/stdc++.h>");
    (!has_header).then(|| Edit::insert(0, "#include <iomanip>\n")).into_iter().chain([edit]).collect()
}

pub fn another_format<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(print) = Print::of(node) else { return };
    let text = node.tree.text;
    for (output, runs) in context.occurrences(&print) {
        for (hole, around) in print.holes.iter().zip(runs.windows(2)) {
            let is_whole_part = &output.printed[around[1].clone()] == ".";
            let Some(wanted) = wanted(output, around[0].end..around[1].start, is_whole_part) else {
                continue;
            };
            let purpose = if wanted.starts_with('.') { purpose::PRECISION } else { purpose::WIDTH };
            let edits = match hole {
                Hole::Specifier(span) => {
                    let new = respecified(&text[span.clone()], &wanted, node.is_python());
                    // The parts of a time or a date are alike, though this output may not show it for each.
                    let all = print.holes.iter().filter_map(|it| match it {
                        Hole::Specifier(other) if text[other.clone()] == text[span.clone()] => {
                            Some(Edit::new(other.clone(), new.clone()?))
                        }
                        _ => None,
                    });
                    out.output(Vec::from_iter(all), SURE - 8, purpose);
                    new.map(|new| vec![Edit::new(span.clone(), new)])
                }
                // A whole number that has a fraction was better kept whole.
                &Hole::Value(value) => (wanted != ".0").then(|| formatted(value, &wanted)),
            };
            edits.into_iter().for_each(|edits| out.output(edits, SURE, purpose));
        }
    }
}
