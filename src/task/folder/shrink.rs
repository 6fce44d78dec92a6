//! Shrinks a generated input by replaying the generator on fewer and smaller draws. Whatever it prints is legal.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::generator::{Draw, Site, Steering};
use super::reference::USUAL_TIME;
use super::stream::{Notes, Source, Stream};
use super::test_file::words;
use crate::judge::{Origin, Shrinker, Stopped, Test, Verdict};

/// New inputs are tried for this long, at the lowest few levels.
const FRESH_TIME: Duration = Duration::from_millis(1500);
const FRESH_LEVELS: u64 = 5;
/// Up to this distance from its simplest value a draw is lowered exactly, and above it to two leading digits.
const EXACT_UP_TO: i128 = 1000;
/// How many of the latest draws before a loop may be its count.
const COUNTS_TRIED: usize = 3;
/// With more draws, only those that are alone at their site are lowered one by one.
const FEW_DRAWS: usize = 200;

struct Passes<'a> {
    source: &'a Source,
    shrinker: &'a mut dyn Shrinker,
    tried: HashSet<Vec<u8>>,
}

/// Less is simpler.
fn weight(input: &[u8]) -> (usize, usize, &[u8]) {
    (words(input).count(), input.len(), input)
}

pub fn shrink(source: &Source, seed: u64, shrinker: &mut dyn Shrinker) -> Result<()> {
    let mut passes = Passes { source, shrinker, tried: HashSet::new() };
    passes.descend()?;
    // Replays can get stuck far from the smallest input, and a file or another generator's input has no draws.
    let (stream, mut until) = (Stream::new(source, !seed), Instant::now() + FRESH_TIME);
    while Instant::now() < until && !stream.is_dry() {
        let (best, began) = (passes.shrinker.best().test.input.clone(), Instant::now());
        // As many words would be only other numbers, unless no replay can lower them.
        let is_smaller = |input: &[u8]| match source.generator.least {
            Some(_) => {
                weight(input).0 < weight(&best).0
                    || passes.draws().is_empty() && weight(input) < weight(&best)
            }
            None => weight(input) < weight(&best),
        };
        let test = stream.try_next(
            (stream.tries() % FRESH_LEVELS) as usize,
            &is_smaller,
            passes.shrinker.is_over(),
        )?;
        if test.map_or(Ok(false), |test| passes.shrinker.attempt(test))? {
            passes.descend()?;
            until += began.elapsed();
        } else if stream.tries() > 40 && passes.is_least() {
            break;
        }
    }
    Ok(())
}

impl Passes<'_> {
    fn draws(&self) -> Vec<Draw> {
        Notes::of(&self.shrinker.best().test).map_or(Vec::new(), |notes| notes.draws.clone())
    }

    /// Whether no input has fewer draws.
    fn is_least(&self) -> bool {
        let draws = self.draws().len();
        self.source.generator.least.is_some_and(|(least, _)| (1..=least).contains(&draws))
    }

    /// The generator's input for these draws becomes the best if it is simpler, and fails in the same way.
    fn replay(&mut self, draws: &[Draw]) -> Result<bool> {
        let (best, cancel) = (self.shrinker.best(), self.shrinker.is_over());
        ensure!(!cancel(), Stopped);
        let mut replay = BTreeMap::<Site, Vec<_>>::new();
        draws.iter().for_each(|draw| replay.entry(draw.site).or_default().push(draw.value));
        let (seed, limit) = Notes::of(&best.test).map_or((1, 0), |notes| (notes.seed, notes.draws.len()));
        let mut made = self.source.generator.run(
            seed,
            &Steering { limit, replay: Some(replay), ..Steering::default() },
            cancel,
        )?;
        made.input
            .take_if(|input| weight(input) >= weight(&best.test.input) || !self.tried.insert(input.clone()));
        // A large input that crashes needs no answer, and the reference would take its whole time for it.
        let is_answered = best.verdict == Verdict::WrongAnswer || made.draws.len() <= FEW_DRAWS;
        let time =
            if made.draws.len() <= FEW_DRAWS { self.source.reference.short_time() } else { USUAL_TIME };
        let test: Option<Test> =
            self.source.test(made, Origin::Random, None, is_answered.then_some(time), cancel)?;
        test.map_or(Ok(false), |test| self.shrinker.attempt(test))
    }

    /// Goes round all passes until none helps. Values are lowered last, as that leaves no slack for deleting.
    fn descend(&mut self) -> Result<()> {
        loop {
            let before = self.shrinker.best().test.input.clone();
            self.lower_each(|_, count| count == 1)?;
            while self.delete_turns()? {}
            self.lower_together()?;
            let is_few = self.draws().len() <= FEW_DRAWS;
            self.lower_each(|_, _| is_few)?;
            if self.shrinker.best().test.input == before {
                return Ok(());
            }
        }
    }

    /// `is_wanted` hears how many draws the site has.
    fn lower_each(&mut self, is_wanted: impl Fn(&Draw, usize) -> bool) -> Result<()> {
        let (mut at, mut draws) = (0, self.draws());
        let mut counts = by_site(&draws);
        while let Some(draw) = draws.get(at) {
            if is_wanted(draw, counts[&draw.site].len()) && self.lower(&draws, &[at])? {
                draws = self.draws();
                counts = by_site(&draws);
            }
            at += 1;
        }
        Ok(())
    }

    /// All the draws of a site, which undoes a shuffle, and all that are equal, which keeps them so.
    fn lower_together(&mut self) -> Result<()> {
        for site in by_site(&self.draws()).into_keys() {
            let plain = |draw: &Draw| Draw {
                value: if draw.site == site { draw.simplest } else { draw.value },
                ..*draw
            };
            self.replay(&Vec::from_iter(self.draws().iter().map(plain)))?;
        }
        for at in 0..self.draws().len().min(FEW_DRAWS) {
            let draws = self.draws();
            let equal = Vec::from_iter(
                (0..draws.len())
                    .filter(|&other| Some(draws[other].value) == draws.get(at).map(|it| it.value)),
            );
            if equal.len() > 1 && equal[0] == at {
                self.lower(&draws, &equal)?;
            }
        }
        Ok(())
    }

    /// Moves these draws, which are equal, towards their simplest value: the nearest steps first, and then by halves.
    fn lower(&mut self, draws: &[Draw], places: &[usize]) -> Result<bool> {
        let (Draw { simplest, value, .. }, mut changed) = (draws[places[0]], draws.to_vec());
        let ladder = ladder(simplest, value);
        let mut fails_at = |step: usize| {
            places.iter().for_each(|&at| changed[at].value = ladder[step]);
            self.replay(&changed)
        };
        let (mut low, mut high) = (0, ladder.len());
        while low < high {
            // A value that cannot go down one step is seldom worth a search.
            let step = if low < 3 {
                low
            } else if high == ladder.len() && value - simplest < 20 {
                high - 1
            } else {
                (low + high) / 2
            };
            if fails_at(step)? { high = step } else { low = step + 1 }
        }
        Ok(high < ladder.len())
    }

    /// Deletes some turns of a loop, and lowers an earlier draw, which may be its count, by as many.
    fn delete_turns(&mut self) -> Result<bool> {
        let mut helped = false;
        for site in by_site(&self.draws()).into_keys() {
            let mut length = by_site(&self.draws()).get(&site).map_or(0, Vec::len) / 2;
            // A site that is drawn once may be a loop of one turn.
            length = length.max(1);
            while length > 0 {
                let mut first = 0;
                while let Some(tries) = without_turns(&self.draws(), site, first..first + length) {
                    let mut is_gone = false;
                    for draws in tries {
                        is_gone = is_gone || self.replay(&draws)?;
                    }
                    (first, helped) = (if is_gone { first } else { first + length }, helped || is_gone);
                }
                length /= 2;
            }
        }
        Ok(helped)
    }
}

/// The places of each site's draws.
fn by_site(draws: &[Draw]) -> BTreeMap<Site, Vec<usize>> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    draws.iter().enumerate().for_each(|(at, draw)| places.entry(draw.site).or_default().push(at));
    places
}

/// The values to try in place of this one, from the simplest on.
fn ladder(simplest: i128, value: i128) -> Vec<i128> {
    let (sign, distance) = ((value - simplest).signum(), (value - simplest).abs());
    let near = (0..distance.min(EXACT_UP_TO)).map(|steps| simplest + sign * steps);
    let round = (1..=value.abs().max(1).ilog10())
        .flat_map(|power| (10..100).map(move |digits| sign * digits * 10_i128.pow(power - 1)));
    near.chain(round.filter(|round| (EXACT_UP_TO..distance).contains(&(sign * (round - simplest))))).collect()
}

/// Ways to leave out these turns of the loop that draws at `site`. `None` if it has fewer turns.
fn without_turns(draws: &[Draw], site: Site, turns: std::ops::Range<usize>) -> Option<Vec<Vec<Draw>>> {
    let places = by_site(draws);
    let own = places.get(&site).filter(|own| turns.end <= own.len())?;
    let start = own[turns.start];
    // The last turn ends where a site comes that the turn before did not have.
    let body = &draws[own[0]..own[own.len() - 1]];
    let last_end =
        (own[own.len() - 1] + 1..draws.len()).find(|&at| body.iter().all(|it| it.site != draws[at].site));
    let end = own.get(turns.end).copied().or(last_end).unwrap_or(draws.len());
    // Another loop with as many turns may fill a second array.
    let alike = places
        .values()
        .filter(|other| other.len() == own.len() && own.len() > 1)
        .flat_map(|other| &other[turns.clone()]);
    let mut deletions = vec![HashSet::<usize>::from_iter(start..end), alike.copied().collect()];
    deletions.dedup();
    deletions.retain(|gone| !gone.is_empty());

    let (length, mut seen) = (turns.len() as i128, HashSet::new());
    let counts = (0..start).rev().filter(|&at| draws[at].site != site && seen.insert(draws[at].site));
    let counts = counts.filter(|&at| {
        draws[at].value - draws[at].simplest >= length && places[&draws[at].site].len() < own.len().max(2)
    });
    let counts = Vec::from_iter(counts.take(COUNTS_TRIED));
    let change = |gone: &HashSet<usize>, count: usize| {
        let kept = draws.iter().enumerate().filter(|(at, _)| !gone.contains(at));
        Vec::from_iter(
            kept.map(|(at, &draw)| Draw { value: draw.value - if at == count { length } else { 0 }, ..draw }),
        )
    };
    let mut tries =
        Vec::from_iter(deletions.iter().flat_map(|gone| counts.iter().map(|&count| change(gone, count))));
    // To overflow with fewer numbers, the others must grow.
    let extreme = own
        .iter()
        .map(|&at| draws[at].value)
        .max_by_key(|value| value.abs())
        .filter(|it| it.abs() > EXACT_UP_TO && turns == (0..1));
    let raise = |(draws, value): (&Vec<Draw>, i128)| {
        Vec::from_iter(draws.iter().map(|&it| if it.site == site { Draw { value, ..it } } else { it }))
    };
    let raised = Vec::from_iter(tries.iter().filter_map(|draws| Some(raise((draws, extreme?)))));
    tries.extend(raised);
    Some(tries)
}
