//! The ways to read an output as lists of winners. A wrong output need not show where a case ends, since a
//! count may be wrong or missing, and it looks like a person.

use std::cmp::Ordering;

/// With more readings, nothing is said about an output.
const MOST_READINGS: usize = 1_000;

/// What an output may have meant for one case. People count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading<'a> {
    pub count: Option<usize>,
    pub list: &'a [usize],
}

/// How a program prints every case. Either its counts or the order of its lists shows where a list may end.
#[derive(Clone, Copy)]
enum Format {
    /// A list in any order, after its length.
    Counted,
    /// A sorted list, after any count or after none.
    Sorted { has_count: bool, order: Ordering },
}

const FORMATS: [Format; 5] = [
    Format::Counted,
    Format::Sorted { has_count: true, order: Ordering::Less },
    Format::Sorted { has_count: true, order: Ordering::Greater },
    Format::Sorted { has_count: false, order: Ordering::Less },
    Format::Sorted { has_count: false, order: Ordering::Greater },
];

impl Format {
    fn has_count(self) -> bool {
        !matches!(self, Self::Sorted { has_count: false, .. })
    }

    /// Each answer with which `numbers` can start.
    fn answers(self, numbers: &[usize], people: usize) -> impl Iterator<Item = Reading<'_>> {
        let (count, rest) =
            (self.has_count().then_some(numbers[0]), &numbers[usize::from(self.has_count())..]);
        let can_go_on = |&at: &usize| {
            (1..=people).contains(&rest[at])
                && match self {
                    Self::Counted => at < numbers[0],
                    Self::Sorted { order, .. } => at == 0 || rest[at - 1].cmp(&rest[at]) == order,
                }
        };
        let shortest = if let Self::Counted = self { numbers[0] } else { 0 };
        let longest = (0..rest.len().min(2 * people)).take_while(can_go_on).count();
        (shortest..=longest).map(move |length| Reading { count, list: &rest[..length] })
    }
}

impl Reading<'_> {
    fn lines(self) -> usize {
        self.list.len() + usize::from(self.count.is_some())
    }
}

/// Every way to read the answer to case `index` of `cases`, the largest of which has `people`. The output may
/// stop after any case. There are none if it is garbled, or may have stopped before this case.
pub fn readings(numbers: &[usize], cases: usize, index: usize, people: usize) -> Vec<Reading<'_>> {
    let (end, mut readings) = (numbers.len(), Vec::new());
    if end > cases * (2 * people + 1) {
        return readings;
    }
    for format in FORMATS {
        let answers = |start: usize| format.answers(&numbers[start..], people);
        // The fewest answers that make up the lines before each place, and those from it on.
        let (mut before, mut after) = (vec![cases + 1; end + 1], vec![cases + 1; end + 1]);
        (before[0], after[end]) = (0, 0);
        for start in 0..end {
            for next in answers(start).map(|answer| start + answer.lines()) {
                before[next] = before[next].min(before[start] + 1);
            }
        }
        for start in (0..end).rev() {
            after[start] =
                answers(start).map(|answer| after[start + answer.lines()] + 1).fold(cases + 1, usize::min);
        }
        if before[end] <= index {
            return Vec::new();
        }
        // An answer with a count takes at least one line.
        for start in (if format.has_count() { index } else { 0 }..end).filter(|&start| before[start] <= index)
        {
            readings.extend(answers(start).filter(|answer| index + after[start + answer.lines()] < cases));
            if readings.len() > MOST_READINGS {
                return Vec::new();
            }
        }
    }
    readings
}
