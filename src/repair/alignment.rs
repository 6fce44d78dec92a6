//! A right output and a printed one side by side: which part of the one stands for which part of the other.

use std::ops::Range;

/// The most tokens at the start of an output that are aligned.
const MAX_TOKENS: usize = 400;

pub struct Alignment<'a> {
    pub right: &'a str,
    pub printed: &'a str,
    /// Where each aligned token of the printed output starts.
    pub starts: Vec<usize>,
    /// The tokens that stand for each other, in order. The printed one is first.
    anchors: Vec<[Range<usize>; 2]>,
    /// Where the aligned part of each ends.
    ends: [usize; 2],
}

/// The whole number, the word, or else the character that a text starts with.
pub fn token(text: &str) -> &str {
    let run = |from: usize, is_in: fn(char) -> bool| {
        text[from..].find(|c| !is_in(c)).map_or(text.len(), |it| from + it)
    };
    &text[..match text.chars().next() {
        _ if is_number(text) => run(1, |c| c.is_ascii_digit()),
        Some(first) if first.is_alphabetic() => run(0, char::is_alphabetic),
        first => first.map_or(0, char::len_utf8),
    }]
}

/// The same, with the fraction of a number.
pub fn value(text: &str) -> &str {
    let whole = token(text);
    let fraction = text[whole.len()..].strip_prefix('.').filter(|it| is_number(whole) && is_number(it));
    &text[..whole.len() + fraction.map_or(0, |it| 1 + token(it).len())]
}

pub fn is_number(token: &str) -> bool {
    token.strip_prefix('-').unwrap_or(token).starts_with(|c: char| c.is_ascii_digit())
}

/// The first tokens, each with where it starts.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let at = |start: usize| (start < text.len()).then(|| (start, token(&text[start..])));
    std::iter::successors(at(0), move |(start, token)| at(start + token.len())).take(MAX_TOKENS)
}

/// Any number may stand for any other, so that wrong values do not hide wrong wording.
fn likeness(one: &str, other: &str) -> u16 {
    match one {
        _ if is_number(one) && is_number(other) => 8 + 4 * u16::from(one == other),
        _ if !one.eq_ignore_ascii_case(other) => 0,
        _ if one.starts_with(char::is_alphabetic) => 6,
        "\n" => 3,
        _ => 1,
    }
}

impl<'a> Alignment<'a> {
    /// By Needleman and Wunsch's method, where a gap costs nothing.
    pub fn new(right: &'a str, printed: &'a str) -> Self {
        let [ours, theirs] = [printed, right].map(|text| Vec::from_iter(tokens(text)));
        // A whole number is less like the digits after a point.
        let score = |i: usize, j: usize| {
            let is_shifted = printed[..ours[i].0].ends_with('.') != right[..theirs[j].0].ends_with('.');
            likeness(ours[i].1, theirs[j].1) / (1 + u16::from(is_shifted && is_number(ours[i].1)))
        };
        let mut best = vec![vec![0; theirs.len() + 1]; ours.len() + 1];
        for i in 0..ours.len() {
            for j in 0..theirs.len() {
                best[i + 1][j + 1] = (best[i][j] + score(i, j)).max(best[i][j + 1]).max(best[i + 1][j]);
            }
        }
        let span = |&(start, token): &(usize, &str)| start..start + token.len();
        let (mut i, mut j, mut anchors) = (ours.len(), theirs.len(), Vec::new());
        // Of equal choices, the earliest right token and the latest printed one, since prompts come first.
        while i > 0 && j > 0 {
            if best[i][j] == best[i][j - 1] {
                j -= 1;
                continue;
            } else if best[i][j] == best[i - 1][j - 1] + score(i - 1, j - 1) {
                anchors.push([span(&ours[i - 1]), span(&theirs[j - 1])]);
                j -= 1;
            }
            i -= 1;
        }
        anchors.reverse();
        let ends = [&ours, &theirs].map(|it| it.last().map_or(0, |last| span(last).end));
        Self { right, printed, starts: ours.iter().map(|it| it.0).collect(), anchors, ends }
    }

    /// What lies between the anchors on each side of a place in the printed output. `None` within an anchor.
    fn gaps(&self, at: usize) -> Option<[Range<usize>; 2]> {
        let next = self.anchors.partition_point(|[printed, _]| printed.end <= at);
        let gaps = [0, 1].map(|side| {
            let start = self.anchors[..next].last().map_or(0, |it| it[side].end);
            start..self.anchors.get(next).map_or(self.ends[side], |it| it[side].start)
        });
        (at <= gaps[0].end).then_some(gaps)
    }

    /// This and the next two take a place in the printed output, and give the same in the right one.
    pub fn before_value(&self, at: usize) -> Option<usize> {
        self.gaps(at).filter(|[printed, _]| printed.end == at).map(|[_, right]| right.end)
    }

    pub fn after_value(&self, at: usize) -> Option<usize> {
        self.gaps(at).filter(|[printed, _]| printed.start == at).map(|[_, right]| right.start)
    }

    /// Of the text that is missing here, the earlier print gets what ends its line.
    pub fn between_prints(&self, at: usize) -> Option<usize> {
        let [printed, right] = self.gaps(at)?;
        Some(match self.right[right.clone()].rfind('\n') {
            _ if at == 0 => 0,
            Some(line_break) => right.start + line_break + 1,
            None if at == printed.end && !self.printed[..at].ends_with('\n') => right.end,
            None => right.start,
        })
    }
}
