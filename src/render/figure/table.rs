//! The table of who beats whom: alone as a question, or beside the method's finished table.

use std::f64::consts::TAU;

use super::duels::RADIUS;
use super::svg::{
    BODY, FAINT, Font, GAP, INK, LABEL, MARGIN, NO_PEN, PAPER, Pen, Point, RULE, SLIDE, SMALL, Svg, corners,
};
use crate::explain::SolvedTournament;
use crate::explain::method::TableEntry;

/// The most people who are drawn in their seats.
const MOST_SEATS: usize = 12;
/// In pixels: the side of a cell at most, and the least that holds a digit.
const LARGEST_CELL: f64 = 44.0;
const DIGIT_CELL: f64 = 17.0;
/// In pixels: the room for a table's name, and for the numbers of its rows and its columns.
const NAME_HEIGHT: f64 = 26.0;
const HEAD: Point = (34.0, 24.0);

const YELLOW: &str = "#ffd24d";
const GREEN: &str = "#a5e0b0";

/// A square table of 0 and 1.
struct Digits<'a> {
    name: String,
    /// `None` where there is no value.
    value: Box<dyn Fn(TableEntry) -> Option<bool> + 'a>,
    /// Entries with a fill. A later one covers an earlier one.
    fills: Vec<(TableEntry, &'static str)>,
}

pub fn question(solved: &SolvedTournament) -> Svg {
    let rules = format!(
        "The people stand in a {}, in the order of their numbers. Two neighbours may duel, and the loser \
         leaves. You choose the order of the duels. The last one standing wins.",
        solved.seating()
    );
    draw(solved, &solved.question(), &[rules], &[], &[beats(solved, Vec::new())])
}

pub fn method(solved: &SolvedTournament) -> Svg {
    let (table, who) = (solved.table(), solved.featured());
    let entry = table.deciding_entry(who);
    // A false entry depends on every choice that comes as far as the duel.
    let splits = match table.witness(entry) {
        Some(witness) => vec![witness],
        None => table.splits(entry).filter(|split| table.parts_hold(split)).collect(),
    };
    let parts = splits.iter().flat_map(|split| split.parts).map(|part| (part, GREEN));
    let duels =
        splits.iter().map(|split| TableEntry { i: split.duel.map_or(who, |duel| duel.winner), j: split.k });
    let finished = Digits {
        name: format!("{}[i][j]", table.words().name),
        value: Box::new(|entry| Some(table.holds(entry))),
        fills: parts.chain([(entry, YELLOW)]).collect(),
    };
    let tables = [finished, beats(solved, duels.map(|duel| (duel, GREEN)).collect())];
    let people = Vec::from_iter(splits.iter().map(|split| (split.k, GREEN)).chain([(who, YELLOW)]));
    let needs = if splits.is_empty() { "" } else { " Green: what it depends on." };
    let key = format!("{} Yellow: {}.{needs}", table.deciding_step(who), table.name(entry));
    let lines = [table.words().meaning.into(), table.conclusion(), key];
    draw(solved, "Dynamic programming: the finished table", &lines, &people, &tables)
}

fn beats<'a>(solved: &'a SolvedTournament, fills: Vec<(TableEntry, &'static str)>) -> Digits<'a> {
    let value = Box::new(|TableEntry { i, j }| (i != j).then(|| solved.tournament.beats(i, j)));
    Digits { name: "Does i beat j?".into(), value, fills }
}

/// The people in their seats, some with a fill, and then the tables side by side.
fn draw(
    solved: &SolvedTournament,
    title: &str,
    lines: &[String],
    fills: &[(usize, &'static str)],
    tables: &[Digits],
) -> Svg {
    let (people, (mut svg, top)) = (solved.tournament.people(), Svg::titled(title, lines));
    let (mut left, mut top) = (MARGIN, top + 6.0);
    if people <= MOST_SEATS {
        (left, top) = svg.seats(people, solved.is_circle(), fills, (left, top));
    }
    let across = (SLIDE.0 - MARGIN - left + GAP) / tables.len() as f64 - GAP - HEAD.0;
    let down = SLIDE.1 - MARGIN - top - NAME_HEIGHT - HEAD.1 - SMALL.size;
    let cell = (across.min(down) / people as f64).min(LARGEST_CELL);
    if cell < DIGIT_CELL {
        let key = "A dark square is a 1, and a light square is a 0.";
        svg.text((SLIDE.0 - MARGIN, MARGIN + 6.0), key, Font { anchor: "end", colour: FAINT, ..BODY });
    }
    for table in tables {
        svg.text((left + HEAD.0, top + 8.0), &table.name, Font { bold: true, ..BODY });
        svg.digits(table, people, (left + HEAD.0, top + NAME_HEIGHT + HEAD.1), cell);
        left += HEAD.0 + (cell * people as f64).max(BODY.width(&table.name)) + GAP;
    }
    svg
}

impl Svg {
    /// Returns where the tables may begin: beside a circle, or under a row.
    fn seats(
        &mut self,
        people: usize,
        is_circle: bool,
        fills: &[(usize, &'static str)],
        (left, top): Point,
    ) -> Point {
        let pitch = 3.0 * RADIUS;
        let ring = (pitch * people as f64 / TAU).max(5.0 * RADIUS);
        let centre = (left + RADIUS + ring, top + NAME_HEIGHT + RADIUS + ring);
        let seat = |person: usize| {
            let (sine, cosine) = (TAU * person as f64 / people as f64).sin_cos();
            match is_circle {
                true => (centre.0 + ring * sine, centre.1 - ring * cosine),
                false => (left + RADIUS + pitch * person as f64, top + RADIUS),
            }
        };
        match is_circle {
            true => self.circle(centre, ring, "none", Pen(RULE, 1.5)),
            false => self.line(&[seat(0), seat(people - 1)], Pen(RULE, 1.5)),
        }
        for person in 0..people {
            let fill = fills.iter().find(|(filled, _)| *filled == person).map_or(PAPER, |&(_, fill)| fill);
            self.circle(seat(person), RADIUS, fill, Pen(INK, 1.5));
            self.text(seat(person), person + 1, LABEL);
        }
        if is_circle { (centre.0 + ring + RADIUS + GAP, top) } else { (left, top + pitch) }
    }

    fn digits(&mut self, table: &Digits, people: usize, (left, top): Point, cell: f64) {
        let at = |i: f64, j: f64| (left + cell * j, top + cell * i);
        let middle = |TableEntry { i, j }| at(i as f64 + 0.5, j as f64 + 0.5);
        let square = |entry: TableEntry, side: f64| {
            let (x, y) = middle(entry);
            corners((x - side / 2.0, y - side / 2.0), (x + side / 2.0, y + side / 2.0))
        };
        let (end, has_digits) = (people as f64, cell >= DIGIT_CELL);
        let entries = (0..people).flat_map(|i| (0..people).map(move |j| TableEntry { i, j }));
        if has_digits {
            table.fills.iter().for_each(|&(entry, fill)| self.lines([square(entry, cell)], fill, NO_PEN));
            let rules = (0..=people).map(|line| line as f64);
            self.lines(
                rules.flat_map(|k| [[at(k, 0.0), at(k, end)], [at(0.0, k), at(end, k)]]),
                "none",
                Pen(RULE, 1.0),
            );
            for (entry, value) in entries.filter_map(|entry| Some((entry, (table.value)(entry)?))) {
                let (size, colour) = ((cell / 2.0).clamp(SMALL.size, 18.0), if value { INK } else { FAINT });
                self.text(middle(entry), u8::from(value), Font { size, colour, bold: value, ..LABEL });
            }
            self.text((left - HEAD.0 / 2.0, top - HEAD.1 / 2.0), "i \\ j", SMALL);
        } else {
            self.lines([corners(at(0.0, 0.0), at(end, end))], "#f4f6f8", Pen(RULE, 1.0));
            let ones = entries.filter(|&entry| (table.value)(entry) == Some(true));
            self.lines(ones.map(|entry| square(entry, cell)), FAINT, NO_PEN);
            // A fill would hide the value, so it goes around the entry.
            for &(entry, fill) in &table.fills {
                self.lines([square(entry, cell + 6.0), square(entry, cell)], fill, NO_PEN);
            }
        }
        let mut steps = [5, 10, 20].into_iter();
        let step =
            if has_digits { 1 } else { steps.find(|&step| cell * step as f64 >= HEAD.0).unwrap_or(50) };
        for person in (step - 1..people).step_by(step) {
            let (x, y) = middle(TableEntry { i: person, j: person });
            self.text((x, top - HEAD.1 / 2.0), person + 1, SMALL);
            self.text((left - 8.0, y), person + 1, Font { anchor: "end", ..SMALL });
        }
    }
}
