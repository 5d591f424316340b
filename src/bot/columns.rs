//! A well as columns of bits, with bit 0 on the floor: the bot's faster copy of `Game`'s map.

/// Like `std::array::from_fn`, which a quick build leaves as a call for each entry. That halves the search's speed.
#[inline(always)]
pub fn array_of<T: Copy + Default, const N: usize>(entry: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [T::default(); N];
    for (place, slot) in array.iter_mut().enumerate() {
        *slot = entry(place);
    }
    array
}

/// Ones from the floor to a column's highest cell.
#[inline(always)]
pub fn under(column: u32) -> u32 {
    (u64::from(u32::MAX) >> column.leading_zeros()) as u32
}

#[inline(always)]
pub fn height(column: u32) -> i32 {
    32 - column.leading_zeros() as i32
}

/// Removes every full row and lets the rows above it down. Returns the rows that went, a bit each.
#[inline(always)]
pub fn clear_full_rows(columns: &mut [u32]) -> u32 {
    let full_rows = columns.iter().fold(u32::MAX, |all, column| all & column);
    remove_rows(columns, full_rows);
    full_rows
}

/// `rows` has a bit for each row that goes.
#[inline(always)]
pub fn remove_rows(columns: &mut [u32], mut rows: u32) {
    while rows != 0 {
        let below = (1 << rows.trailing_zeros()) - 1;
        for column in &mut *columns {
            *column = (*column & below) | ((*column >> 1) & !below);
        }
        rows = (rows >> 1) & !below;
    }
}
