//! The parameters that the questions name: those that belong to no struct of options, and those of a struct that a
//! question leaves out, repeats in its answer or draws.

pub(super) use crate::questions::parameter::{Argument, Parameter, ParameterKind};

pub(super) const FROM: Parameter = Parameter::new("from", ParameterKind::Square);
pub(super) const TO: Parameter = Parameter::new("to", ParameterKind::Square);
pub(super) const MOVES: Parameter = Parameter::new("moves", ParameterKind::Natural);
pub(super) const MODULO: Parameter = Parameter::new("modulo", ParameterKind::Natural);
pub(super) const SEED: Parameter = Parameter::new("seed", ParameterKind::Natural);
pub(super) const PIECES: Parameter = Parameter::new("pieces", ParameterKind::Text);
pub(super) const WITH: Parameter = Parameter::new("with", ParameterKind::Squares);
pub(super) const FORBID: Parameter = Parameter::new("forbid", ParameterKind::Squares);
pub(super) const DISTINCT: Parameter = Parameter::new("distinct", ParameterKind::Flag);
pub(super) const SYMMETRIC: Parameter = Parameter::new("symmetric", ParameterKind::Text);
pub(super) const SHARD: Parameter = Parameter::new("shard", ParameterKind::Text);
pub(super) const CLUES: Parameter = Parameter::new("clues", ParameterKind::Text);
pub(super) const REGIONS: Parameter = Parameter::new("regions", ParameterKind::Text);
pub(super) const ARMIES: Parameter = Parameter::new("armies", ParameterKind::Natural);
pub(super) const ATTACKS: Parameter = Parameter::new("attacks", ParameterKind::Text);
pub(super) const BLOCKERS: Parameter = Parameter::new("blockers", ParameterKind::Natural);
pub(super) const STARS: Parameter = Parameter::new("stars", ParameterKind::Natural);

/// The answer that `check` is given, as a list.
pub(super) const SQUARES: Parameter = Parameter::new("squares", ParameterKind::Squares);
/// The answer that `check` is given, as it is written.
pub(super) const TEXT: Parameter = Parameter::new("text", ParameterKind::Text);
