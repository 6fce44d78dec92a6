//! The 65,536 legal 4×4 screens, sorted by what it takes to judge them.

use std::sync::LazyLock;

use super::screen::Screen;
use super::{Dice, Pattern, Sweep};
use crate::stack::Scene;

pub type Pick = fn(&mut Dice) -> Screen;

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
fn such_that(dice: &mut Dice, pick: Pick, fits: fn(&Screen) -> bool) -> Screen {
    std::iter::repeat_with(|| pick(dice)).find(fits).expect("the draws never end")
}

fn clean(dice: &mut Dice) -> Screen {
    *dice.pick(&SORTED.clean)
}

fn any(dice: &mut Dice) -> Screen {
    Screen::from_code(dice.below(1 << 16) as u16)
}

fn one_cell_changed(dice: &mut Dice) -> Screen {
    let (mut screen, cell) = (clean(dice), dice.below(16));
    screen.0[cell] = any(dice).0[cell];
    screen
}

pub fn shapes() -> Vec<Pattern<Pick>> {
    let shape = |name, about, recipe: Pick| Pattern { name, about, recipe };
    vec![
        shape("random", "any legal screen; 96 in 100 are broken", any),
        shape("clean", "a screen that some order gives", clean),
        shape("hidden", "clean, with a window that does not show at all", |dice| {
            such_that(dice, clean, |screen| (0..9).any(|window| !screen.0.contains(&window)))
        }),
        shape("one-cell", "broken, but one cell away from clean", |dice| {
            such_that(dice, one_cell_changed, |screen| !screen.is_clean())
        }),
        shape("long-cycle", "broken only by a cycle of four or eight windows", |dice| {
            *dice.pick(&SORTED.long_cycles)
        }),
    ]
}

pub fn sweep() -> Sweep<Scene> {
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
