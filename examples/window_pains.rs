//! Window Pains (POJ 2585), by a topological sort (Kahn's algorithm).
//! Windows, rows and columns are numbered from 0 here.
//!
//! ```sh
//! cargo run --example window_pains < examples/window-pains.in
//! ```

use std::collections::BTreeSet;
use std::io;

const WINDOWS: usize = 9;

/// The window that shows in each cell.
type Screen = [[usize; 4]; 4];

/// The graph's edges from this window: any other window that shows in one of its four cells must be above
/// it. This is a set, because two cells can give the same edge.
fn windows_above(window: usize, screen: &Screen) -> BTreeSet<usize> {
    let (top, left) = (window / 3, window % 3);
    let shown = [screen[top][left], screen[top][left + 1], screen[top + 1][left], screen[top + 1][left + 1]];
    shown.into_iter().filter(|&other| other != window).collect()
}

/// Whether some order of the windows gives the screen.
fn is_clean(screen: &Screen) -> bool {
    let mut in_degree = [0; WINDOWS];
    for below in 0..WINDOWS {
        for above in windows_above(below, screen) {
            in_degree[above] += 1;
        }
    }

    // A window is ready when its in-degree is 0: every window that must be below it is placed.
    let mut ready: BTreeSet<usize> = (0..WINDOWS).filter(|&window| in_degree[window] == 0).collect();
    let mut placed = 0;
    // Take the lowest number. Any ready window would do.
    while let Some(below) = ready.pop_first() {
        placed += 1;
        for above in windows_above(below, screen) {
            in_degree[above] -= 1;
            if in_degree[above] == 0 {
                ready.insert(above);
            }
        }
    }
    // If a window is left, the graph has a cycle, and no order gives this screen.
    placed == WINDOWS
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
