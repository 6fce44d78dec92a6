//! The 4×4 screen with its nine 2×2 windows.
//!
//! Eight cells can show two windows and four can show four, so 16 bits name a legal screen: one in
//! which every window shows only where it reaches.

use std::sync::LazyLock;

use crate::Error;
use crate::stack::{Picture, Rect, Scene};

/// The window that shows in each cell, from 0, in reading order.
#[derive(Clone, Copy)]
pub struct Screen(pub [u8; 16]);

const ILLEGAL: u32 = 1 << 16;

/// For each cell and window, the bits that it gives a screen's code, or `ILLEGAL`.
static CODES: [[u32; 16]; 16] = {
    let (mut codes, mut cell, mut used) = ([[ILLEGAL; 16]; 16], 0, 0);
    while cell < 16 {
        let (mut window, mut choices) = (0, 0_u32);
        while window < 9 {
            if cells(window) >> cell & 1 == 1 {
                codes[cell][window] = choices << used;
                choices += 1;
            }
            window += 1;
        }
        (cell, used) = (cell + 1, used + choices.ilog2());
    }
    codes
};

/// One bit for each code: whether some order gives that screen.
static CLEAN: LazyLock<[u64; 1024]> = LazyLock::new(|| {
    let mut clean = [0; 1024];
    lay_under(0, 0, 0, 0, &mut clean);
    clean
});

/// The set of cells that a window covers.
const fn cells(window: usize) -> u16 {
    0b11_0011 << (window / 3 * 4 + window % 3)
}

/// Marks every screen that can result if more windows are slid under those that cover `covered`.
fn lay_under(covered: u16, last: usize, last_shows: u16, code: u32, clean: &mut [u64; 1024]) {
    if covered == u16::MAX {
        clean[code as usize / 64] |= 1 << (code % 64);
    }
    for window in 0..9 {
        let shows = cells(window) & !covered;
        // A window that the last one hides nowhere might as well have come before it.
        if shows != 0 && (window >= last || cells(window) & last_shows != 0) {
            let bits = crate::bits::ones(shows.into()).map(|cell| CODES[cell][window]).sum::<u32>();
            lay_under(covered | shows, window, shows, code | bits, clean);
        }
    }
}

impl Screen {
    pub fn reaches(window: u8, cell: usize) -> bool {
        cells(window.into()) >> cell & 1 == 1
    }

    /// The legal screen with this code.
    pub fn from_code(code: u16) -> Self {
        Self(CODES.map(|codes| {
            let mask = codes.iter().filter(|&&bits| bits != ILLEGAL).fold(0, |mask, bits| mask | bits);
            codes.iter().position(|&bits| bits == u32::from(code) & mask).expect("every choice is a window")
                as u8
        }))
    }

    /// The engine's verdict, from a table.
    #[inline]
    pub fn is_clean(&self) -> bool {
        let code =
            CODES.iter().zip(self.0).fold(0, |code, (codes, window)| code | codes[usize::from(window % 16)]);
        code < ILLEGAL && crate::bits::get(&*CLEAN, code as usize)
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
