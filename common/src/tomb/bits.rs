//! Sets of up to 64 rooms or switches, one bit each.

/// A set of room or switch indices.
pub type Bits = u64;

/// The set that holds only `index`.
pub const fn bit(index: usize) -> Bits {
    1 << index
}

/// Whether `set` holds `index`.
pub const fn has(set: Bits, index: usize) -> bool {
    set & bit(index) != 0
}

/// Whether every member of `part` is in `set`.
pub const fn has_all(set: Bits, part: Bits) -> bool {
    part & !set == 0
}

/// The lowest member of a set that is not empty.
pub const fn lowest(set: Bits) -> usize {
    set.trailing_zeros() as usize
}

/// The set of the given indices.
pub fn set_of(indices: impl IntoIterator<Item = usize>) -> Bits {
    indices.into_iter().fold(0, |set, index| set | bit(index))
}

/// The members of `set`, ascending.
pub fn members(mut set: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let next = (set != 0).then(|| lowest(set));
        set &= set.wrapping_sub(1);
        next
    })
}
