//! The stack engine against painting every order.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::live_cells::BandedGrid;
use super::scene::SHAPES_FOR_TWO_THREADS;
use super::search::search;
use super::*;
use crate::Error;
use crate::bits::{at_every_level, vectorized};

type Grid = Vec<Vec<Option<u32>>>;

fn picture(grid: &Grid) -> Picture {
    let shows = |cell: Cell| grid[cell.row as usize][cell.column as usize];
    Picture::from_fn(grid.len() as u32, grid[0].len() as u32, shows).unwrap()
}

fn digits(rows: &str) -> Picture {
    picture(&rows.split('/').map(|row| row.chars().map(|c| c.to_digit(10)).collect()).collect())
}

fn covers(extent: Rect, hollow: bool, row: u32, column: u32) -> bool {
    let within = |margin: u32| {
        (extent.top + margin..extent.rows().end - margin).contains(&row)
            && (extent.left + margin..extent.columns().end - margin).contains(&column)
    };
    within(0) && !(hollow && within(1))
}

fn paint(height: u32, width: u32, shapes: &[(u32, Rect)], hollow: bool) -> Grid {
    let shows =
        |row, column| shapes.iter().rfind(|shape| covers(shape.1, hollow, row, column)).map(|shape| shape.0);
    (0..height).map(|row| (0..width).map(|column| shows(row, column)).collect()).collect()
}

fn permutations(items: &[(u32, Rect)]) -> Vec<Vec<(u32, Rect)>> {
    let starting_with = |first: usize| {
        let rest = [&items[..first], &items[first + 1..]].concat();
        permutations(&rest).into_iter().map(move |rest| [&items[first..=first], &rest].concat())
    };
    if items.is_empty() { vec![vec![]] } else { (0..items.len()).flat_map(starting_with).collect() }
}

/// Windows, solids or frames by `seed % 3`, painted in a random order and then perhaps smudged.
fn seeded(seed: u64, height: u32, width: u32, count: u32) -> Option<Scene> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |bound: u32| rng.next_u32() % bound;
    let (hollow, least) = if seed % 3 == 2 { (true, 3) } else { (false, 1) };
    if height.min(width) < least {
        return None;
    }
    let mut span = |room: u32| {
        let size = least + below(room - least + 1);
        (below(room - size + 1), size)
    };
    let rect = |_| {
        let ((top, height), (left, width)) = (span(height), span(width));
        Rect { top, left, height, width }
    };
    let windows: Vec<Rect> = (0..count).map(rect).collect();
    let spread = if seed.is_multiple_of(3) { 1 } else { u32::MAX / count };
    let mut shapes: Vec<(u32, Rect)> = (0..count).map(|k| (k * spread, windows[k as usize])).collect();
    shapes.sort_by_cached_key(|_| below(1000));
    let mut grid = paint(height, width, &shapes, hollow);
    for _ in 0..below(6) {
        let (row, column, (name, extent)) = (below(height), below(width), shapes[below(count) as usize]);
        if covers(extent, hollow, row, column) || below(8) == 0 {
            grid[row as usize][column as usize] = (below(20) > 0).then_some(name);
        }
    }
    match seed % 3 {
        0 => Scene::windows(picture(&grid), windows).ok(),
        1 => Scene::solids(picture(&grid)).ok(),
        _ => Scene::frames(picture(&grid)).ok(),
    }
}

/// Every shape over every cell.
fn plain_demands(scene: &Scene) -> Vec<Step> {
    let mut steps = std::collections::BTreeMap::new();
    for (cell, (below, extent)) in
        scene.picture().cells().flat_map(|cell| scene.shapes().map(move |shape| (cell, shape)))
    {
        let above = scene.picture().shows(cell).filter(|&above| above != below);
        if let Some(above) = above.filter(|_| covers(extent, scene.is_hollow(), cell.row, cell.column)) {
            steps.entry((above, below)).or_insert(Step { above, below, cell });
        }
    }
    steps.into_values().collect()
}

/// The length of a shortest cycle of demands, by Floyd and Warshall.
fn girth(scene: &Scene) -> usize {
    let (shapes, picture): (Vec<_>, _) = (scene.shapes().collect(), scene.picture());
    let demands = |above: u32, below: Rect| {
        let hides = |row, column| {
            covers(below, scene.is_hollow(), row, column)
                && picture.shows(Cell { row, column }) == Some(above)
        };
        below.rows().any(|row| below.columns().any(|column| hides(row, column)))
    };
    let steps = |a: &(u32, Rect)| {
        shapes.iter().map(|b| if a.0 != b.0 && demands(a.0, b.1) { 1 } else { 99 }).collect()
    };
    let mut steps: Vec<Vec<usize>> = shapes.iter().map(steps).collect();
    let all = || 0..shapes.len();
    for (via, a, b) in all().flat_map(|via| all().flat_map(move |a| all().map(move |b| (via, a, b)))) {
        steps[a][b] = steps[a][b].min(steps[a][via] + steps[via][b]);
    }
    all().map(|a| steps[a][a]).min().unwrap()
}

#[test]
fn small_scenes_match_painting_every_order() {
    let mut kinds = [[0; 3]; 3];
    for seed in 0..9000 {
        let side = |salt: u64| 1 + (seed / salt % 6) as u32;
        let Some(scene) = seeded(seed, side(3), side(18), side(108).min(5)) else { continue };
        let (height, width) = (scene.picture().height(), scene.picture().width());
        let mut want = permutations(&scene.shapes().collect::<Vec<_>>());
        want.retain(|order| picture(&paint(height, width, order, scene.is_hollow())) == *scene.picture());
        let want: Vec<Vec<u32>> =
            want.iter().map(|order| order.iter().map(|shape| shape.0).collect()).collect();
        let mut first: Vec<u32> = want.iter().filter_map(|order| order.first().copied()).collect();
        first.dedup();

        assert_eq!(scene.orders().unwrap().collect::<Vec<_>>(), want, "seed {seed}");
        assert_eq!(scene.count_orders().unwrap(), want.len() as u64);
        assert_eq!(scene.can_be_first().unwrap(), first);
        assert_eq!(scene.count_first().unwrap(), first.len());
        assert_eq!(scene.demands().unwrap(), plain_demands(&scene));
        let proof = scene.prove().unwrap();
        check(&scene, &proof).unwrap();
        check(&scene, &search(&scene, 2).unwrap()).unwrap();
        kinds[seed as usize % 3][match proof {
            Proof::Order(_) => 0,
            Proof::Cycle(_) => 1,
            Proof::Stray(_) => 2,
        }] += 1;
    }
    assert!(kinds.as_flattened().iter().all(|&count| count >= 20), "every kind of proof is met: {kinds:?}");
}

#[test]
fn proofs_hold_around_word_edges_and_cycles_are_shortest() {
    let sizes =
        [(1, 5000), (700, 1), (300, 3), (37, 31), (9, 33), (20, 63), (21, 64), (13, 65), (5, 129), (3, 4200)];
    for seed in 0..600 {
        let (height, width) = sizes[seed as usize % sizes.len()];
        let Some(scene) = seeded(seed, height, width, [8, 20, 64, 90][seed as usize / 30 % 4]) else {
            continue;
        };
        let proof = scene.prove().unwrap();
        check(&scene, &proof).unwrap();
        check(&scene, &search(&scene, 2).unwrap()).unwrap();
        let demands = plain_demands(&scene);
        assert_eq!(scene.demands().unwrap(), demands, "seed {seed}");
        let mut first = Vec::from_iter(scene.shapes().map(|(name, _)| name));
        first.retain(|&name| {
            matches!(proof, Proof::Order(_)) && demands.iter().all(|step| step.above != name)
        });
        assert_eq!(scene.can_be_first().unwrap(), first, "seed {seed}");
        if let (Proof::Cycle(steps), ..=64) = (proof, scene.shapes().len()) {
            assert_eq!(steps.len(), girth(&scene), "seed {seed}");
        }
    }
}

#[test]
fn crowded_scenes_that_take_two_threads_and_many_batches_match_their_demands() {
    const SIDE: u32 = 500;
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let mut rect = |_| {
        let [height, width] = [(); 2].map(|()| 3 + rng.next_u32() % 2);
        Rect { top: rng.next_u32() % (SIDE - 3), left: rng.next_u32() % (SIDE - 3), height, width }
    };
    let mut windows: Vec<Rect> = (0..60_000).map(&mut rect).collect();
    // These two go on top, and share two cells.
    let pair = windows.len() as u32;
    windows.extend([0, 1].map(|left| Rect { top: SIDE / 2, left, height: 1, width: 3 }));
    let mut grid = vec![vec![None; SIDE as usize]; SIDE as usize];
    for (name, window) in (0..).zip(&windows) {
        window.cells().for_each(|cell| grid[cell.row as usize][cell.column as usize] = Some(name));
    }
    for has_cycle in [false, true] {
        grid[SIDE as usize / 2][2] = Some(if has_cycle { pair } else { pair + 1 });
        for scene in [Scene::windows(picture(&grid), windows.clone()), Scene::solids(picture(&grid))] {
            let scene = scene.unwrap();
            assert!(scene.covered.len() >= SHAPES_FOR_TWO_THREADS);
            let proof = scene.prove().unwrap();
            check(&scene, &proof).unwrap();
            assert_eq!(matches!(proof, Proof::Cycle(_)), has_cycle);
            let on_another: std::collections::HashSet<u32> =
                scene.demands().unwrap().iter().map(|step| step.above).collect();
            let first =
                scene.shapes().map(|(name, _)| name).filter(|name| !has_cycle && !on_another.contains(name));
            assert_eq!(scene.can_be_first().unwrap(), Vec::from_iter(first));
        }
    }
}

/// A row is the one above with a few cells changed, so that runs nearly repeat.
fn nearly_repeating(rng: &mut ChaCha8Rng, height: u32, width: u32, names: u32) -> Grid {
    let mut row = vec![None; width as usize];
    let mut next = |_| {
        for _ in 0..rng.next_u32() % 4 {
            let (from, name) = (rng.next_u32() % width, rng.next_u32() % (names + 1));
            let to = width.min(from + 1 + rng.next_u32() % (1 << (rng.next_u32() % 8)));
            row[from as usize..to as usize].fill(name.checked_sub(1));
        }
        row.clone()
    };
    (0..height).map(&mut next).collect()
}

#[test]
fn blocks_and_extents_match_the_cells_at_every_width() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    at_every_level(|| {
        for (width, names) in (1..200).flat_map(|width| [(width, 3), (width, 60), (width, 1 << 30)]) {
            let grid = nearly_repeating(&mut rng, 12, width, names);
            let scene = Scene::solids(picture(&grid)).unwrap();
            let (mut runs, mut boxes) = (Vec::new(), std::collections::BTreeMap::new());
            for (row, cells) in (0..).zip(&grid) {
                let mut left = 0;
                for run in cells.chunk_by(|a, b| a == b) {
                    let right = left + run.len() as u32;
                    runs.push((run[0].unwrap_or(NO_SHAPE), row, left..right));
                    let edges = boxes.entry(run[0]).or_insert([row, left, row, right]);
                    (*edges, left) = ([edges[0], edges[1].min(left), row + 1, edges[3].max(right)], right);
                }
            }
            let extents = boxes.into_iter().filter_map(|(name, [top, left, bottom, right])| {
                Some((name?, Rect { top, left, height: bottom - top, width: right - left }))
            });
            let heads =
                runs.iter().filter(|run| run.1 == 0 || !runs.contains(&(run.0, run.1 - 1, run.2.clone())));

            assert_eq!(
                Vec::from_iter(scene.picture().runs().map(|run| (run.shows, run.row, run.columns))),
                runs
            );
            assert_eq!(blocks::Repeats::new(scene.picture()).unwrap().block_count, heads.count());
            assert_eq!(Vec::from_iter(scene.shapes()), Vec::from_iter(extents));
        }
    });
}

#[test]
fn a_grid_finds_a_live_cell_exactly_when_there_is_one() {
    // With these, small grids have a deep tree and long rows.
    let sizes = [(1, 1), (40, 1), (1, 900), (9, 63), (17, 64), (33, 65), (20, 129), (11, 450)];
    finds_live_cells::<2, 3>(&sizes);
    finds_live_cells::<16, 64>(&[(15, 63), (33, 65), (300, 70), (700, 2), (3, 9000)]);
}

fn finds_live_cells<const BAND_ROWS: usize, const LONG_ROW_STRIPS: usize>(sizes: &[(u32, u32)]) {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut answers = [0; 2];
    at_every_level(|| {
        for &(height, width) in sizes {
            let mut span = |room: u32| {
                let size = 1 + rng.next_u32()
                    % room.min(1 << (rng.next_u32() % (height.max(width).ilog2() + 2).max(11)));
                (rng.next_u32() % (room - size + 1), size)
            };
            let mut rect = || {
                let ((top, height), (left, width)) = (span(height), span(width));
                Rect { top, left, height, width }
            };
            let canvas = Picture::from_fn(height, width, |_| None).unwrap();
            let mut grid =
                BandedGrid::<BAND_ROWS, LONG_ROW_STRIPS>::new(&canvas, true, std::iter::empty()).unwrap();
            let mut live = vec![vec![true; width as usize]; height as usize];
            for _ in 0..300 {
                let (dead, within) = (rect(), rect());
                grid.kill(dead);
                dead.cells().for_each(|cell| live[cell.row as usize][cell.column as usize] = false);
                let is_live = |cell: Cell| live[cell.row as usize][cell.column as usize];
                let found = vectorized!(simd => grid.find(simd, within));
                assert_eq!(found.is_some(), within.cells().any(is_live), "{within:?}");
                assert!(found.is_none_or(|cell| within.contains(cell) && is_live(cell)));
                answers[usize::from(found.is_some())] += 1;
            }
        }
    });
    assert!(answers.iter().all(|&count| count > 300), "{answers:?}");
}

#[test]
fn orders_are_counted_as_they_are_listed() {
    for seed in 0..400 {
        let Some(scene) = seeded(seed, 3 + seed as u32 % 2, 40, 8) else { continue };
        assert_eq!(scene.count_orders().unwrap(), scene.orders().unwrap().count() as u64, "seed {seed}");
    }
}

#[test]
fn a_million_nested_strips_need_no_recursion_in_a_row_or_a_column() {
    const STRIPS: u32 = 1_000_000;
    for (height, width) in [(1, 2 * STRIPS), (2 * STRIPS, 1)] {
        let strip = |cell: Cell| {
            Some(STRIPS - 1 - (cell.row + cell.column).min(2 * STRIPS - 1 - cell.row - cell.column))
        };
        let scene = Scene::solids(Picture::from_fn(height, width, strip).unwrap()).unwrap();
        assert!(scene.prove().unwrap() == Proof::Order((0..STRIPS).rev().collect()));
        assert_eq!(scene.can_be_first().unwrap(), [STRIPS - 1]);
    }
}

#[test]
fn one_shape_of_many_runs_can_lie_under_many_others() {
    let chequer = |cell: Cell| {
        Some(if (cell.row + cell.column).is_multiple_of(2) { 1 << 30 } else { cell.row * 700 + cell.column })
    };
    let scene = Scene::solids(Picture::from_fn(700, 700, chequer).unwrap()).unwrap();
    check(&scene, &scene.prove().unwrap()).unwrap();
    assert_eq!(scene.can_be_first().unwrap(), [1 << 30]);
}

#[test]
fn tampered_proofs_are_rejected() {
    let flaw = |rows, proof| check(&Scene::solids(digits(rows)).unwrap(), &proof).unwrap_err().to_string();
    let at = |column| Cell { row: 0, column };
    let cycle = |steps: &[(u32, u32, u32)]| {
        Proof::Cycle(
            steps.iter().map(|&(above, below, column)| Step { above, below, cell: at(column) }).collect(),
        )
    };
    check(&Scene::solids(digits("1212")).unwrap(), &cycle(&[(1, 2, 2), (2, 1, 1)])).unwrap();

    assert!(flaw("121", Proof::Order(vec![2, 1])).contains("another picture"));
    assert!(flaw("121", Proof::Order(vec![1])).contains("leaves out 1"));
    assert!(flaw("121", Proof::Order(vec![1, 2, 2])).contains("comes twice"));
    assert!(flaw("1212", cycle(&[])).contains("empty"));
    assert!(flaw("1212", cycle(&[(1, 1, 0)])).contains("only one shape"));
    assert!(flaw("1212", cycle(&[(1, 2, 2)])).contains("does not lead on"));
    assert!(flaw("1212", cycle(&[(1, 2, 0), (2, 1, 1)])).contains("does not cover"));
    assert!(flaw("1212", cycle(&[(1, 2, 1), (2, 1, 1)])).contains("does not show"));
    assert!(flaw("1.1.", Proof::Stray(at(0))).contains("does cover"));
    assert!(flaw("1.1.", Proof::Stray(at(3))).contains("nothing covers"));
    assert!(flaw("1.1.", Proof::Stray(at(4))).contains("outside"));
}

#[test]
fn bad_arguments_are_errors() {
    assert_eq!(Picture::from_fn(0, 1, |_| None), Err(Error::Empty));
    assert_eq!(Picture::from_fn(1, 1, |_| Some(u32::MAX)), Err(Error::UnknownShape(u32::MAX)));
    assert!(matches!(Picture::from_fn(10_001, 10_000, |_| None), Err(Error::TooLarge { .. })));
    let window = |left, width| {
        Scene::windows(digits("01"), vec![Rect { top: 0, left, height: 1, width }]).unwrap_err()
    };
    assert_eq!(window(0, 2), Error::UnknownShape(1));
    for (left, width) in [(0, 0), (1, 2), (2, 1), (1, u32::MAX)] {
        assert_eq!(window(left, width), Error::MisplacedWindow(0));
    }
    assert_eq!(Scene::frames(digits("777/777")).unwrap_err(), Error::ThinFrame(7));
    let apart = |count| Scene::solids(Picture::from_fn(1, count, |cell| Some(cell.column)).unwrap()).unwrap();
    assert_eq!(apart(20).count_orders(), Ok((1..=20).product()));
    assert!(apart(21).count_orders().is_err() && apart(65).orders().is_err());
    assert_eq!(apart(64).orders().unwrap().take(3).count(), 3);
}
