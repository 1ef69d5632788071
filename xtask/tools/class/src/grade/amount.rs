//! Points to add or take off, given outright or as a percentage.

use crate::spelling;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Points(f64),
    PercentOfMaximum(f64),
}

impl Amount {
    /// Reads `-1.5`, `+2` or `-10%`.
    pub fn parse(text: &str) -> Option<Amount> {
        // A spreadsheet may save a real minus sign, and a word processor a dash.
        let (sign, rest) = match text.trim().strip_prefix(['-', '−', '–']) {
            Some(rest) => (-1.0, rest),
            None => (1.0, text.trim()),
        };
        Some(match rest.strip_suffix('%') {
            Some(percent) => Amount::PercentOfMaximum(sign * spelling::number(percent.trim())?),
            None => Amount::Points(sign * spelling::number(rest.trim())?),
        })
    }

    pub fn points(self, maximum: f64) -> f64 {
        match self {
            Amount::Points(points) => points,
            Amount::PercentOfMaximum(percent) => maximum * percent / 100.0,
        }
    }
}
