//! The broad test, which tells in a few seconds whether a program is right: all small cases, random ones, every
//! size, and the largest in every pattern. Its files hold thousands of cases, so that few runs are needed.

use anyhow::Result;

use super::cases::Builtin;
use super::pace::work;
use crate::generate::{Pattern, Rng, Size};
use crate::judge::{Origin, Test};
use crate::problems::Family;
use crate::words::{count, grouped};

/// The cases in a long file. Starting a program costs more than a thousand small cases do.
const CASES_IN_A_LONG_FILE: usize = 8192;
/// The most work in a file of large cases: six cases of size 100, about half a second in Python.
const WORK_IN_A_FILE: f64 = 6e6;
/// Every size up to this one is tried. Above it, each power of two is, and the size after it.
const EVERY_SIZE_UP_TO: usize = 130;
/// The largest size is tried in every pattern, or in as many as fit in this many cells, but at least three.
const CELLS_OF_THE_LARGEST: usize = 3_000_000;
const MIN_LARGEST_CASES: usize = 3;
/// How far above the least size the screening cases go.
const SCREENING_SPAN: usize = 7;
/// Most other random cases have a size in the lowest of this many parts of the range, up to this size.
const PARTS_OF_THE_RANGE: usize = 5;
const MAX_RANDOM_SIZE: usize = 24;

/// Numbers of cases.
struct Counts {
    screening: usize,
    /// In all, with those for screening and the large ones.
    random: usize,
    /// The most of each size or kind of small case.
    small: usize,
}

const MANY_CASES_A_FILE: Counts = Counts { screening: 300, random: 2000, small: usize::MAX };
/// Here each case costs a run.
const ONE_CASE_A_FILE: Counts = Counts { screening: 40, random: 300, small: 100 };

/// Where a file holds one case, this many screen an edit. Otherwise one file does, after a short one with its
/// first few cases, which finds most edits that hang on a second case.
const SCREENING_FILES: usize = 8;

pub struct BroadTest {
    /// The kinds take turns, so that a failure comes early.
    pub tests: Vec<Test>,
    pub screening: Vec<Test>,
    /// Words that can follow "passes".
    pub about: String,
}

impl BroadTest {
    pub fn new<F: Family>(builtin: &Builtin<F>) -> Result<Self> {
        let Builtin { problem, ref sizes, most_cases: legal, .. } = *builtin;
        let (least, most) = (*sizes.start(), *sizes.end());
        let (counts, long) =
            if legal == 1 { (ONE_CASE_A_FILE, 1) } else { (MANY_CASES_A_FILE, CASES_IN_A_LONG_FILE) };

        let sweep = problem.generator.sweep(sizes.clone());
        let indices =
            Vec::from_iter((0..sweep.parts.len()).flat_map(|part| sweep.spaced(part, counts.small)));
        let small = indices
            .chunks(long)
            .map(|indices| builtin.test(&sweep.cases(indices.iter().copied())?, Origin::Small));

        let mut random = RandomFiles { builtin, patterns: problem.generator.patterns(), made: 0 };
        let mut rng = Rng::new(0, 0);
        let mut draw =
            |count, span| Vec::from_iter((0..count).map(|_| rng.within(least..=most.min(least + span))));
        let largest =
            (CELLS_OF_THE_LARGEST / (most * most)).max(MIN_LARGEST_CASES).min(random.patterns.len());
        let is_tried = |size: &usize| *size <= EVERY_SIZE_UP_TO || (size & !1).is_power_of_two();
        let every_size: Vec<usize> = (least..most).filter(is_tried).collect();
        let others = counts.random.saturating_sub(counts.screening + largest + every_size.len());
        let random_span =
            ((most - least) / PARTS_OF_THE_RANGE).min(MAX_RANDOM_SIZE - least).max(SCREENING_SPAN);
        let streams = [
            vec![builtin.test(&problem.sample()?, Origin::Sample)?],
            random.files(Origin::Random, &draw(counts.screening, SCREENING_SPAN), legal)?,
            random.files(Origin::Largest, &vec![most; largest], legal)?,
            small.collect::<Result<_>>()?,
            random.files(Origin::Random, &draw(others, random_span), long)?,
            random.files(Origin::Random, &alternating(&every_size), legal)?,
        ];
        let screening = match &streams[1][..] {
            [first, ..] if legal > 1 => {
                let cases = builtin.cases(first)?;
                vec![builtin.test(&cases[..cases.len().min(SCREENING_FILES)], Origin::Random)?, first.clone()]
            }
            files => files[..SCREENING_FILES].into(),
        };
        let turns = streams.iter().flat_map(|stream| {
            (0..).zip(stream).map(|(at, test)| (f64::from(at) / stream.len() as f64, test))
        });
        let mut turns = Vec::from_iter(turns);
        turns.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let tests = turns.into_iter().map(|(_, test)| Test { legal_cases: legal, ..test.clone() }).collect();

        let all = count(sweep.count() as u64, if least == most { "possible case" } else { "small case" });
        let small = if indices.len() == sweep.count() {
            "all".into()
        } else {
            format!("{} of the", grouped(indices.len() as u64))
        };
        let sizes = if problem.generator.is_oblong() { "with sides up to" } else { "up to n =" };
        let random = format!(" and {} {sizes} {most}", count(random.made as u64, "random one"));
        Ok(Self {
            tests,
            screening,
            about: format!("{small} {all}{}", if least == most { "" } else { &random }),
        })
    }
}

/// The last, the first, the last but one, and so on. A small case after a large one finds what was not reset.
fn alternating(sizes: &[usize]) -> Vec<usize> {
    sizes.iter().rev().zip(sizes).flat_map(|(&large, &small)| [large, small]).take(sizes.len()).collect()
}

struct RandomFiles<'a, F: Family> {
    builtin: &'a Builtin<F>,
    patterns: Vec<Pattern<F::Case>>,
    /// The cases made so far, which picks the next one's pattern and seed.
    made: usize,
}

impl<F: Family> RandomFiles<'_, F> {
    /// A case of each of these sizes, up to `max_cases` in a file.
    fn files(&mut self, origin: Origin, sizes: &[usize], max_cases: usize) -> Result<Vec<Test>> {
        let (mut files, mut cases, mut file_work) = (Vec::new(), Vec::new(), 0.0);
        for (at, &size) in sizes.iter().enumerate() {
            cases.push(self.case(origin, size)?);
            file_work += work(size);
            if cases.len() == max_cases || file_work >= WORK_IN_A_FILE || at + 1 == sizes.len() {
                files.push(self.builtin.test(&cases, origin)?);
                (cases, file_work) = (Vec::new(), 0.0);
            }
        }
        Ok(files)
    }

    fn case(&mut self, origin: Origin, long: usize) -> Result<F::Case> {
        self.made += 1;
        let mut rng = Rng::new(0, self.made as u64);
        let is_oblong = self.builtin.problem.generator.is_oblong() && origin != Origin::Largest;
        let size = Size::draw(long, is_oblong.then_some(*self.builtin.sizes.start()), &mut rng);
        // In strict turns, the same pattern would always come before a case.
        let turn = if origin == Origin::Largest { self.made } else { rng.below(self.patterns.len()) };
        self.patterns[turn % self.patterns.len()].make(size, &mut rng)
    }
}
