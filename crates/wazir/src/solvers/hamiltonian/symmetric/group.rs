//! A group as it may act on a tour, which is a polygon, and the labels that tell whether a lift is a single tour.

use rustc_hash::FxHashMap;

use crate::graph::{Action, Isometry, Subgroup};

/// The permutations of the vertices that a group of isometries makes. A member is known by its index, where 0 is
/// the identity.
#[derive(Clone)]
pub(super) struct PermutationGroup {
    /// One isometry for each permutation: on a single row, several are one.
    pub isometries: Vec<Isometry>,
    /// The greatest order of a member. The powers of the first such member, `r`, are the *rotations*.
    pub rotations: usize,
    /// Each member, as a symmetry of a polygon. It is empty unless the group is cyclic or dihedral.
    members: Vec<PolygonSymmetry>,
}

/// A member of a cyclic or a dihedral group.
#[derive(Clone, Copy)]
enum PolygonSymmetry {
    /// `r` to this power.
    Rotation(usize),
    /// The first member that is no rotation, times `r` to this power.
    Reflection(usize),
}

impl PermutationGroup {
    pub fn new(action: &Action, subgroup: &Subgroup) -> Self {
        let mut isometries = Vec::new();
        let mut index_by_permutation = FxHashMap::default();
        let mut indices = FxHashMap::default();
        for isometry in subgroup.members() {
            let index = *index_by_permutation.entry(action.permutation(isometry)).or_insert(isometries.len());
            if index == isometries.len() {
                isometries.push(isometry);
            }
            indices.insert(isometry, index);
        }
        let order = isometries.len();
        let product = |one: usize, other: usize| indices[&isometries[one].then(isometries[other])];
        let powers = |member: usize| -> Vec<usize> {
            std::iter::successors(Some(0), |&power| Some(product(power, member)).filter(|&next| next != 0)).collect()
        };
        let rotations = (0..order).rev().map(powers).max_by_key(Vec::len).unwrap_or_default();

        let mut members = vec![None; order];
        for (power, &rotation) in rotations.iter().enumerate() {
            members[rotation] = Some(PolygonSymmetry::Rotation(power));
        }
        if let Some(first_other) = members.iter().position(Option::is_none) {
            for (power, &rotation) in rotations.iter().enumerate() {
                let other = product(first_other, rotation);
                members[other] = (product(other, other) == 0).then_some(PolygonSymmetry::Reflection(power));
            }
        }
        let members = members.into_iter().collect::<Option<_>>().unwrap_or_default();
        Self { isometries, rotations: rotations.len(), members }
    }

    /// The number of members.
    pub fn order(&self) -> usize {
        self.isometries.len()
    }

    pub fn is_cyclic(&self) -> bool {
        self.rotations == self.order()
    }

    /// Whether it is all the symmetries of a polygon with at least two sides.
    pub fn is_dihedral(&self) -> bool {
        !self.members.is_empty() && !self.is_cyclic()
    }

    /// How the labels add up for the tours that this group, which is cyclic, turns. A tour below lifts to a single
    /// tour if its voltages add up to a generator.
    ///
    /// Without `both_directions`, only one of a tour and its reverse is wanted.
    pub fn turning_labels(&self, both_directions: bool) -> Labels {
        let order = self.order() as u8;
        if order.is_power_of_two() {
            // The generators are the odd powers.
            return Labels::exclusive_or_other_than(0);
        }
        let generates = |&power: &u8| (2..=power).all(|factor| power % factor != 0 || !order.is_multiple_of(factor));
        // The reverse of a tour has the opposite voltage.
        let wanted = (1..order).filter(generates).filter(|power| both_directions || 2 * power < order);
        Labels { addition: Addition::Modulo(order), wanted: wanted.map(|power| 1 << power).sum() }
    }

    /// The label of `member` as a voltage of a tour that the group turns.
    pub fn turning_label(&self, member: usize) -> Option<u8> {
        let PolygonSymmetry::Rotation(power) = self.members[member] else { return None };
        let label = if self.order().is_power_of_two() { power % 2 } else { power };
        Some(label as u8)
    }

    /// The label of `member` as the reflection in an axis of a tour, unless it can be none. The group's order must
    /// be a power of two. Then two reflections generate it if their labels differ.
    pub fn reversing_label(&self, member: usize) -> Option<u8> {
        match self.members[member] {
            _ if self.order() <= 4 => Some(member as u8),
            PolygonSymmetry::Reflection(power) => Some(1 + power as u8 % 2),
            PolygonSymmetry::Rotation(_) => None,
        }
    }
}

/// How the labels of a tour's moves add up, and for which sums its lift is a tour that is wanted.
#[derive(Clone, Copy)]
pub(super) struct Labels {
    addition: Addition,
    /// Bit `sum` is set for each such sum.
    wanted: u32,
}

#[derive(Clone, Copy)]
enum Addition {
    /// Every sum is 0.
    Ignored,
    /// The exclusive or of two bits.
    ExclusiveOr,
    /// The remainder of the sum. A move's label then depends on its direction. No isometry of six axes or fewer has
    /// an order above 12, so a sum fits in four bits.
    Modulo(u8),
}

impl Labels {
    /// Every lift is a single tour.
    pub const IGNORED: Self = Self { addition: Addition::Ignored, wanted: 1 };

    /// A lift falls into several loops if the exclusive or of its labels is `splits`.
    pub fn exclusive_or_other_than(splits: u8) -> Self {
        Self { addition: Addition::ExclusiveOr, wanted: 0b1111 ^ (1 << splits) }
    }

    #[inline(always)]
    pub fn add(self, one: u8, other: u8) -> u8 {
        match self.addition {
            Addition::Ignored => 0,
            Addition::ExclusiveOr => one ^ other,
            Addition::Modulo(modulus) => (one + other) % modulus,
        }
    }

    /// The sums are below this.
    pub fn sum_count(self) -> u8 {
        if let Addition::Modulo(modulus) = self.addition { modulus } else { 4 }
    }

    /// The bits that a sum takes.
    pub fn bits(self) -> u32 {
        self.sum_count().next_power_of_two().ilog2()
    }

    pub fn is_wanted(self, sum: u8) -> bool {
        self.wanted >> sum & 1 == 1
    }
}
