//! Window Pains, by the textbook method. It needs nothing but `rustc`, and docs/tutorial.md explains it.
//!
//! ```sh
//! cargo run --example window_pains < examples/window-pains.in
//! ```

use std::collections::BTreeSet;
use std::io;

const WINDOWS: usize = 9;

/// The window that shows in each cell, counted from 0.
type Screen = [[usize; 4]; 4];

/// The windows that must be above this one: the others that show in its cells. It is a set, since two
/// cells may make the same demand.
fn over(window: usize, screen: &Screen) -> BTreeSet<usize> {
    let (top, left) = (window / 3, window % 3);
    let shown = [screen[top][left], screen[top][left + 1], screen[top + 1][left], screen[top + 1][left + 1]];
    shown.into_iter().filter(|&other| other != window).collect()
}

/// Whether some order of the windows gives the screen.
fn is_clean(screen: &Screen) -> bool {
    // How many windows must go down before each can.
    let mut waits_for = [0; WINDOWS];
    for below in 0..WINDOWS {
        for above in over(below, screen) {
            waits_for[above] += 1;
        }
    }

    // A topological sort: lay down any window that waits for none, which may free those above it.
    let mut ready: Vec<usize> = (0..WINDOWS).filter(|&window| waits_for[window] == 0).collect();
    let mut laid = 0;
    while let Some(below) = ready.pop() {
        laid += 1;
        for above in over(below, screen) {
            waits_for[above] -= 1;
            if waits_for[above] == 0 {
                ready.push(above);
            }
        }
    }
    // Any that are left wait for one another.
    laid == WINDOWS
}

fn main() {
    let input = io::read_to_string(io::stdin()).expect("text");
    let mut words = input.split_whitespace();

    while words.next() == Some("START") {
        let mut screen: Screen = [[0; 4]; 4];
        for cell in screen.iter_mut().flatten() {
            let window: usize = words.next().and_then(|word| word.parse().ok()).expect("a window");
            *cell = window - 1;
        }
        assert_eq!(words.next(), Some("END"));
        println!("THESE WINDOWS ARE {}", if is_clean(&screen) { "CLEAN" } else { "BROKEN" });
    }
}
