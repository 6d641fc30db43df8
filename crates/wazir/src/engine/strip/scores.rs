//! The best score of each state, for a sweep that counts only the runs with the highest.

use super::counts::Transition;
use super::recording::Matrix;

/// The scores of the states after `matrix`, given the `scores` of those before it, and the transitions that reach them.
pub(super) fn best_transitions(scores: &[i32], matrix: &Matrix) -> (Vec<i32>, Vec<Transition>) {
    let with_scores = matrix
        .transitions
        .iter()
        .zip(&matrix.gains)
        .map(|(&transition, gain)| (transition, scores[transition.parent as usize] + gain));
    let mut next_scores = vec![i32::MIN; matrix.next.len()];
    for (transition, score) in with_scores.clone() {
        let best = &mut next_scores[transition.child as usize];
        *best = score.max(*best);
    }
    let best = with_scores.filter(|&(transition, score)| score == next_scores[transition.child as usize]);
    let transitions = best.map(|(transition, _)| transition).collect();
    (next_scores, transitions)
}
