/// The order in which a batch paints. Ties go by the order of adding, so they never flicker.
/// Sorting changes neither ids nor the order of iteration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The order of adding.
    #[default]
    Added,
    /// Lower layers first.
    Layer,
    /// Lower layers first, and within a layer from the top of the screen down.
    LayerThenY,
}
