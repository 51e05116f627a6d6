//! Grows the stack for formulas that nest deeply.

/// Runs `work` with enough stack for one formula of the greatest depth. Keys that use keys go
/// through here, since a chain of deep formulas would not fit an ordinary stack.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 8 << 20, work)
}
