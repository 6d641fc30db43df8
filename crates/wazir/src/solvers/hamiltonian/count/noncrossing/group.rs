//! Taking groups through the steps of a stage, on one thread.

use super::block::{Block, Stock};
use super::pattern::{Effect, Pattern};
use super::stage::{Outside, Parent, Stage, Tables, Transition};
use super::words::Dictionary;
use crate::budget::Meter;
use crate::{Budget, Result};

/// Passing over this many limbs is one unit of a [`Meter`]'s work.
const LIMBS_PER_UNIT: usize = 64;

/// A pattern and its counts.
pub(super) struct Entry {
    pub pattern: Pattern,
    pub block: Block,
}

/// What all the groups of a stage share.
pub(super) struct Pass<'a> {
    pub stage: &'a Stage<'a>,
    pub tables: &'a Tables,
    pub dictionary: &'a Dictionary,
    /// The limbs of a count in the layer before the stage.
    pub limbs_before: usize,
    /// The limbs of a count during the stage and after it.
    pub limbs: usize,
    pub budget: &'a Budget,
}

/// One thread's part in a stage.
pub(super) struct Worker<'a> {
    pass: &'a Pass<'a>,
    /// The blocks of the present group, by the numbers of their patterns in the window.
    blocks: Vec<Option<Block>>,
    /// The same for the step after, as far as it has come.
    children: Vec<Option<Block>>,
    meter: Meter,
    stock: Stock,
    /// The entries of its groups after the stage.
    pub finished: Vec<Entry>,
    /// The sum of [`Block::sum_bound`] for those.
    pub sum_bound: u128,
}

impl<'a> Worker<'a> {
    pub fn new(pass: &'a Pass<'a>) -> Result<Self> {
        Ok(Self {
            pass,
            blocks: Vec::new(),
            children: Vec::new(),
            meter: Meter::new(pass.budget)?,
            stock: Stock::new(pass.budget)?,
            finished: Vec::new(),
            sum_bound: 0,
        })
    }

    /// Takes the `entries`, which are whole groups in any order, through the stage.
    pub fn advance(&mut self, mut entries: Vec<Entry>) -> Result<()> {
        let Pass { stage, tables, limbs_before, limbs, .. } = self.pass;
        let outside_of = |entry: &Entry| stage.split(entry.pattern).0;
        entries.sort_unstable_by_key(outside_of);
        let mut entries = entries.into_iter().peekable();
        while let Some(outside) = entries.peek().map(outside_of) {
            self.blocks.resize_with(tables.first.len(), || None);
            while let Some(entry) = entries.next_if(|entry| outside_of(entry) == outside) {
                let (_, window) = stage.split(entry.pattern);
                self.blocks[tables.first[&window]] = Some(self.stock.widen(entry.block, *limbs_before, *limbs)?);
            }
            self.advance_group(outside)?;
        }
        Ok(())
    }

    /// Takes the group in `blocks` through the stage, and leaves `blocks` empty.
    fn advance_group(&mut self, outside: Outside) -> Result<()> {
        let Pass { stage, tables, limbs, .. } = self.pass;
        let ends = OutsideEnds { left: outside.left.ends(), all: outside.left.ends() + outside.right.ends() };
        self.blocks.iter().flatten().for_each(Block::prefetch);
        for step in &tables.steps {
            self.children.resize_with(step.children, || None);
            for (number, parent) in step.parents.iter().enumerate() {
                if let Some(block) = self.blocks[number].take() {
                    self.pass_on(block, parent, &step.transitions[parent.transitions.clone()], ends)?;
                }
            }
            self.blocks.clear();
            std::mem::swap(&mut self.blocks, &mut self.children);
        }
        for (block, &window) in self.blocks.drain(..).zip(&tables.last) {
            if let Some(block) = block {
                self.sum_bound += block.sum_bound(*limbs);
                self.finished.push(Entry { pattern: stage.combine(outside, window), block });
            }
        }
        Ok(())
    }

    /// Adds the `block` of `parent` to the children that its `transitions` lead to.
    fn pass_on(
        &mut self,
        block: Block,
        parent: &Parent,
        transitions: &[Transition],
        outside: OutsideEnds,
    ) -> Result<()> {
        let &Pass { dictionary, limbs, budget, .. } = self.pass;
        self.meter.step(1 + (block.len() / LIMBS_PER_UNIT) as u64, 0, budget)?;
        // A child that needs these very counts and has none yet gets the block itself, once the others have read it.
        let mut heir = None;
        for &Transition { child, ends, tails, effect } in transitions {
            if let Effect::Edit(edit, position) = effect {
                let ranks = dictionary.ranks(outside.all + parent.ends, parent.tails, edit, outside.left + position);
                if self.children[child].is_none() && !ranks.is_empty() {
                    let counts = dictionary.count(outside.all + ends, tails);
                    self.children[child] = Some(self.stock.zeros(counts * limbs)?);
                }
                if let Some(sums) = &mut self.children[child] {
                    sums.add_edited(&block, ranks, limbs);
                }
            } else if effect == Effect::Complete && outside.all > 0 {
                continue;
            } else if let Some(sums) = &mut self.children[child] {
                sums.add(&block, limbs);
            } else if heir.is_none() {
                heir = Some(child);
            } else {
                self.children[child] = Some(self.stock.copy(&block)?);
            }
        }
        match heir {
            Some(child) => self.children[child] = Some(block),
            None => self.stock.put_back(block),
        }
        Ok(())
    }
}

/// The ends that a group has outside the window.
#[derive(Clone, Copy)]
struct OutsideEnds {
    /// Those to the left of the window.
    left: usize,
    /// Those on both sides.
    all: usize,
}
