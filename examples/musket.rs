//! Musketeers (SPOJ MUSKET), by dynamic programming over intervals of the circle. Takes O(n³) time.
//! People are numbered from 0 here, and from 1 in the output.
//!
//! ```sh
//! cargo run --example musket < examples/musket.in
//! ```

use std::io;

/// `beats[i][j]` is true if i beats j.
fn find_winners(beats: &[Vec<bool>]) -> Vec<usize> {
    let n = beats.len();
    // meet[i][j]: going round the circle from i to j, duels can remove everyone between them.
    let mut meet = vec![vec![false; n]; n];
    // Short intervals come first, because a long one is made of two shorter ones.
    for length in 1..=n {
        for i in 0..n {
            let j = (i + length) % n;
            // Neighbours meet at once. For others, try each k between them as the last one to be removed.
            let mut between = (1..length).map(|step| (i + step) % n);
            meet[i][j] =
                length == 1 || between.any(|k| meet[i][k] && meet[k][j] && (beats[i][k] || beats[j][k]));
        }
    }
    // The interval from i round to i holds everyone else. So i can win if meet[i][i] is true.
    (0..n).filter(|&i| meet[i][i]).collect()
}

fn main() {
    // Reading word by word skips the empty lines between cases. A row is one word, not n numbers.
    let input = io::read_to_string(io::stdin()).expect("text");
    let mut words = input.split_whitespace();
    let mut word = || words.next().expect("another word");

    let cases: usize = word().parse().expect("the number of cases");
    for _ in 0..cases {
        let n: usize = word().parse().expect("the number of people");
        let beats: Vec<Vec<bool>> = (0..n).map(|_| word().chars().map(|c| c == '1').collect()).collect();

        let winners = find_winners(&beats);
        println!("{}", winners.len());
        for winner in winners {
            println!("{}", winner + 1);
        }
    }
}
