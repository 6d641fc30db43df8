//! Takes the code of panics out of a module.
//!
//! In a browser a panic writes its message, shows it to nobody, and traps. Here it traps at once, as it would with
//! nightly Rust's `panic = "immediate-abort"`. Every check stays. Copies of generic code also come out more alike, and
//! so compress better.

use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};
use walrus::{Module, passes};

pub fn trap_at_once(module: &mut Module) {
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut TrapShortener, function, entry);
    }
    // This drops the functions that only panics called.
    passes::gc::run(module);
}

/// Removes the instructions that lead straight to a trap.
struct TrapShortener;

impl VisitorMut for TrapShortener {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let Some(trap) = block.iter().position(|(instruction, _)| instruction.is_unreachable()) else { return };
        let straight = block[..trap].iter().rev().take_while(|(instruction, _)| cannot_branch(instruction)).count();
        block.drain(trap - straight..trap);
    }
}

/// Whether `instruction` is one of those that prepare a panic, none of which can branch past the next.
fn cannot_branch(instruction: &Instr) -> bool {
    matches!(
        instruction,
        Instr::Call(_)
            | Instr::Const(_)
            | Instr::LocalGet(_)
            | Instr::LocalSet(_)
            | Instr::LocalTee(_)
            | Instr::Load(_)
            | Instr::Store(_)
            | Instr::Unop(_)
            | Instr::Binop(_)
    )
}
