//! In which orders can these letters have been painted, each as one solid rectangle?

use pecking::stack::{self, Picture, Proof, Scene};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let letter = |shape: u32| char::from(shape as u8);
    for rows in [["aab.", "acbc", "accc"], ["abab", "abab", "cccc"], ["aaa.", "a.a.", "aaab"]] {
        let shows = |cell: stack::Cell| {
            rows[cell.row as usize].chars().nth(cell.column as usize).filter(|&c| c != '.')
        };
        let scene = Scene::solids(Picture::from_fn(3, 4, |cell| shows(cell).map(u32::from))?)?;
        let proof = scene.prove()?;
        stack::check(&scene, &proof)?;

        println!("{}", rows.join("\n"));
        match proof {
            Proof::Order(_) => {
                scene.orders()?.for_each(|order| {
                    println!("bottom to top: {}", String::from_iter(order.into_iter().map(letter)))
                });
            }
            Proof::Cycle(steps) => {
                steps.iter().for_each(|step| {
                    println!("{} is above {} at {:?}", letter(step.above), letter(step.below), step.cell)
                });
            }
            Proof::Stray(cell) => println!("nothing explains {cell:?}"),
        }
        println!();
    }
    Ok(())
}
