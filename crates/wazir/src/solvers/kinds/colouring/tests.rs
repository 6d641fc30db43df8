use fastrand::Rng;

use super::*;
use crate::solvers::kinds::test_graphs::{layout, relation};

#[test]
fn the_sweep_the_tree_the_clauses_and_the_bounds_agree() {
    let mut random = Rng::with_seed(1);
    let budget = &Budget::default().threads(1);
    let mut searched = 0;
    for _ in 0..100 {
        let vertices = random.u32(1..=16);
        let graph = Colouring { conflicts: relation(vertices, &mut random).mutual(), layout: layout(vertices) };
        let is_proper = |colouring: &[u32]| {
            let is_alone = |vertex: u32| {
                graph.conflicts.of(vertex).all(|other| colouring[other as usize] != colouring[vertex as usize])
            };
            (0..vertices).all(is_alone)
        };
        let mut known = graph.start(budget).unwrap();
        searched += usize::from(known.bound < known.used);
        assert!(is_proper(&known.best));
        graph.narrow(&mut known, None, budget).unwrap();
        assert!(is_proper(&known.best) && known.bound == known.used);

        let more_colours = (vertices <= 8).then_some(known.used + 20);
        for colours in [known.used - 1, known.used].into_iter().chain(more_colours).filter(|&colours| colours > 0) {
            let count = ColourTree::new(&graph.conflicts, colours, true).unwrap().count(Shard::WHOLE, budget).unwrap();
            assert_eq!(count > BigUint::ZERO, colours >= known.used);
            let sweep = ColourSweep::new(&graph.conflicts, &graph.layout, colours, budget).unwrap().unwrap();
            assert_eq!((sweep.counter(Shard::WHOLE, budget).count)(), Ok(count));
            let clique = &known.clique[..known.clique.len().min(colours)];
            let found = graph.model(colours, clique, budget).unwrap().solve(&[]).unwrap();
            assert_eq!(
                found.map(|found| is_proper(&graph.decode(&found, colours))),
                (colours >= known.used).then_some(true)
            );
        }
    }
    assert!(searched > 3, "{searched}");
}
