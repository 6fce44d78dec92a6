//! The files of the broad test: all small cases, random ones, every size, and the largest in every pattern.

use anyhow::Result;

use crate::generate::{Case, Pattern, Rng, Size};
use crate::judge::DEFAULT_MAX_CASES;
use crate::judge::pace::work;
use crate::problems::{Family, Problem};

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

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Sample,
    Small,
    Screening,
    Random,
    Largest,
}

/// An input and its right output. Only the text is kept, since 65,536 parsed cases take much more room.
pub struct BroadFile {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub cases: usize,
    pub largest: usize,
    pub(super) kind: Kind,
}

impl BroadFile {
    pub(super) fn new<F: Family>(problem: &Problem<F>, kind: Kind, cases: &[F::Case]) -> Result<Self> {
        let (input, expected) = (problem.file(cases), problem.answers(cases)?);
        let largest = cases.iter().map(Case::size).max().unwrap_or(0);
        Ok(Self { input, expected, cases: cases.len(), largest, kind })
    }
}

/// The most cases in a file that a right program must be able to answer.
pub(super) fn legal_cases<F: Family>(problem: &Problem<F>) -> usize {
    problem.about.layout.most_cases().unwrap_or(DEFAULT_MAX_CASES)
}

/// The files, and how many small cases exist. The kinds take turns, so that a failure
/// comes early.
pub(super) fn make<F: Family>(problem: &Problem<F>) -> Result<(Vec<BroadFile>, usize)> {
    let (sizes, legal) = (&problem.about.sizes, legal_cases(problem));
    let (least, most) = (*sizes.start(), *sizes.end());
    let (counts, long) =
        if legal == 1 { (ONE_CASE_A_FILE, 1) } else { (MANY_CASES_A_FILE, CASES_IN_A_LONG_FILE) };

    let sweep = problem.generator.sweep(sizes.clone());
    let (mut indices, mut start) = (Vec::new(), 0);
    for &(_, length) in &sweep.parts {
        let taken = length.min(counts.small);
        indices.extend((0..taken).map(|at| start + (2 * at + 1) * length / (2 * taken)));
        start += length;
    }
    let small = indices
        .chunks(long)
        .map(|indices| BroadFile::new(problem, Kind::Small, &sweep.cases(indices.iter().copied())?));

    let mut random = RandomFiles { problem, patterns: problem.generator.patterns(), made: 0 };
    let mut rng = Rng::new(0, 0);
    let mut draw = |count: usize, span: usize| -> Vec<usize> {
        (0..count).map(|_| rng.within(least..=most.min(least + span))).collect()
    };
    let largest = (CELLS_OF_THE_LARGEST / (most * most)).max(MIN_LARGEST_CASES).min(random.patterns.len());
    let is_tried = |size: &usize| *size <= EVERY_SIZE_UP_TO || (size & !1).is_power_of_two();
    let every_size: Vec<usize> = (least..most).filter(is_tried).collect();
    let others = counts.random.saturating_sub(counts.screening + largest + every_size.len());
    let random_span = ((most - least) / PARTS_OF_THE_RANGE).min(MAX_RANDOM_SIZE - least).max(SCREENING_SPAN);
    let streams = [
        vec![BroadFile::new(problem, Kind::Sample, &problem.sample()?)?],
        random.files(Kind::Screening, &draw(counts.screening, SCREENING_SPAN), legal)?,
        random.files(Kind::Largest, &vec![most; largest], legal)?,
        small.collect::<Result<_>>()?,
        random.files(Kind::Random, &draw(others, random_span), long)?,
        random.files(Kind::Random, &alternating(&every_size), legal)?,
    ];
    let mut files: Vec<(f64, BroadFile)> = Vec::new();
    for stream in streams {
        let length = stream.len() as f64;
        files.extend(stream.into_iter().enumerate().map(|(at, file)| (at as f64 / length, file)));
    }
    files.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    Ok((files.into_iter().map(|(_, file)| file).collect(), sweep.count()))
}

/// The last, the first, the last but one, and so on. A small case after a large one finds what was not reset.
fn alternating(sizes: &[usize]) -> Vec<usize> {
    sizes.iter().rev().zip(sizes).flat_map(|(&large, &small)| [large, small]).take(sizes.len()).collect()
}

struct RandomFiles<'a, F: Family> {
    problem: &'a Problem<F>,
    patterns: Vec<Pattern<F::Case>>,
    /// The cases made so far, which picks the next one's pattern and seed.
    made: usize,
}

impl<F: Family> RandomFiles<'_, F> {
    /// A case of each of these sizes, up to `max_cases` in a file.
    fn files(&mut self, kind: Kind, sizes: &[usize], max_cases: usize) -> Result<Vec<BroadFile>> {
        let (mut files, mut cases, mut file_work) = (Vec::new(), Vec::new(), 0.0);
        for (at, &size) in sizes.iter().enumerate() {
            cases.push(self.case(kind, size)?);
            file_work += work(size);
            if cases.len() == max_cases || file_work >= WORK_IN_A_FILE || at + 1 == sizes.len() {
                files.push(BroadFile::new(self.problem, kind, &cases)?);
                (cases, file_work) = (Vec::new(), 0.0);
            }
        }
        Ok(files)
    }

    fn case(&mut self, kind: Kind, long: usize) -> Result<F::Case> {
        self.made += 1;
        let mut rng = Rng::new(0, self.made as u64);
        let is_oblong = self.problem.generator.is_oblong() && kind != Kind::Largest && rng.one_in(2);
        let short = if is_oblong { rng.within(*self.problem.about.sizes.start()..=long) } else { long };
        let (height, width) = if rng.one_in(2) { (long, short) } else { (short, long) };
        // In strict turns, the same pattern would always come before a case.
        let turn = if kind == Kind::Largest { self.made } else { rng.below(self.patterns.len()) };
        self.patterns[turn % self.patterns.len()].make(Size { height, width }, &mut rng)
    }
}
