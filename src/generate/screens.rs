//! The 65,536 legal 4×4 screens, sorted by what it takes to judge them.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use anyhow::{Result, ensure};

use super::screen::Screen;
use super::{Generator, Pattern, Reduction, Rng, Sweep};
use crate::stack::Scene;

pub struct Screens;

type Pick = fn(&mut Rng) -> Screen;

struct Sorted {
    /// Broken, although no two windows contradict each other. Random tests all but never meet one.
    long_cycles: Vec<Screen>,
    clean: Vec<Screen>,
    pairs: Vec<Screen>,
}

static SORTED: LazyLock<Sorted> = LazyLock::new(|| {
    let (clean, broken): (Vec<_>, Vec<_>) = (0..=u16::MAX).map(Screen::from_code).partition(Screen::is_clean);
    let (pairs, long_cycles) = broken.into_iter().partition(has_contradicting_pair);
    Sorted { long_cycles, clean, pairs }
});

fn has_contradicting_pair(screen: &Screen) -> bool {
    let shown = || screen.0.into_iter().enumerate();
    shown().any(|(here, a)| {
        shown().any(|(there, b)| a != b && Screen::reaches(b, here) && Screen::reaches(a, there))
    })
}

/// Draws until a screen fits.
fn such_that(rng: &mut Rng, pick: Pick, fits: fn(&Screen) -> bool) -> Screen {
    std::iter::repeat_with(|| pick(rng)).find(fits).expect("the draws never end")
}

fn clean(rng: &mut Rng) -> Screen {
    *rng.pick(&SORTED.clean)
}

fn any(rng: &mut Rng) -> Screen {
    Screen::from_code(rng.below(1 << 16) as u16)
}

fn one_cell_changed(rng: &mut Rng) -> Screen {
    let (mut screen, cell) = (clean(rng), rng.below(16));
    screen.0[cell] = any(rng).0[cell];
    screen
}

impl Generator<Scene> for Screens {
    fn patterns(&self) -> Vec<Pattern<Scene>> {
        let pattern =
            |name, about, pick: Pick| Pattern::new(name, about, move |_, rng| Ok(pick(rng).scene()?));
        vec![
            pattern("random", "any valid screen; 96% are broken", any),
            pattern("clean", "some order of the windows gives the screen", clean),
            pattern("hidden", "clean, and one window or more is completely covered", |rng| {
                such_that(rng, clean, |screen| (0..9).any(|window| !screen.0.contains(&window)))
            }),
            pattern("one-cell", "broken, but changing one cell would make it clean", |rng| {
                such_that(rng, one_cell_changed, |screen| !screen.is_clean())
            }),
            pattern("long-cycle", "broken, and the shortest cycle has four or eight windows", |rng| {
                *rng.pick(&SORTED.long_cycles)
            }),
        ]
    }

    fn check_size(&self, size: usize) -> Result<usize> {
        ensure!(size == 4, "a screen's size is always 4; `desktop` has other sizes");
        Ok(size)
    }

    fn sweep(&self, _: RangeInclusive<usize>) -> Sweep<Scene> {
        let Sorted { long_cycles, clean, pairs } = &*SORTED;
        let parts = [("long-cycles", long_cycles), ("clean-screens", clean), ("two-window-conflicts", pairs)];
        let screens = parts.map(|(_, screens)| &screens[..]).concat();
        Sweep {
            what: "legal screens".into(),
            complete: true,
            parts: parts.map(|(name, screens)| (name.to_owned(), screens.len())).into(),
            nth: Box::new(move |index| Ok(screens[index].scene()?)),
        }
    }

    fn reductions<'a>(&self, scene: &'a Scene) -> Vec<Reduction<'a, Scene>> {
        let choices = (0..16).flat_map(|cell| (0..9).rev().map(move |window| (cell, window)));
        let set = |(cell, window): (usize, u8)| -> Reduction<Scene> {
            let mut screen = Screen::of(scene);
            screen.0[cell] = window;
            Box::new(move || screen.scene().ok())
        };
        choices.filter(|&(cell, window)| Screen::reaches(window, cell)).map(set).collect()
    }

    /// The plainest screen has the windows in the order of their numbers.
    fn weight(&self, scene: &Scene) -> [u64; 4] {
        [0, 0, 0, Screen::of(scene).0.into_iter().map(|window| u64::from(8 - window)).sum()]
    }
}
