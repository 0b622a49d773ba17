use kifuforge_store::FormatError;

/// Takes `count` numbers of `N` bytes each from the front of `bytes`.
pub(super) fn take<'a, const N: usize>(
    bytes: &mut &'a [u8],
    count: usize,
) -> Result<impl ExactSizeIterator<Item = [u8; N]> + use<'a, N>, FormatError> {
    let taken = bytes.split_off(..count * N);
    let taken = taken.ok_or_else(|| FormatError::content("its network has too few weights"))?;
    Ok(taken.as_chunks().0.iter().copied())
}
