//! The duel engine against naive versions of itself.

use std::collections::{HashMap, HashSet};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;
use crate::bits::at_every_level;

const SEATINGS: [Seating; 2] = [Seating::Circle, Seating::Row];
const SHAPES: usize = 8;

/// Plays out every order of duels. A state is the set of those still standing.
fn played_out(people: usize, seating: Seating, chance: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut states = HashMap::from([((0..people).collect::<Vec<_>>(), 1.0)]);
    for standing in (2..=people).rev() {
        let pairs = if seating == Seating::Circle { standing } else { standing - 1 };
        for (state, likelihood) in std::mem::take(&mut states) {
            for pair in 0..pairs {
                let (a, b) = (state[pair], state[(pair + 1) % standing]);
                for (winner, loser) in [(a, b), (b, a)].into_iter().filter(|&(a, b)| chance(a, b) > 0.0) {
                    let rest = state.iter().copied().filter(|&person| person != loser).collect();
                    *states.entry(rest).or_default() += likelihood * chance(winner, loser) / pairs as f64;
                }
            }
        }
    }
    (0..people).map(|who| states.get(&vec![who]).copied().unwrap_or(0.0)).collect()
}

/// The textbook table: who can win each interval, from every split and every pair of winners' ends.
fn textbook(tournament: &Tournament, seating: Seating) -> Vec<usize> {
    let n = tournament.people();
    let seats = seating.seats(n);
    let beats = |a: usize| (0..seats).map(|b| tournament.beats(a % n, b % n)).collect();
    let beats: Vec<Vec<bool>> = (0..seats).map(beats).collect();
    // `from[i][k]`: k wins i..=k. `to[j][k]`: k wins k..=j.
    let (mut from, mut to) = (vec![vec![false; seats]; seats], vec![vec![false; seats]; seats]);
    for i in (0..seats).rev() {
        (from[i][i], to[i][i]) = (true, true);
        for j in i + 1..seats.min(i + n) {
            to[j][i] = (i + 1..=j).any(|k| from[i + 1][k] && to[j][k] && beats[i][k]);
            from[i][j] = (i..j).any(|k| from[i][k] && to[j - 1][k] && beats[j][k]);
        }
    }
    let wins = |who: usize| (0..=(seats - n).min(who)).any(|i| from[i][who] && to[i + n - 1][who]);
    (0..n).filter(|&who| wins(who)).collect()
}

/// In a uniformly random tournament nearly everyone can win, so most shapes are far from uniform.
fn seeded(shape: usize, n: usize, seed: u64) -> Tournament {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let rank: Vec<usize> = (0..n).map(|_| rng.next_u32() as usize % (4 * n)).collect();
    let mut one_in = |odds: usize| (rng.next_u32() as usize).is_multiple_of(odds);
    let beats = |a: usize, b: usize| match shape {
        0 => one_in(2),
        1 => (rank[a] < rank[b]) != one_in(n),
        2 if rank[a].abs_diff(rank[b]) <= n / 8 + 3 => one_in(2),
        2 => rank[a] < rank[b],
        3 => (b - a <= n / 2) != one_in(4 * n),
        4 => (a < n / 2) != (b < n / 2) && one_in(2),
        5 => !one_in(n),
        6 => one_in(n),
        _ => a * 3 / n != b * 3 / n && one_in(n / 4 + 1),
    };
    Tournament::from_fn(n, beats).unwrap()
}

fn assert_close(got: &[f64], want: &[f64]) {
    assert_eq!(got.len(), want.len());
    for (got, want) in got.iter().zip(want) {
        assert!((got - want).abs() <= 1e-12 * want, "{got} is not {want}");
    }
}

#[test]
fn every_tournament_of_up_to_six_matches_playing_out_every_order() {
    for n in 1..=6 {
        for code in 0..1_u32 << (n * (n - 1) / 2) {
            let tournament = Tournament::from_fn(n, |a, b| code >> (b * (b - 1) / 2 + a) & 1 == 1).unwrap();
            for seating in SEATINGS {
                let chances = played_out(n, seating, |a, b| f64::from(tournament.beats(a, b)));
                let possible: Vec<usize> = (0..n).filter(|&who| chances[who] > 0.0).collect();
                assert_eq!(winners(&tournament, seating).unwrap(), possible, "{tournament:?}");
                assert_close(&odds(&tournament, seating).unwrap(), &chances);
                let prover = Prover::new(&tournament, seating).unwrap();
                assert_eq!(prover.winners(), possible, "{tournament:?}");
                for who in 0..n {
                    check(&tournament, seating, who, &prover.proof(who)).unwrap();
                }
            }
        }
    }
}

/// Every list of those still standing that some order of duels leads to.
fn reachable(tournament: &Tournament, standing: Vec<usize>, seating: Seating) -> HashSet<Vec<usize>> {
    let count = standing.len();
    let pairs = if seating == Seating::Circle && count > 1 { count } else { count - 1 };
    let after_duel = |pair: usize| {
        let (a, b) = (standing[pair], standing[(pair + 1) % count]);
        let loser = if tournament.beats(a, b) { b } else { a };
        reachable(tournament, standing.iter().copied().filter(|&person| person != loser).collect(), seating)
    };
    (0..pairs).flat_map(after_duel).chain([standing.clone()]).collect()
}

#[test]
fn meetings_and_stretches_of_up_to_five_match_playing_out_every_order() {
    for (n, code) in (1..=5).flat_map(|n| (0..1_u32 << (n * (n - 1) / 2)).map(move |code| (n, code))) {
        let tournament = Tournament::from_fn(n, |a, b| code >> (b * (b - 1) / 2 + a) & 1 == 1).unwrap();
        for seating in SEATINGS {
            let prover = Prover::new(&tournament, seating).unwrap();
            let states = reachable(&tournament, (0..n).collect(), seating);
            let is_circle = seating == Seating::Circle;
            for (from, to) in (0..n).flat_map(|from| (0..n).map(move |to| (from, to))) {
                let closes = |state: &[usize]| is_circle && (state[state.len() - 1], state[0]) == (from, to);
                let met = states
                    .iter()
                    .any(|state| closes(state) || state.windows(2).any(|pair| pair == [from, to]));
                assert_eq!(prover.can_meet(from, to), met, "{from} and {to} in {tournament:?}");
                if !is_circle && to < from {
                    continue;
                }
                let row: Vec<usize> = (0..=(to + n - from) % n).map(|step| (from + step) % n).collect();
                let ends = reachable(&tournament, row.clone(), Seating::Row);
                let alone = Tournament::from_fn(row.len(), |a, b| tournament.beats(row[a], row[b])).unwrap();
                let place = |person| row.iter().position(|&other| other == person).unwrap();
                for &who in &row {
                    assert_eq!(prover.can_win_stretch(who, from, to), ends.contains(&vec![who]));
                    let mut proof = prover.stretch_proof(who, from, to);
                    match &mut proof {
                        Proof::Wins(duels) => duels.iter_mut().for_each(|duel| {
                            *duel = Duel { winner: place(duel.winner), loser: place(duel.loser) }
                        }),
                        Proof::Loses { rivals, .. } => {
                            *rivals = (0..row.len()).filter(|&at| rivals.contains(&row[at])).collect()
                        }
                    }
                    check(&alone, Seating::Row, place(who), &proof).unwrap();
                }
            }
        }
    }
}

#[test]
fn larger_tournaments_match_the_textbook_table_at_every_vector_level() {
    for n in [7, 20, 31, 32, 33, 63, 64, 65, 100, 127, 128, 129, 191, 256, 257, 513] {
        for shape in 0..SHAPES {
            for seating in SEATINGS {
                let want = textbook(&seeded(shape, n, n as u64), seating);
                at_every_level(|| {
                    let tournament = seeded(shape, n, n as u64);
                    assert_eq!(winners(&tournament, seating).unwrap(), want, "shape {shape}, n = {n}");
                    assert_eq!(Prover::new(&tournament, seating).unwrap().winners(), want);
                });
            }
        }
    }
}

#[test]
fn both_engines_agree_and_their_proofs_hold_on_many_seeds() {
    for seed in 0..1600 {
        let n = 7 + seed * 37 % 122;
        let (tournament, seating) = (seeded(seed % SHAPES, n, seed as u64), SEATINGS[seed / SHAPES % 2]);
        let prover = Prover::new(&tournament, seating).unwrap();
        assert_eq!(prover.winners(), winners(&tournament, seating).unwrap(), "seed {seed}");
        for who in [seed % n, prover.winners()[0]] {
            check(&tournament, seating, who, &prover.proof(who)).unwrap();
        }
    }
}

#[test]
fn turning_or_mirroring_a_large_circle_moves_its_winners_along() {
    let n = 3100;
    for shape in 0..SHAPES {
        let tournament = seeded(shape, n, 1);
        let prover = Prover::new(&tournament, Seating::Circle).unwrap();
        let want = prover.winners();
        check(&tournament, Seating::Circle, want[0], &prover.proof(want[0])).unwrap();
        let moved = |seat: usize| (n + 777 - seat) % n;
        let turned = Tournament::from_fn(n, |a, b| tournament.beats(moved(a), moved(b))).unwrap();
        let mut got: Vec<usize> = winners(&turned, Seating::Circle).unwrap().into_iter().map(moved).collect();
        got.sort_unstable();
        assert_eq!(got, want, "shape {shape}");
    }
}

#[test]
fn tampered_proofs_are_rejected() {
    let table = ["1111101", "0101100", "0111111", "0001101", "0000101", "1101111", "0100001"];
    let tournament = Tournament::from_fn(7, |a, b| table[a].as_bytes()[b] == b'1').unwrap();
    let flaw = |seating, who, proof| check(&tournament, seating, who, &proof).unwrap_err().to_string();
    let wins = |duels: &[(usize, usize)]| {
        Proof::Wins(duels.iter().map(|&(winner, loser)| Duel { winner, loser }).collect())
    };
    let good = [(0, 1), (2, 3), (2, 4), (2, 5), (0, 2), (0, 6)];
    let with = |index: usize, duel| wins(&[&good[..index], &[duel], &good[index + 1..]].concat());
    check(&tournament, Seating::Circle, 0, &wins(&good)).unwrap();

    assert_eq!(flaw(Seating::Circle, 7, wins(&good)), "there is no person 7");
    assert_eq!(flaw(Seating::Circle, 2, wins(&good)), "2 is not the one left");
    assert_eq!(flaw(Seating::Circle, 0, wins(&good[..5])), "7 people need 6 duels");
    assert_eq!(flaw(Seating::Circle, 0, with(0, (1, 0))), "duel 0: 1 does not beat 0");
    assert_eq!(flaw(Seating::Circle, 0, with(0, (0, 3))), "duel 0: 0 is not beside 3");
    assert_eq!(flaw(Seating::Circle, 0, with(1, (2, 1))), "duel 1: 1 is not there");
    assert_eq!(flaw(Seating::Circle, 0, with(1, (2, 9))), "duel 1: 9 is not there");
    assert_eq!(flaw(Seating::Row, 0, with(0, (0, 6))), "duel 0: 0 is not beside 6");

    let loses = |side, rivals: &[usize]| Proof::Loses { side, rivals: rivals.to_vec() };
    assert_eq!(flaw(Seating::Circle, 1, loses(None, &[0])), "the rivals are [0, 2]");
    assert_eq!(flaw(Seating::Circle, 0, loses(None, &[2])), "0 beats the rival 2");
    assert_eq!(flaw(Seating::Row, 0, loses(Some(Side::Left), &[])), "nobody stands there");
    assert_eq!(flaw(Seating::Row, 1, loses(None, &[0, 2])), "a row has sides, and a circle has none");
}

#[test]
fn odds_of_uncertain_duels_match_playing_out_every_order() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for n in 1..=10 {
        let table: Vec<f64> = (0..n * n).map(|_| f64::from(rng.next_u32() % 9) / 8.0).collect();
        let chance = |a: usize, b: usize| if a < b { table[a * n + b] } else { 1.0 - table[b * n + a] };
        for seating in SEATINGS {
            let want = played_out(n, seating, chance);
            at_every_level(|| assert_close(&odds_from_fn(n, seating, chance).unwrap(), &want));
        }
    }
}

/// The recurrence as plain loops, with no panels and no scaling.
fn plain_odds(n: usize, seating: Seating, p: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let seats = seating.seats(n);
    let [mut meet, mut left, mut right] = [(); 3].map(|()| vec![vec![1.0; seats]; seats]);
    for i in (0..seats).rev() {
        for j in i + 1..seats.min(i + n) {
            let gaps = (j - i) as f64;
            meet[i][j] = (i..j).map(|s| left[i][s] * right[s + 1][j]).sum();
            left[i][j] = (i + 1..=j).map(|k| p(i % n, k % n) * meet[i][k] * left[k][j]).sum::<f64>() / gaps;
            right[i][j] = (i..j).map(|k| p(j % n, k % n) * right[i][k] * meet[k][j]).sum::<f64>() / gaps;
        }
    }
    let mut odds = vec![0.0; n];
    for first in 0..=seats - n {
        for k in first..first + n {
            odds[k % n] += right[first][k] * left[k][first + n - 1] / (seats - n + 1) as f64;
        }
    }
    odds
}

#[test]
fn odds_match_plain_loops_across_panel_edges_and_on_two_threads() {
    for n in [16, 17, 31, 32, 33, 64, 65, 100, panels::PEOPLE_FOR_TWO_THREADS] {
        for (shape, seating) in (0..SHAPES).flat_map(|shape| SEATINGS.map(|seating| (shape, seating))) {
            let tournament = seeded(shape, n, 5);
            let want = plain_odds(n, seating, |a, b| f64::from(tournament.beats(a, b)));
            assert_close(&odds(&tournament, seating).unwrap(), &want);
        }
    }
}

#[test]
fn odds_sum_to_one_and_are_positive_just_for_winners_even_where_they_underflow() {
    // Each beats only the next one, and all further left: 0 wins only if the duels go from right to left.
    let chain = |n| Tournament::from_fn(n, |a, b| b == a + 1).unwrap();
    assert_close(
        &odds(&chain(150), Seating::Row).unwrap()[..1],
        &[(1..150).map(|k| 1.0 / f64::from(k)).product()],
    );
    assert_eq!(odds(&chain(300), Seating::Row).unwrap()[0], 1e-300);

    for tournament in (0..SHAPES).map(|shape| seeded(shape, 300, 9)).chain([chain(300)]) {
        for seating in SEATINGS {
            let odds = odds(&tournament, seating).unwrap();
            assert!((odds.iter().sum::<f64>() - 1.0).abs() < 1e-12);
            let positive: Vec<usize> = (0..300).filter(|&who| odds[who] > 0.0).collect();
            assert_eq!(positive, winners(&tournament, seating).unwrap());
        }
    }
}

#[test]
fn a_sure_winners_chance_is_exactly_one() {
    for (n, seating) in (1..70).flat_map(|n| SEATINGS.map(|seating| (n, seating))) {
        assert_eq!(odds(&Tournament::from_fn(n, |_, _| true).unwrap(), seating).unwrap()[0], 1.0);
        assert_eq!(odds_from_fn(n, seating, |a, _| if a == 0 { 1.0 } else { 0.3 }).unwrap()[0], 1.0);
    }
}

#[test]
fn odds_match_a_published_example() {
    // TopCoder SRM 759, EllysTournament, example 0.
    let rating = [2103.0, 2019.0, 1911.0, 2331.0];
    let odds = odds_from_fn(4, Seating::Row, |a, b| rating[a] / (rating[a] + rating[b])).unwrap();
    assert_close(&odds[1..2], &[0.17753927527829697]);
}

#[test]
fn bad_arguments_are_errors() {
    assert_eq!(Tournament::from_fn(0, |_, _| true).unwrap_err(), Error::Empty);
    assert_eq!(
        Tournament::from_fn(50_001, |_, _| true).unwrap_err().to_string(),
        "the limit is 50000 people"
    );
    assert_eq!(odds_from_fn(0, Seating::Row, |_, _| 0.5), Err(Error::Empty));
    assert!(matches!(
        odds_from_fn(4_001, Seating::Row, |_, _| 0.5),
        Err(Error::TooLarge { limit: 4_000, .. })
    ));
    for bad in [-0.1, 1.1, f64::NAN] {
        assert_eq!(odds_from_fn(2, Seating::Row, |_, _| bad), Err(Error::NotAChance(0, 1)));
    }
}
