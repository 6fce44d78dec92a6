//! Musketeers, by the textbook method. It needs nothing but `rustc`, and docs/tutorial.md explains it.
//!
//! ```sh
//! cargo run --example musket < examples/musket.in
//! ```

use std::io;

/// Everyone who can be the last one standing, counted from 0. Takes O(n³).
fn winners(beats: &[Vec<bool>]) -> Vec<usize> {
    let n = beats.len();
    // meet[i][d]: duels can remove all who stand between i and whoever is d seats on, and neither of the two.
    let mut meet = vec![vec![false; n + 1]; n];
    for d in 1..=n {
        for i in 0..n {
            let j = (i + d) % n;
            // The last to go stands s seats on from i. By then both ends have met them, and either may win.
            let can_go_last = |s: usize| {
                let k = (i + s) % n;
                meet[i][s] && meet[k][d - s] && (beats[i][k] || beats[j][k])
            };
            meet[i][d] = d == 1 || (1..d).any(can_go_last);
        }
    }
    // n seats on stands i again. Whoever can meet themselves has seen everyone else go.
    (0..n).filter(|&i| meet[i][n]).collect()
}

fn main() {
    // Read by words, line breaks and empty lines take care of themselves. A row is one word, not n numbers.
    let input = io::read_to_string(io::stdin()).expect("text");
    let mut words = input.split_whitespace();
    let mut word = || words.next().expect("another word");

    let cases: usize = word().parse().expect("the number of cases");
    for _ in 0..cases {
        let n: usize = word().parse().expect("the number of people");
        let beats: Vec<Vec<bool>> = (0..n).map(|_| word().chars().map(|c| c == '1').collect()).collect();

        let winners = winners(&beats);
        println!("{}", winners.len());
        for winner in winners {
            println!("{}", winner + 1);
        }
    }
}
