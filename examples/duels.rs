//! Who can win a circle of rock, paper, scissors, lizard and Spock, how, and how often?

use pecking::duel::{self, Proof, Prover, Seating, Tournament};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Each beats the next one, and the third after it.
    let names = ["scissors", "paper", "rock", "lizard", "Spock"];
    let seats = [0, 0, 2, 1, 4, 3, 3];
    let tournament =
        Tournament::from_fn(seats.len(), |a, b| [0, 1, 3].contains(&((5 + seats[b] - seats[a]) % 5)))?;

    let prover = Prover::new(&tournament, Seating::Circle)?;
    for (who, chance) in duel::odds(&tournament, Seating::Circle)?.into_iter().enumerate() {
        let proof = prover.proof(who);
        duel::check(&tournament, Seating::Circle, who, &proof)?;
        print!("{who} {:8} {:5.1}%  ", names[seats[who]], 100.0 * chance);
        match proof {
            Proof::Wins(duels) => {
                println!(
                    "wins by {:?}",
                    duels.iter().map(|duel| (duel.winner, duel.loser)).collect::<Vec<_>>()
                );
            }
            Proof::Loses { rivals, .. } => println!("is stopped by {rivals:?}"),
        }
    }
    Ok(())
}
