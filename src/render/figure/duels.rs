//! A schedule as a tree of duels over the people in their seats, or a loser's rivals as arrows.

use super::{ALARM, FAINT, Font, INK, LABEL, MARGIN, PAPER, Pen, Point, RULE, SMALL, Svg, WIN};
use crate::duel::{Duel, Proof};
use crate::explain::Contest;

const RADIUS: f64 = 15.0;
const LEVEL: f64 = 42.0;

pub fn figure(contest: &Contest) -> Svg {
    let (who, people) = (contest.featured(), contest.tournament.people());
    let fate = contest.fate(who);
    // No duel of a schedule crosses the gap just before its winner, so the circle is opened there.
    let first = if contest.is_circle() { who } else { 0 };
    let pitch = (560.0 / people as f64).clamp(40.0, 80.0).round();
    let x = |person: usize| MARGIN + 2.0 * RADIUS + pitch * ((person + people - first) % people) as f64;
    let verdict = contest.headline(12);

    let (mut svg, floor, marked, colour) = match &fate.proof {
        Proof::Wins(duels) => {
            let key = "Read upwards: each joint is a duel, with its number, and shows who stays.".into();
            let (mut svg, top) = Svg::titled(&fate.title(), &[verdict, key]);
            let floor = svg.tree(duels, who, (0..people).map(x).collect(), top + RADIUS + 8.0);
            (svg, floor, vec![who], WIN)
        }
        Proof::Loses { rivals, .. } => {
            let reason = fate.sentence();
            let (mut svg, top) = Svg::titled(&fate.title(), &[verdict, reason]);
            let floor = top + 60.0;
            let over = |person| (x(person), top + 10.0);
            for &rival in rivals {
                svg.arrow(
                    &[(x(rival), floor), over(rival), over(who), (x(who), floor - RADIUS - 2.0)],
                    Pen(ALARM, 2.0),
                );
            }
            (svg, floor, rivals.clone(), ALARM)
        }
    };

    let (left, right) = (x(first), x(first + people - 1));
    if contest.is_circle() && people > 2 {
        let (left, right, under) = (left - 2.0 * RADIUS, right + 2.0 * RADIUS, floor + 30.0);
        svg.line(
            &[(left, floor), (right, floor), (right, under), (left, under), (left, floor)],
            Pen(RULE, 1.5),
        );
        svg.text(((left + right) / 2.0, under + 12.0), "the circle closes", SMALL);
    } else {
        svg.line(&[(left, floor), (right, floor)], Pen(RULE, 1.5));
    }
    (0..people).for_each(|person| {
        svg.person((x(person), floor), person, marked.contains(&person).then_some(colour))
    });
    svg
}

impl Svg {
    fn person(&mut self, at: Point, person: usize, fill: Option<&'static str>) {
        self.circle(at, RADIUS, fill.unwrap_or(PAPER), Pen(fill.unwrap_or(INK), 1.5));
        let size = if person < 99 { 14.0 } else { 12.0 };
        self.text(
            at,
            person + 1,
            Font { size, colour: fill.map_or(INK, |_| PAPER), bold: fill.is_some(), ..LABEL },
        );
    }

    /// Draws the duels over people who stand at `seats`, and returns the height at which they stand.
    fn tree(&mut self, duels: &[Duel], who: usize, seats: Vec<f64>, top: f64) -> f64 {
        // Where each person has got to, as a position and a level.
        let mut tips: Vec<Point> = seats.into_iter().map(|x| (x, 0.0)).collect();
        let join = |&Duel { winner, loser }: &Duel| {
            let (stays, leaves) = (tips[winner], tips[loser]);
            tips[winner] = ((stays.0 + leaves.0) / 2.0, stays.1.max(leaves.1) + 1.0);
            (winner, stays, leaves, tips[winner])
        };
        let joints: Vec<_> = duels.iter().map(join).collect();
        let floor = top + LEVEL * tips[who].1;
        let place = |(x, level): Point| (x, floor - LEVEL * level);

        for &(winner, stays, leaves, joint) in &joints {
            for (from, pen) in
                [(leaves, Pen(FAINT, 1.0)), (stays, Pen(if winner == who { WIN } else { INK }, 3.0))]
            {
                self.line(&[place(from), place((from.0, joint.1)), place(joint)], pen);
            }
        }
        for (number, &(winner, _, _, joint)) in (1..).zip(&joints) {
            let (x, y) = place(joint);
            self.person((x, y), winner, (winner == who).then_some(WIN));
            self.text(
                (x + RADIUS - 3.0, y - RADIUS - 2.0),
                format!("#{number}"),
                Font { anchor: "start", ..SMALL },
            );
        }
        floor
    }
}
