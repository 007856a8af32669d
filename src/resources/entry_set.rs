/// A set of palette entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct EntrySet([u64; 4]);

impl EntrySet {
    /// The entries of `all` that pass a test.
    pub fn of<T>(all: &[T], test: impl Fn(&T) -> bool) -> Self {
        let mut set = Self::default();
        for (word, entries) in set.0.iter_mut().zip(all.chunks(64)) {
            for (bit, entry) in entries.iter().enumerate() {
                *word |= u64::from(test(entry)) << bit;
            }
        }
        set
    }

    /// The entries before `end`.
    pub fn below(end: usize) -> Self {
        let word = |i: usize| !u64::MAX.unbounded_shl(end.saturating_sub(64 * i) as u32);
        Self(std::array::from_fn(word))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}
