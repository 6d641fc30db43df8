//! Variables, clauses and gates, and solving them within a budget.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use crate::budget::Meter;
use crate::solvers::sat::Answer;
use crate::{Budget, Error, Result};

/// The most clauses of a model.
const MOST_CLAUSES: u64 = 4_000_000;
/// Without a time limit, a search gives up after so many of the solver's propagations: some minutes.
const MOST_PROPAGATIONS: u64 = 2_000_000_000;
/// The solver asks whether to stop at every decision. The budget is checked at one in this many.
const CHECK_EVERY: u64 = 64;
/// A long search pauses after so many conflicts, so that its work and memory can be accounted for.
const CONFLICTS_BETWEEN_PAUSES: u64 = 50_000;

const VARIABLE_BYTES: u64 = 200;
/// The memory for each byte of the solver's store of clauses: the store, its copy in a garbage collection, and the
/// watches, with room for their vectors to grow.
const BYTES_PER_STORED_BYTE: u64 = 5;

/// The numbers of the choices that are true, in ascending order.
pub(crate) type Solution = Vec<u32>;

/// A formula in conjunctive normal form, in a solver that keeps what it learns.
///
/// Its *choices* are the variables that tell solutions apart. The others only help to state the constraints.
pub(crate) struct Model {
    solver: Solver<Watch>,
    choices: Vec<Lit>,
    /// A literal that is always true.
    truth: Lit,
    /// The output of the `and` gate of each sorted pair of inputs.
    gates: FxHashMap<[Lit; 2], Lit>,
    /// The clause that is being added.
    clause: Vec<Lit>,
    /// The solver's propagations when the count towards [`MOST_PROPAGATIONS`] began.
    work_start: u64,
}

impl Model {
    /// A model with so many `choices`, and no constraints.
    pub fn new(choices: usize, budget: &Budget) -> Result<Self> {
        Self::require_room(choices as u64)?;
        let watch = Watch {
            budget: budget.clone(),
            meter: Meter::new(budget)?,
            variables: 0,
            stored_bytes: 0,
            conflicts_left: 0,
            out_of_memory: None,
            calls: AtomicU64::new(0),
        };
        let mut solver = Solver::new(SolverOpts { min_learnts_lim: 2000, ..SolverOpts::default() }, watch);
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        let gates = FxHashMap::default();
        let mut model = Self { solver, choices: Vec::new(), truth, gates, clause: Vec::new(), work_start: 0 };
        model.choices = (0..choices).map(|_| model.variable()).collect();
        Ok(model)
    }

    /// Refuses a model that is going to need so many `clauses`.
    pub fn require_room(clauses: u64) -> Result<()> {
        if clauses <= MOST_CLAUSES {
            return Ok(());
        }
        Err(Error::limit(format!(
            "this question needs a model past the limit of {MOST_CLAUSES} clauses: ask it of a smaller board"
        )))
    }

    pub fn choices(&self) -> &[Lit] {
        &self.choices
    }

    pub fn constant(&self, value: bool) -> Lit {
        if value { self.truth } else { !self.truth }
    }

    /// A new variable, which the solver first guesses to be false.
    pub fn variable(&mut self) -> Lit {
        self.solver.cb_mut().variables += 1;
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Requires one of the `literals` to be true.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) -> Result<()> {
        self.clause.clear();
        self.clause.extend(literals);
        let len = self.clause.len();
        self.solver.add_clause_reuse(&mut self.clause);
        Self::require_room(self.solver.num_clauses())?;
        let watch = self.solver.cb_mut();
        watch.store(len);
        watch.meter.step(len as u64, watch.bytes(), &watch.budget)
    }

    /// A literal that is true if and only if both are (Tseitin's encoding). Equal gates are shared.
    pub fn and(&mut self, one: Lit, other: Lit) -> Result<Lit> {
        if one == !self.truth || other == !self.truth || one == !other {
            return Ok(!self.truth);
        }
        if one == self.truth || one == other {
            return Ok(other);
        }
        if other == self.truth {
            return Ok(one);
        }
        let inputs = [one.min(other), one.max(other)];
        if let Some(&both) = self.gates.get(&inputs) {
            return Ok(both);
        }
        let both = self.variable();
        self.clause([!both, one])?;
        self.clause([!both, other])?;
        self.clause([both, !one, !other])?;
        self.gates.insert(inputs, both);
        Ok(both)
    }

    /// A literal that is true if and only if either is.
    pub fn or(&mut self, one: Lit, other: Lit) -> Result<Lit> {
        Ok(!self.and(!one, !other)?)
    }

    /// A literal that is true if and only if all the `literals` are.
    pub fn all(&mut self, literals: impl IntoIterator<Item = Lit>) -> Result<Lit> {
        literals.into_iter().try_fold(self.truth, |all, literal| self.and(all, literal))
    }

    /// A literal that is true if and only if one of the `literals` is.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Lit>) -> Result<Lit> {
        Ok(!self.all(literals.into_iter().map(|literal| !literal))?)
    }

    /// Requires the two literals to have the same value.
    pub fn equal(&mut self, one: Lit, other: Lit) -> Result<()> {
        self.clause([!one, other])?;
        self.clause([one, !other])
    }

    /// A solution in which the `assumptions` are true, or `None` if it is proven that there is none.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<Solution>> {
        let mut conflicts = CONFLICTS_BETWEEN_PAUSES;
        loop {
            match self.solve_within(assumptions, conflicts)? {
                Answer::Found(solution) => return Ok(Some(solution)),
                Answer::Refuted => return Ok(None),
                // Each call starts with a small store of learnt clauses, so the calls grow longer.
                Answer::Undecided => conflicts += conflicts / 2,
            }
        }
    }

    /// As [`solve`](Self::solve), but it stops after so many `conflicts`.
    pub fn solve_within(&mut self, assumptions: &[Lit], conflicts: u64) -> Result<Answer<Solution>> {
        let budget = &self.solver.cb().budget;
        budget.check()?;
        if budget.time_left().is_none() && self.solver.num_propagations() - self.work_start > MOST_PROPAGATIONS {
            return Err(Error::gave_up("gave up on a search with no end in sight: with a time limit it goes on"));
        }
        self.solver.cb_mut().conflicts_left = conflicts;
        let verdict = self.solver.solve_limited(assumptions);
        if verdict == lbool::TRUE {
            let chosen = (0..).zip(&self.choices).filter(|&(_, &choice)| self.is_true(choice));
            return Ok(Answer::Found(chosen.map(|(number, _)| number).collect()));
        }
        if verdict == lbool::FALSE {
            return Ok(Answer::Refuted);
        }
        let watch = self.solver.cb_mut();
        watch.budget.check()?;
        watch.out_of_memory.take().map_or(Ok(Answer::Undecided), Err)
    }

    /// Whether `literal` is true in the solution that was just found.
    pub fn is_true(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// Lets the work so far not count towards giving up.
    pub fn renew_work_limit(&mut self) {
        self.work_start = self.solver.num_propagations();
    }
}

/// Follows the solver's memory, and stops it when the budget or its conflicts are spent.
struct Watch {
    budget: Budget,
    meter: Meter,
    variables: u64,
    /// The size of the solver's store of clauses, given and learnt.
    stored_bytes: u64,
    conflicts_left: u64,
    out_of_memory: Option<Error>,
    /// How often the solver has asked whether to stop. It asks through a shared reference.
    calls: AtomicU64,
}

impl Watch {
    /// Accounts for a clause of `len` literals, which has two words of header.
    fn store(&mut self, len: usize) {
        self.stored_bytes += 4 * (len as u64 + 2);
    }

    fn bytes(&self) -> u64 {
        self.variables * VARIABLE_BYTES + self.stored_bytes * BYTES_PER_STORED_BYTE
    }
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.store(clause.len());
        if let Err(error) = self.meter.hold(self.bytes()) {
            self.out_of_memory = Some(error);
        }
    }

    fn on_gc(&mut self, _old_bytes: usize, new_bytes: usize) {
        self.stored_bytes = new_bytes as u64;
    }

    fn stop(&self) -> bool {
        let calls = self.calls.load(Relaxed);
        let is_spent = calls.is_multiple_of(CHECK_EVERY) && self.budget.check().is_err();
        // Once the budget is spent the count stands still, so that every later call checks it again.
        if !is_spent {
            self.calls.store(calls + 1, Relaxed);
        }
        is_spent || self.conflicts_left == 0 || self.out_of_memory.is_some()
    }
}
