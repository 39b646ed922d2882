//! How far a float may be from the one that is expected.

use std::fmt;
use std::ops::RangeInclusive;

/// A float may differ from the expected one by a fixed amount or by a share of that one, whichever is more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    absolute: f64,
    relative: f64,
}

/// A tolerance that no float, or nearly any, would meet.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadTolerance {
    #[error("a tolerance is a finite number, 0 or more, and not {0}")]
    Absolute(f64),
    #[error("a relative tolerance is a share from 0 to below 1, such as 0.01 for one percent, and not {0}")]
    Relative(f64),
}

impl Tolerance {
    /// Either amount may be 0.
    pub fn new(absolute: f64, relative: f64) -> Result<Self, BadTolerance> {
        if !(0.0..f64::INFINITY).contains(&absolute) {
            return Err(BadTolerance::Absolute(absolute));
        }
        if !(0.0..1.0).contains(&relative) {
            return Err(BadTolerance::Relative(relative));
        }
        Ok(Self { absolute, relative })
    }

    /// The tolerance of two amounts that may each be left out. There is none if both are.
    pub fn of_given(absolute: Option<f64>, relative: Option<f64>) -> Result<Option<Self>, BadTolerance> {
        if absolute.is_none() && relative.is_none() {
            return Ok(None);
        }
        Self::new(absolute.unwrap_or(0.0), relative.unwrap_or(0.0)).map(Some)
    }

    pub(super) fn scaled(self, share: f64) -> Self {
        Self { absolute: self.absolute * share, relative: self.relative * share }
    }

    /// The most by which a float may differ from this one.
    pub(super) fn margin(self, expected: f64) -> f64 {
        self.absolute.max(self.relative * expected.abs())
    }

    /// The floats that may stand for this one, which is finite.
    pub(super) fn around(self, expected: f64) -> RangeInclusive<f64> {
        let margin = self.margin(expected);
        expected - margin..=expected + margin
    }

    /// Whether each actual float may stand for the expected one in its place.
    pub(super) fn allows(self, expected: &[f64], actual: &[f64]) -> bool {
        expected.iter().zip(actual).all(|(expected, actual)| self.around(*expected).contains(actual))
    }
}

/// A sentence to show beside a diff.
impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { absolute, relative } = self;
        f.write_str("a float or a double may be off by ")?;
        match (*absolute > 0.0, *relative > 0.0) {
            (true, true) => write!(f, "{absolute:?}, or by {relative:?} of the expected value")?,
            (false, true) => write!(f, "{relative:?} of the expected value")?,
            (_, false) => write!(f, "{absolute:?}")?,
        }
        f.write_str("; every other type is exact")
    }
}
