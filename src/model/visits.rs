//! Counts the files and commits that a build goes through, so that tests can hold its growth without a clock.

#[cfg(test)]
thread_local! {
    pub(super) static VISITS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Notes that this many files or commits are gone through. Outside tests it does nothing.
#[inline]
#[cfg_attr(not(test), expect(unused_variables))]
pub fn count_visits(count: usize) {
    #[cfg(test)]
    VISITS.set(VISITS.get() + count);
}
