//! A schedule as a tree of duels over the people in their seats, or a loser beside the row that stops them.

use super::svg::{
    ALARM, FAINT, Font, INK, LABEL, MARGIN, NO_PEN, PAPER, Pen, Point, RULE, SLIDE, SMALL, Svg, WIN, corners,
};
use crate::duel::{Duel, Proof};
use crate::explain::{PersonResult, SolvedTournament};

/// Of a person.
pub const RADIUS: f64 = 17.0;
const LEVEL_HEIGHT: f64 = 44.0;
/// The most people, levels of duels, and rivals that fit a slide.
const MOST_SEATS: usize = 26;
const MOST_LEVELS: f64 = 10.0;
const MOST_RIVALS: usize = 9;

/// Who stands in each place along the line. `None` stands for any number who are left out.
struct Seats {
    people: Vec<Option<usize>>,
    pitch: f64,
}

/// A duel in the tree. Its points are a place along the line, and a level.
struct Node {
    winner: usize,
    stays: Point,
    leaves: Point,
    at: Point,
}

pub fn figure(solved: &SolvedTournament) -> Svg {
    let (result, people) = (solved.result(solved.featured()), solved.tournament.people());
    // No duel of a schedule crosses the gap just before its winner, so the circle is opened there.
    let first = if solved.is_circle() { result.who } else { 0 };
    let everyone: Vec<usize> = (first..people).chain(0..first).collect();
    match &result.proof {
        Proof::Wins(duels) => winner(solved, &result, duels, &everyone),
        Proof::Loses { rivals, .. } => loser(solved, &result, rivals, &everyone),
    }
}

fn winner(solved: &SolvedTournament, result: &PersonResult, duels: &[Duel], everyone: &[usize]) -> Svg {
    let tree = |skipped: usize| {
        let stands = |&person: &usize| {
            person == result.who || duels[skipped..].iter().any(|duel| duel.loser == person)
        };
        let seats = Seats::new(everyone.iter().copied().filter(stands).map(Some).collect());
        let nodes = seats.nodes(&duels[skipped..]);
        (skipped, seats, nodes)
    };
    let levels = |nodes: &[Node]| nodes.last().map_or(0.0, |node| node.at.1);
    let mut trees = (everyone.len().saturating_sub(MOST_SEATS)..everyone.len()).map(tree);
    let (skipped, seats, nodes) =
        trees.find(|(.., nodes)| levels(nodes) <= MOST_LEVELS).expect("no duels always fit");

    let key = "Read from the bottom up. Two lines meet at each duel, which shows its number and its winner.";
    let mut lines = vec![solved.headline(12), key.into()];
    if skipped > 0 {
        let (shown, all, left) = (nodes.len(), duels.len(), seats.people.len());
        lines.push(format!(
            "Only the last {shown} of the {all} duels are drawn, with the {left} people who are left by then."
        ));
    }
    let (mut svg, top) = Svg::titled(&result.title(), &lines);
    let ground = top + RADIUS + 12.0 + LEVEL_HEIGHT * levels(&nodes);
    let place = |(x, level): Point| (x, ground - LEVEL_HEIGHT * level);
    for node in &nodes {
        let stays = Pen(if node.winner == result.who { WIN } else { INK }, 3.0);
        for (from, pen) in [(node.leaves, Pen(FAINT, 1.0)), (node.stays, stays)] {
            svg.line(&[place(from), place((from.0, node.at.1)), place(node.at)], pen);
        }
    }
    for (number, node) in (skipped + 1..).zip(&nodes) {
        let (x, y) = place(node.at);
        svg.person((x, y), node.winner, (node.winner == result.who).then_some(WIN));
        svg.text(
            (x + RADIUS - 6.0, y - RADIUS - 4.0),
            format!("#{number}"),
            Font { anchor: "start", ..SMALL },
        );
    }
    seats.draw(&mut svg, ground, solved.is_circle(), 30.0, &[result.who], WIN);
    svg
}

fn loser(solved: &SolvedTournament, result: &PersonResult, rivals: &[usize], everyone: &[usize]) -> Svg {
    let row = result.row.expect("a loser has a row");
    let fits = everyone.len() <= MOST_SEATS;
    let shown = if fits { rivals } else { &rivals[..rivals.len().min(MOST_RIVALS)] };
    let named = [result.who, row.first, row.last, everyone[0], everyone[everyone.len() - 1]];
    let seat =
        |&person: &usize| (fits || named.contains(&person) || shown.contains(&person)).then_some(person);
    let mut seats: Vec<_> = everyone.iter().map(seat).collect();
    seats.dedup();
    let seats = Seats::new(seats);

    let mut key = "Red: those who can win the shaded row. An arrow points at the loser of a duel.".to_owned();
    if shown.len() < rivals.len() {
        key += &format!(" Only {} of those {} people are drawn.", shown.len(), rivals.len());
    }
    let by_sentence = result.sentence().replace(". ", ".\n");
    let (mut svg, top) = Svg::titled(&result.title(), &[solved.headline(12), by_sentence, key]);
    let (ground, half) = (top + 64.0, seats.pitch.min(56.0) / 2.0);
    let (left, right) = (seats.x(row.first) - half, seats.x(row.last) + half);
    svg.lines([corners((left, ground - 27.0), (right, ground + 46.0))], "#fbeae7", NO_PEN);
    svg.text(((left + right) / 2.0, ground + 33.0), "the row", Font { colour: ALARM, ..SMALL });
    for &rival in shown {
        let (from, to) = (seats.x(rival), seats.x(result.who));
        svg.arrow(
            &[(from, ground), (from, top + 10.0), (to, top + 10.0), (to, ground - RADIUS - 2.0)],
            Pen(ALARM, 2.0),
        );
    }
    seats.draw(&mut svg, ground, solved.is_circle(), 58.0, rivals, ALARM);
    svg
}

impl Seats {
    fn new(seats: Vec<Option<usize>>) -> Self {
        let room = SLIDE.0 - 2.0 * MARGIN - 4.0 * RADIUS;
        let pitch = (640.0 / seats.len() as f64).clamp(48.0, 84.0).min(room / seats.len() as f64).floor();
        Self { people: seats, pitch }
    }

    fn at(&self, place: usize) -> f64 {
        MARGIN + 2.0 * RADIUS + self.pitch * place as f64
    }

    fn x(&self, person: usize) -> f64 {
        self.at(self.people.iter().position(|&seat| seat == Some(person)).expect("they have a seat"))
    }

    fn nodes(&self, duels: &[Duel]) -> Vec<Node> {
        let mut nodes: Vec<Node> = Vec::new();
        for &Duel { winner, loser } in duels {
            let latest = |person| {
                nodes.iter().rfind(|node| node.winner == person).map_or((self.x(person), 0.0), |node| node.at)
            };
            let (stays, leaves) = (latest(winner), latest(loser));
            nodes.push(Node {
                winner,
                stays,
                leaves,
                at: ((stays.0 + leaves.0) / 2.0, stays.1.max(leaves.1) + 1.0),
            });
        }
        nodes
    }

    /// A circle closes `below` the ground. The `marked` people are filled with `colour`.
    fn draw(
        &self,
        svg: &mut Svg,
        ground: f64,
        is_circle: bool,
        below: f64,
        marked: &[usize],
        colour: &'static str,
    ) {
        let (left, right, pen) = (self.at(0), self.at(self.people.len() - 1), Pen(RULE, 1.5));
        if is_circle && self.people.len() > 2 {
            let [a, b, c, d] = corners((left - 2.0 * RADIUS, ground), (right + 2.0 * RADIUS, ground + below));
            svg.line(&[a, b, c, d, a], pen);
            svg.text(((left + right) / 2.0, ground + below + 14.0), "the circle closes", SMALL);
        } else {
            svg.line(&[(left, ground), (right, ground)], pen);
        }
        for (place, seat) in self.people.iter().enumerate() {
            let x = self.at(place);
            match *seat {
                Some(person) => svg.person((x, ground), person, marked.contains(&person).then_some(colour)),
                None => [-8.0, 0.0, 8.0]
                    .into_iter()
                    .for_each(|aside| svg.circle((x + aside, ground), 2.5, INK, NO_PEN)),
            }
        }
    }
}

impl Svg {
    fn person(&mut self, at: Point, person: usize, fill: Option<&'static str>) {
        self.circle(at, RADIUS, fill.unwrap_or(PAPER), Pen(fill.unwrap_or(INK), 1.5));
        self.text(
            at,
            person + 1,
            Font { colour: fill.map_or(INK, |_| PAPER), bold: fill.is_some(), ..LABEL },
        );
    }
}
