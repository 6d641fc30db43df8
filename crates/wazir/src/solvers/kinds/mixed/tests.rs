use fastrand::Rng;

use super::*;
use crate::graph::{Orbits, Relation};
use crate::solvers::kinds::test_graphs::{layout, relation};

#[test]
fn the_sweep_the_trees_and_the_clauses_agree() {
    let mut random = Rng::with_seed(1);
    let budget = &Budget::default().threads(1);
    let mut solvable = 0;
    for _ in 0..150 {
        let vertices = random.u32(1..=14);
        let kind_count = if random.u8(..8) == 0 { 12 } else { random.usize(1..=3) };
        let relations: Vec<Relation> = (0..kind_count).map(|_| relation(vertices, &mut random)).collect();
        let mut quota = || if kind_count > 3 { random.usize(..5) / 4 } else { random.usize(..=3) };
        let kinds: Vec<_> = relations.iter().map(|attacks| (attacks, quota())).collect();
        let allowed: Vec<bool> = (0..vertices).map(|_| random.u8(..10) > 0).collect();
        let required: Vec<u32> = (0..vertices).filter(|_| random.u8(..20) == 0).collect();
        let mut set =
            MixedSet::new(&kinds, &allowed, &required, &layout(vertices), &Orbits::default(), budget).unwrap();
        // Only orbits have weights, and they lie on no lines.
        if set.kinds.iter().all(|kind| kind.attacks.families.is_empty()) {
            set.weights.fill_with(|| random.usize(1..=2));
        }

        let sorted = |mut solution: Vec<u32>| {
            solution.sort_unstable();
            solution
        };
        let solutions: Vec<_> = set.all(budget).unwrap().map(|solution| sorted(solution.unwrap())).collect();
        let count = Ok(BigUint::from(solutions.len()));
        assert_eq!(MixedTree::<Wide>::new(&set, budget).unwrap().count(Shard::WHOLE, budget), count);
        assert_eq!((MixedSweep::new(&set, budget).unwrap().unwrap().counter(Shard::WHOLE, budget).count)(), count);
        for found in [set.model(budget).unwrap().solve(&[]), set.find(budget)] {
            assert_eq!(found.unwrap().map(|found| solutions.contains(&sorted(found))), solutions.first().map(|_| true));
        }
        solvable += usize::from(!solutions.is_empty());
    }
    assert!((30..120).contains(&solvable), "{solvable}");
}
