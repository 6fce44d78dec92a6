//! The results that a page of `draw` carries. It has no engine, so a reader can follow a loser's reason only
//! as far as these go.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::model;
use crate::explain::{Interval, PersonResult, SolvedTournament};

/// About how many duels of a case show how rivals win their rows. All would be cubic in the people.
const RIVALS_DUELS: usize = 12_000;
/// About how much the further results of a page's first case may take. The nth case gets an nth of that.
const FURTHER_BYTES: usize = 1_000_000;
/// About how much a result takes, and each of its duels.
const RESULT_BYTES: usize = 250;
const DUEL_BYTES: usize = 8;

/// `4` is the result of 4 in the whole tournament, and `4 in 2,0` that in the row from 2 to 0.
fn key(who: usize, within: Option<Interval>) -> String {
    within.map_or(who.to_string(), |Interval { first, last }| format!("{who} in {first},{last}"))
}

/// Everyone's result. In each loser's row, those of the first rivals and of a few who are not among them.
/// Then all others, level by level, while there is room for the `nth` case of a page.
pub fn results(solved: &SolvedTournament, nth: usize) -> BTreeMap<String, impl Serialize + use<>> {
    let people = solved.tournament.people();
    let replays = (RIVALS_DUELS / (people * (people - solved.winners.len())).max(1)).max(1);
    let (mut results, mut rows) = (BTreeMap::new(), VecDeque::new());
    let entry = |result: &PersonResult| (key(result.who, result.within), model::result(result));
    let mut deeper = Vec::new();
    for result in (0..people).map(|who| solved.result(who)) {
        results.extend([entry(&result)]);
        let Some(row) = result.row else { continue };
        let rivals = result.rivals().iter().take(replays).map(|&rival| solved.result_within(rival, row));
        for inner in rivals.chain(solved.unexpected_losers(&result)) {
            results.extend([entry(&inner)]);
            deeper.extend(inner.row);
        }
        rows.push_back(row);
    }
    rows.extend(deeper);

    let mut bytes = 0;
    while let Some(row) = rows.pop_front().filter(|_| bytes < FURTHER_BYTES / nth) {
        for who in row.members(people) {
            results.entry(key(who, Some(row))).or_insert_with(|| {
                let result = solved.result_within(who, row);
                bytes +=
                    RESULT_BYTES + if result.wins() { DUEL_BYTES * row.members(people).len() } else { 0 };
                rows.extend(result.row);
                model::result(&result)
            });
        }
    }
    results
}
