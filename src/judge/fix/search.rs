//! From a failure to confirmed edits, or to the reason why there are none.
//!
//! The search climbs: an edit that brings the outputs nearer to the right ones is made, and the edits are listed
//! again. The variants that wait are taken in order of how far they depart from the best-looking steps.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use anyhow::Result;

use super::confirm::{Confirmed, Original};
use super::outcome::{End, Fix, FixOutcome, Obstacle};
use super::path::Path;
use super::score::Scorer;
use super::screen::Screening;
use super::variant::{Reason, Variant, is_sure};
use crate::judge::outcome::Failure;
use crate::judge::runner::Judge;
use crate::judge::submission::Submission;
use crate::judge::task::Purpose;
use crate::judge::test::{Stopped, Test};
use crate::process::{Account, Ending, Sandbox, Status};
use crate::repair::{MAX_REPAIR_BYTES, side_effect};
use crate::toolchain::Builder;

/// The CPU time for a search, unless the user gives another.
pub const FIX_BUDGET: Duration = Duration::from_secs(90);
const MAX_STEPS: usize = 5;
/// A variant of a higher cost is too unlikely to be worth the wait.
const MAX_COST: usize = 8;
/// A variant's edits are screened for this long before others get a turn.
const TURN: Duration = Duration::from_secs(5);
/// The most neighbours that one turn adds.
const NEIGHBOURS: usize = 4;
/// What it adds to a variant's cost to wait for another turn, and to take a step that changes no score. The
/// best step with a gain adds 1, the next 2, and so on. One that removes a symptom or an evident mistake is free.
const WAITING_COST: usize = 3;
const FLAT_COST: usize = 2;

/// A variant, and how far its edits have been screened.
struct Entry<'a> {
    variant: Variant,
    screen: Option<Screening<'a>>,
}

struct Climb<'a> {
    original: Original<'a>,
    /// By their cost, and then in order of arrival.
    waiting: BTreeMap<(usize, usize), Entry<'a>>,
    arrivals: usize,
    texts: HashSet<String>,
    /// Those for screening, and all that have refuted an edit.
    tests: Vec<Test>,
    /// The time that the unedited source has had, and how many of its edits were tried, of how many.
    first_spent: Duration,
    first_tried: (usize, usize),
    /// The longest path on which each step removes a symptom.
    partial: Option<Path>,
    /// The search goes on after one that leaves an old report of the sanitizers.
    fix: Option<(Path, Fix)>,
    is_unreadable: bool,
}

impl Judge<'_> {
    /// The budget is for the time that programs and compilers take, so a busy machine finds the same fix.
    /// An error ends only the search for the fix, so the failure is never lost.
    pub fn find_fix(&self, submission: &Submission, failure: &Failure, budget: Duration) -> FixOutcome {
        let Some(builder) = submission.builder.as_deref() else {
            return FixOutcome::NotSought(Obstacle::Silent);
        };
        if let Some(obstacle) = self.obstacle(submission, builder, failure) {
            return FixOutcome::NotSought(obstacle);
        }
        let (account, scorer) = (Account::default(), Scorer::new(self.task, &failure.shrunk.trial.test));
        let original = Original { judge: *self, submission, builder, failure, scorer };
        let judge = Judge { is_stopped: &|| (self.is_stopped)() || account.spent() >= budget, ..*self };
        let mut climb = Climb::new(Original { judge, ..original });
        let searched = account.charge_for(|| Stopped::caught(climb.run()));
        let end = match () {
            () if (self.is_stopped)() => End::Interrupted,
            () if (judge.is_stopped)() => End::OutOfTime(budget),
            () => End::Exhausted,
        };
        let (tried, all) = climb.first_tried;
        // What has been found is made fit to show, whatever the budget.
        match searched.and_then(|_| climb.result(&original)) {
            Ok(outcome) => outcome.unwrap_or(FixOutcome::NotFound { tried, all, end }),
            Err(error) if error.is::<Stopped>() => FixOutcome::NotFound { tried, all, end: End::Interrupted },
            Err(error) => FixOutcome::NotSought(Obstacle::Error(format!("{error:#}"))),
        }
    }

    fn obstacle(&self, submission: &Submission, builder: &Builder, failure: &Failure) -> Option<Obstacle> {
        let may_lack_stack = submission.small_stack().is_some()
            && matches!(failure.shrunk.trial.run.ending, Ending::Exited(Status::Signal(_)))
            && failure.sanitizer.diagnostic().is_none_or(|it| it.contains("stack-overflow"));
        if builder.grammar().is_none() {
            Some(Obstacle::Language(builder.language()))
        } else if builder.source().text.len() > MAX_REPAIR_BYTES {
            Some(Obstacle::TooLarge)
        } else if may_lack_stack || !failure.is_looked_into() {
            Some(Obstacle::Silent)
        } else if let Some(reason) = self.task.why_no_fix() {
            Some(Obstacle::Task(reason))
        } else if Sandbox::for_edits().is_none() {
            side_effect(&builder.tokens(), &builder.source().path)
                .map(|word| Obstacle::SideEffect(word.into()))
        } else {
            None
        }
    }
}

impl<'a> Climb<'a> {
    fn new(original: Original<'a>) -> Self {
        let (waiting, arrivals, texts, tests, first_spent, first_tried, partial, fix, is_unreadable) =
            Default::default();
        let mut climb = Self {
            original,
            waiting,
            arrivals,
            texts,
            tests,
            first_spent,
            first_tried,
            partial,
            fix,
            is_unreadable,
        };
        climb.wait(0, Entry { variant: Variant::unedited(&original), screen: None });
        climb
    }

    fn wait(&mut self, cost: usize, entry: Entry<'a>) {
        self.arrivals += 1;
        if cost <= MAX_COST || entry.variant.path.steps.is_empty() {
            self.waiting.insert((cost, self.arrivals), entry);
        }
    }

    /// Most programs need only one edit, so the unedited source gets a third of the time, unless a step is free.
    fn next(&mut self) -> Option<(usize, Entry<'a>)> {
        let best = *self.waiting.keys().next()?;
        let first =
            self.waiting.iter().find(|(_, entry)| entry.variant.path.steps.is_empty()).map(|(&key, _)| key);
        let is_due =
            best.0 > 0 && self.partial.is_none() && 3 * self.first_spent < Account::current().spent();
        self.waiting
            .remove_entry(&first.filter(|_| is_due).unwrap_or(best))
            .map(|((cost, _), entry)| (cost, entry))
    }

    fn result(self, original: &Original) -> Result<Option<FixOutcome>> {
        match (self.fix, self.partial) {
            (Some((path, fix)), _) => Ok(Some(FixOutcome::Found(original.prune(path, fix, &self.tests)?))),
            (None, Some(path)) => original.partial(&path, &self.tests),
            (None, None) => Ok(self.is_unreadable.then_some(FixOutcome::NotSought(Obstacle::Unreadable))),
        }
    }

    fn is_over(&self) -> bool {
        (self.original.judge.is_stopped)()
            || self.fix.as_ref().is_some_and(|(_, fix)| fix.old_diagnostic.is_none())
    }

    fn run(&mut self) -> Result<()> {
        (self.original.judge.progress)(0.0, &|| "looking for a fix".into());
        self.tests = self.original.judge.task.tests(Purpose::Screen)?.all()?;
        while !self.is_over()
            && let Some((cost, entry)) = self.next()
        {
            self.take_turn(cost, entry)?;
        }
        Ok(())
    }

    fn take_turn(&mut self, cost: usize, Entry { variant, screen }: Entry<'a>) -> Result<()> {
        let (began, is_first, is_new) =
            (Account::current().spent(), variant.path.steps.is_empty(), screen.is_none());
        let screen = if is_new { variant.screening(&self.original, &self.tests)? } else { screen };
        let Some(mut screen) = screen else {
            self.is_unreadable |= is_first;
            return Ok(());
        };
        self.tests.iter().for_each(|test| screen.add_test(test));
        if is_new {
            screen.choose_build()?;
        }
        // The edits that the evidence asks for have a turn of their own.
        let sure = screen.candidates.iter().take_while(|it| is_new && is_sure(it, &self.original)).count();
        // Most of those that are tried again wait for a later one.
        let ranks = [sure, screen.candidates.len()].into_iter().find(|&ranks| screen.waits_within(ranks));
        let screened = self.screen(&variant, &mut screen, ranks.unwrap_or(usize::MAX));
        if is_first {
            self.first_tried = (screen.tried(), screen.candidates.len());
            self.first_spent += Account::current().spent() - began;
        }
        if screened.map(|()| self.is_over())? {
            return Ok(());
        }
        let has_free_step = self.add_neighbours(cost, &variant, &screen, sure > 0)?;
        if !screen.is_done() {
            let cost = cost + if sure > 0 { usize::from(has_free_step) } else { WAITING_COST };
            self.wait(cost, Entry { variant, screen: Some(screen) });
        }
        Ok(())
    }

    /// Screens the first `ranks` edits for one turn, and confirms those that pass.
    fn screen(&mut self, variant: &Variant, screen: &mut Screening, ranks: usize) -> Result<()> {
        let account = Account::current();
        let until = account.spent() + TURN;
        while !self.is_over()
            && let Some(survivor) = screen.next_survivor(ranks, &|| account.spent() > until)?
        {
            let path = variant.path.then(self.original.text(), &screen.candidates[survivor]);
            match self.original.confirm(&path, &[])? {
                Confirmed::Yes(fix) if fix.old_diagnostic.is_none() || self.fix.is_none() => {
                    self.fix = Some((path, fix))
                }
                Confirmed::No(Some(test)) => {
                    screen.add_test(&test);
                    screen.near_misses().add_promising(survivor, &test);
                    self.tests.push(test);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Returns whether one of them is free.
    fn add_neighbours(
        &mut self,
        cost: usize,
        variant: &Variant,
        screen: &Screening,
        only_sure: bool,
    ) -> Result<bool> {
        let neighbours = variant.neighbours(&self.original, screen)?;
        let has_free_step = neighbours.first().is_some_and(|it| it.reason <= Reason::Evident);
        let new = neighbours.into_iter().map(|it| (it.variant.path.patch.apply(self.original.text()), it));
        let (gains, flat): (Vec<_>, Vec<_>) =
            new.filter(|it| !self.texts.contains(&it.0)).partition(|it| it.1.reason < Reason::Trap);
        let gains = gains.into_iter().enumerate().map(|(rank, it)| {
            (
                if rank == 0 && it.1.reason <= Reason::Evident {
                    0
                } else {
                    rank + 1 + usize::from(only_sure)
                },
                it,
            )
        });
        for (more, (text, next)) in gains.take(NEIGHBOURS).chain((FLAT_COST..).zip(flat).take(NEIGHBOURS / 2))
        {
            let (path, longest) = (&next.variant.path, self.partial.as_ref().map_or(0, |it| it.steps.len()));
            if next.variant.is_partial_fix() && path.steps.len() > longest {
                self.partial = Some(path.clone());
            }
            if path.steps.len() < MAX_STEPS && self.texts.insert(text) {
                self.wait(cost + more, Entry { variant: next.variant, screen: None });
            }
        }
        Ok(has_free_step)
    }
}
