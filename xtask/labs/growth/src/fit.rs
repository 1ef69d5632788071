//! Which kind of growth fits some costs. No I/O.
//!
//! Each kind makes the logarithm of the cost a straight line over something: over
//! ln n for a power, over n for an exponential, and over ln n! for a factorial.
//! So we draw the best line for each, and see which one the points lie on.

/// Only the largest sizes show the growth. The small ones show the overheads.
const LAST_POINTS: usize = 7;
const FEWEST_POINTS: usize = 5;
const SMALLEST_SIZE: f64 = 3.0;
/// Points that lie further than this from every line, in natural logarithms, are irregular.
const LARGEST_MISS: f64 = 0.2;
/// The best line must miss this many times less than the next one.
const CLEAR_LEAD: f64 = 2.0;

/// How exact some measurements are.
#[derive(Clone, Copy)]
pub struct Precision {
    /// A miss that is smaller than this says nothing.
    noise: f64,
    /// How far an exponent may be from a whole number, and be taken for it.
    slack: f64,
}

impl Precision {
    pub const COUNTED: Precision = Precision {
        noise: 0.002,
        slack: 0.15,
    };
    pub const TIMED: Precision = Precision {
        noise: 0.03,
        slack: 0.25,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Power,
    Exponential,
    Factorial,
}

impl Kind {
    /// What the logarithm of this kind of cost is a straight line over.
    fn scale(self, n: f64) -> f64 {
        match self {
            Kind::Power => n.ln(),
            Kind::Exponential => n,
            Kind::Factorial => (2..=n as u32).map(|k| f64::from(k).ln()).sum(),
        }
    }
}

/// What the points say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// n to this power. With 0, the cost is constant.
    Polynomial(u32),
    /// Each step in n multiplies the cost by this.
    Exponential(f64),
    Factorial,
    /// n to a power that is no whole number, as n log n seems to be.
    Fractional(f64),
    /// Both of those fit. A step in n now multiplies the cost by this.
    ExponentialOrFactorial(f64),
    /// A power of n fits, and so does something steeper.
    Ambiguous,
    Irregular,
    TooFewSizes,
}

/// The best line of one kind.
#[derive(Clone, Copy)]
pub struct Trend {
    kind: Kind,
    slope: f64,
    /// The typical distance of a point from the line.
    miss: f64,
    last: (f64, f64),
}

impl Trend {
    fn through(points: &[(f64, f64)], kind: Kind) -> Trend {
        let centred = |values: Vec<f64>| {
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            Vec::from_iter(values.iter().map(|value| value - mean))
        };
        let xs = centred(points.iter().map(|&(n, _)| kind.scale(n)).collect());
        let ys = centred(points.iter().map(|&(_, cost)| cost.ln()).collect());
        let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
            xs.iter().zip(&ys).map(|(&x, &y)| term(x, y)).sum()
        };
        let slope = sum(&|x, y| x * y) / sum(&|x, _| x * x);
        let squares = sum(&|x, y| (y - slope * x).powi(2));
        Trend {
            kind,
            slope,
            miss: (squares / points.len() as f64).sqrt(),
            last: points[points.len() - 1],
        }
    }

    /// The cost at `n`, if the trend goes on from the last point.
    pub fn forecast(&self, n: usize) -> f64 {
        let (last_n, last_cost) = self.last;
        let further = self.kind.scale(n as f64) - self.kind.scale(last_n);
        last_cost * (self.slope * further).exp()
    }

    /// Three larger sizes at which the difference shows.
    pub fn next_sizes(&self) -> [usize; 3] {
        let n = self.last.0 as usize;
        match self.kind {
            Kind::Power => [2 * n, 4 * n, 10 * n],
            _ => [n + 1, n + 2, n + 4],
        }
    }
}

/// The verdict on each size and its cost, with the trend to forecast by if there is one.
pub fn fit(points: &[(f64, f64)], precision: Precision) -> (Verdict, Option<Trend>) {
    let is_telling = |&&(n, cost): &&(f64, f64)| n >= SMALLEST_SIZE && cost > 0.0;
    let points = Vec::from_iter(points.iter().filter(is_telling).copied());
    let points = &points[points.len().saturating_sub(LAST_POINTS)..];
    if points.len() < FEWEST_POINTS {
        return (Verdict::TooFewSizes, None);
    }
    let mut trends =
        [Kind::Power, Kind::Exponential, Kind::Factorial].map(|kind| Trend::through(points, kind));
    let power = trends[0];
    // A level line is one of every kind.
    if power.slope.abs() <= precision.slack && power.miss <= LARGEST_MISS {
        let level = Trend {
            slope: 0.0,
            ..power
        };
        return (Verdict::Polynomial(0), Some(level));
    }

    trends.sort_by(|a, b| a.miss.total_cmp(&b.miss));
    let [best, next, _] = trends;
    if best.miss > LARGEST_MISS || best.slope < 0.0 {
        return (Verdict::Irregular, None);
    }
    let degree = best.slope.round();
    let is_close = next.miss < CLEAR_LEAD * best.miss.max(precision.noise);
    let verdict = match best.kind {
        _ if is_close && [best.kind, next.kind].contains(&Kind::Power) => Verdict::Ambiguous,
        _ if is_close => {
            let (n, cost) = best.last;
            Verdict::ExponentialOrFactorial(best.forecast(n as usize + 1) / cost)
        }
        Kind::Power if (best.slope - degree).abs() > precision.slack => {
            Verdict::Fractional(best.slope)
        }
        Kind::Power => Verdict::Polynomial(degree as u32),
        Kind::Exponential => Verdict::Exponential(best.slope.exp()),
        Kind::Factorial => Verdict::Factorial,
    };
    (verdict, Some(best))
}

#[cfg(test)]
mod tests;
