//! Runs a generator. One in Python that uses `random` is steered: pecking chooses its random numbers, as
//! Hypothesis does, so that its inputs are small or extreme, and can be shrunk. Any other gets only a seed.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use super::part::{Call, Part, mishap};
use super::test_file::MAX_MEGABYTES;
use crate::judge::Cancel;
use crate::process::{Ending, MEGABYTE, Run};

/// For an input of any size, and for a small one.
const LONG_TIME: Duration = Duration::from_secs(15);
const SHORT_TIME: Duration = Duration::from_secs(1);
/// The most draws of any input, and of one that counts as small.
pub const MAX_DRAWS: usize = 5_000_000;
const SMALL_DRAWS: usize = 20_000;
/// The first inputs are asked for with this limit on their draws.
const FIRST_DRAWS: usize = 200;
const FIRST_TRIES: u64 = 16;

/// A chain of calls in the script that leads to a draw.
pub type Site = u64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    pub site: Site,
    /// The value within its bounds that is nearest to zero.
    pub simplest: i128,
    pub value: i128,
}

/// How the draws are chosen. steer.py reads it.
#[derive(Default, Serialize)]
pub struct Steering {
    pub seed: u64,
    /// How far "near" reaches.
    pub reach: u64,
    /// An input that takes more draws is dropped.
    pub limit: usize,
    /// From 0 to 1, how often each site may leave zero. One that is not listed has 1.
    pub widths: BTreeMap<Site, f64>,
    /// For the sizes and the first draw of each site, and for the others. Without them, each site draws its own.
    pub manners: Option<[&'static str; 2]>,
    pub replay: Option<BTreeMap<Site, Vec<i128>>>,
}

/// What one run gave.
#[derive(Default)]
pub struct Generated {
    /// `None` if the script failed, or took too many draws.
    pub input: Option<Vec<u8>>,
    /// Its argument.
    pub seed: u64,
    pub draws: Vec<Draw>,
    /// The sites that did not stay near zero.
    pub wide: Vec<Site>,
    failure: Option<Run>,
}

impl Generated {
    pub fn has_crashed(&self) -> bool {
        self.failure.as_ref().is_some_and(|run| matches!(run.ending, Ending::Exited(_)))
    }
}

pub struct Generator {
    pub part: Part,
    has_wrapper: bool,
    /// The draws and the bytes of its smallest input, if it can be steered.
    pub least: Option<(usize, usize)>,
}

impl Generator {
    /// Tries it out, and gives the smallest of its first inputs too.
    pub fn new(mut part: Part, cancel: Cancel) -> Result<(Self, Vec<u8>)> {
        let folder = part.program.folder.as_ref().filter(|_| part.is_python_3);
        let wrapper = folder.map(|folder| folder.path().join("steer.py"));
        if let Some(wrapper) = &wrapper {
            fs::write(wrapper, include_str!("steer.py"))?;
            part.program.command.insert(2, wrapper.into());
        }
        let mut generator = Self { part, has_wrapper: wrapper.is_some(), least: None };
        let (mut inputs, mut failure) = (Vec::<Generated>::new(), None);
        let is_varied = |inputs: &[Generated]| inputs.iter().any(|it| it.input != inputs[0].input);
        // A script with a fixed size needs many draws, and one with an assertion may need its own numbers.
        for (limit, manners) in [
            (FIRST_DRAWS, None),
            (MAX_DRAWS, Some(["near_zero", "anywhere"])),
            (MAX_DRAWS, Some(["anywhere"; 2])),
        ] {
            for seed in 1..=FIRST_TRIES {
                let mut made = generator.run(
                    seed,
                    &Steering { seed, reach: seed / 2, limit, manners, ..Steering::default() },
                    cancel,
                )?;
                let is_slow = made.failure.as_ref().is_some_and(|run| run.ending == Ending::TimedOut);
                failure = made.failure.take().map(|run| (seed, run)).or(failure);
                inputs.extend(made.input.is_some().then_some(made));
                let is_small = inputs
                    .last()
                    .is_none_or(|it| it.input.as_ref().is_some_and(|input| input.len() < SMALL_DRAWS));
                if is_slow || is_varied(&inputs) && !is_small {
                    break;
                }
            }
            let has_hung =
                failure.as_ref().is_some_and(|(_, run)| run.ending == Ending::TimedOut) && limit == MAX_DRAWS;
            if is_varied(&inputs) || !generator.has_wrapper || has_hung {
                break;
            }
        }
        let (part, is_varied) = (&generator.part, is_varied(&inputs));
        let smallest = inputs
            .iter()
            .filter_map(|it| Some((it.input.clone()?, it.draws.len())))
            .min_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        match (smallest, failure) {
            (Some((input, draws)), _) if is_varied => {
                generator.least =
                    inputs.iter().any(|it| !it.draws.is_empty()).then_some((draws, input.len()));
                Ok((generator, input))
            }
            (Some((input, _)), _) => {
                let what = "always prints the same. It must print one input, and another for each \
                            seed, which is its first argument";
                Err(part.fault(what, &[("It prints", &input)], &[]))
            }
            (None, Some((seed, run))) => Err(part.fault(
                &format!("{} with every seed that was tried, such as {seed}", mishap(&run, LONG_TIME)),
                &[],
                &run.errors,
            )),
            (None, None) => Err(part.fault(
                &format!("draws more than {MAX_DRAWS} random numbers for every input"),
                &[],
                &[],
            )),
        }
    }

    pub fn run(&self, seed: u64, steering: &Steering, cancel: Cancel) -> Result<Generated> {
        let is_small = self.has_wrapper && steering.limit <= SMALL_DRAWS && self.least.is_some();
        let (input, time_limit) =
            (&serde_json::to_vec(steering)?, if is_small { SHORT_TIME } else { LONG_TIME });
        let call = Call {
            arguments: &[seed.to_string().into()],
            input: if self.has_wrapper { input } else { b"" },
            time_limit,
            answer_file: None,
        };
        let mut run = self.part.run(&call, cancel)?;
        let mut made = Generated { seed, ..Generated::default() };
        let (mut text, mut is_dropped) = (std::mem::take(&mut run.output), false);
        if self.has_wrapper
            && let [after, log, before] = Vec::from_iter(text.rsplitn(3, |&byte| byte == 0))[..]
        {
            type Log = (Vec<Site>, Option<(Vec<Site>, Vec<i128>, Vec<i128>)>);
            let (wide, draws): Log =
                serde_json::from_slice(log).context("cannot read the generator's draws")?;
            (made.wide, is_dropped) = (wide, draws.is_none());
            let (sites, simplest, values) = draws.unwrap_or_default();
            made.draws = sites
                .into_iter()
                .zip(simplest)
                .zip(values)
                .map(|((site, simplest), value)| Draw { site, simplest, value })
                .collect();
            text = [before, after].concat();
        }
        made.input = (run.has_ended_well() && !is_dropped && text.len() as u64 <= MAX_MEGABYTES * MEGABYTE)
            .then_some(text);
        made.failure = Some(run).filter(|run| !run.has_ended_well());
        Ok(made)
    }
}
