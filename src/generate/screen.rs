//! The 4×4 screen with its nine 2×2 windows.
//!
//! In a legal screen every window shows only where it reaches. Each cell of the two middle columns
//! then chooses a left or a right window, and each of the two middle rows an upper or a lower one.
//! Those 16 choices are the screen's code.

use std::array;
use std::sync::LazyLock;

use crate::Error;
use crate::bits::{get, ones};
use crate::stack::{Cell, Picture, Rect, Scene};

/// The window that shows in each cell, from 0, in reading order.
#[derive(Clone, Copy)]
pub struct Screen(pub [u8; 16]);

/// One bit for each code: whether some order gives that screen. A test holds it against the engine.
pub static CLEAN_CODES: LazyLock<[u64; 1024]> = LazyLock::new(|| {
    let mut clean = [0; 1024];
    lay_under(Screen([0; 16]), 0, (0, 0), &mut clean);
    clean
});

/// The set of cells that a window covers.
fn cells(window: u8) -> u16 {
    0b11_0011 << (window / 3 * 4 + window % 3)
}

/// The first window that reaches a cell.
const fn first_window(row: usize, column: usize) -> u8 {
    (row.saturating_sub(1) * 3 + column.saturating_sub(1)) as u8
}

/// Marks every screen that can result if more windows are slid under those that cover `covered`.
/// `last` is the window that was slid under last, and the cells that show it.
fn lay_under(mut screen: Screen, covered: u16, last: (u8, u16), clean: &mut [u64; 1024]) {
    if covered == u16::MAX
        && let Some(code) = code(screen.rows())
    {
        clean[code / 64] |= 1 << (code % 64);
    }
    for window in 0..9 {
        let shows = cells(window) & !covered;
        // A window that the last one hides nowhere might as well have come before it.
        if shows != 0 && (window >= last.0 || cells(window) & last.1 != 0) {
            ones(shows.into()).for_each(|cell| screen.0[cell] = window);
            lay_under(screen, covered | shows, (window, shows), clean);
        }
    }
}

/// Four numbers in one word, 16 bits each, as the digits of `1 2 3 4\n` lie in memory.
#[inline(always)]
fn lanes(lane: impl Fn(usize) -> u64) -> u64 {
    lane(0) | lane(1) << 16 | lane(2) << 32 | lane(3) << 48
}

/// The code of the screen with these rows of `lanes`, or `None` for anything but a legal screen.
#[inline(always)]
pub fn code(rows: [u64; 4]) -> Option<usize> {
    let (mut rights, mut lowers, mut illegal) = (0, 0, 0);
    for (row, windows) in rows.into_iter().enumerate() {
        // Each lane of `more` is its window less the first that reaches the cell: 0, or 1 for the right
        // one, 3 for the lower and 4 for both. A lane that borrows from the next is huge, and so illegal.
        let more = windows.wrapping_sub(lanes(|column| first_window(row, column).into()));
        // Adding 1 sets bit 2 for just 3 and 4 among those, and only the middle rows have the choice.
        let lower = more.wrapping_add(lanes(|_| 1)) >> 2 & lanes(|_| u64::from(row == 1 || row == 2));
        // What is left must be 0, or 1 in a middle column. Any other window leaves another bit.
        let right = more.wrapping_sub(3 * lower);
        illegal |= right & !lanes(|column| u64::from(column == 1 || column == 2));
        // A column's lane collects its choices: four of right, and two of lower.
        (rights, lowers) = (rights | right << row, lowers | lower << (row / 2));
    }
    // Multiplying by the weights in reverse leaves Σ lane × weight in the top lane. No lane's sum passes
    // 255, so nothing carries. The rights make the code's low byte, and the lowers its high one.
    let gather = |bits: u64, weights: [u64; 4]| bits.wrapping_mul(lanes(|lane| weights[3 - lane])) >> 48;
    (illegal == 0).then(|| (gather(rights, [0, 1, 16, 0]) | gather(lowers, [1, 4, 16, 64]) << 8) as usize)
}

impl Screen {
    pub fn reaches(window: u8, cell: usize) -> bool {
        cells(window) >> cell & 1 == 1
    }

    pub fn from_code(code: u16) -> Self {
        let choice = |at: usize, bit: usize| u8::from((1..=2).contains(&at) && code >> bit & 1 == 1);
        Self(array::from_fn(|cell| {
            let (row, column) = (cell / 4, cell % 4);
            let (right, lower) =
                (choice(column, column / 2 * 4 + row), choice(row, 8 + 2 * column + row / 2));
            first_window(row, column) + right + 3 * lower
        }))
    }

    /// The inverse of [`Screen::scene`].
    pub fn of(scene: &Scene) -> Self {
        let shows = |at: u32| scene.picture().shows(Cell { row: at / 4, column: at % 4 });
        Self(array::from_fn(|at| shows(at as u32).unwrap_or(0) as u8))
    }

    fn rows(&self) -> [u64; 4] {
        array::from_fn(|row| lanes(|column| self.0[4 * row + column].into()))
    }

    pub fn is_clean(&self) -> bool {
        code(self.rows()).is_some_and(|code| get(&*CLEAN_CODES, code))
    }

    pub fn scene(self) -> Result<Scene, Error> {
        let picture =
            Picture::from_fn(4, 4, |cell| Some(self.0[(cell.row * 4 + cell.column) as usize].into()))?;
        Scene::windows(
            picture,
            (0..9).map(|k| Rect { top: k / 3, left: k % 3, height: 2, width: 2 }).collect(),
        )
    }
}
