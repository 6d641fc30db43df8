//! Attacks that depend on which places are occupied.

/// One way in which a piece attacks, on places of the type `T`: squares or vertices.
///
/// It attacks the place of a step if its own conditions hold, the places of the earlier steps are empty, and so are
/// those that this step and the earlier ones pass. A leap is a ray of one step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ray<T = u32> {
    /// The places that must be empty, such as those before a cannon's screen.
    pub empty: Vec<T>,
    /// The places that must be occupied, such as that screen.
    pub occupied: Vec<T>,
    pub steps: Vec<RayStep<T>>,
}

/// A landing of a [`Ray`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RayStep<T = u32> {
    /// The places that it passes on its way from the step before, such as a horse's leg.
    pub via: Vec<T>,
    pub to: T,
}

impl<T: Copy> Ray<T> {
    /// The ray that lands on each of `places` in turn, and has no other conditions.
    pub fn along(places: impl IntoIterator<Item = T>) -> Self {
        let steps = places.into_iter().map(|to| RayStep { via: Vec::new(), to }).collect();
        Self { empty: Vec::new(), occupied: Vec::new(), steps }
    }

    /// How many places it names.
    pub fn size(&self) -> usize {
        self.empty.len() + self.occupied.len() + self.steps.iter().map(|step| 1 + step.via.len()).sum::<usize>()
    }

    /// The same ray on the `image` of each place, with its sets sorted so that equal rays compare equal. A place
    /// without an image is left out.
    pub fn map<U: Ord>(&self, image: impl Fn(T) -> Option<U>) -> Ray<U> {
        let set = |places: &[T]| {
            let mut images: Vec<U> = places.iter().filter_map(|&place| image(place)).collect();
            images.sort_unstable();
            images.dedup();
            images
        };
        let step = |step: &RayStep<T>| Some(RayStep { via: set(&step.via), to: image(step.to)? });
        let steps = self.steps.iter().filter_map(step).collect();
        Ray { empty: set(&self.empty), occupied: set(&self.occupied), steps }
    }
}
