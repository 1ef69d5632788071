//! Which kind of growth fits some costs. No I/O.
//!
//! Each kind makes the logarithm of the cost a straight line over something: over
//! ln n for a power, over n for an exponential, and over ln n! for a factorial.
//! So we draw the best line for each, and see which one the points lie on.

/// Only the largest sizes show the growth. The small ones show the overheads.
const LAST_POINTS: usize = 7;
const MIN_POINTS: usize = 5;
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
enum Shape {
    Power,
    Exponential,
    Factorial,
}

impl Shape {
    /// What the logarithm of this kind of cost is a straight line over.
    fn scale(self, n: f64) -> f64 {
        match self {
            Shape::Power => n.ln(),
            Shape::Exponential => n,
            Shape::Factorial => (2..=n as u32).map(|k| f64::from(k).ln()).sum(),
        }
    }
}

/// What the points say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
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

/// The best line of one shape.
#[derive(Clone, Copy)]
pub struct Trend {
    shape: Shape,
    slope: f64,
    /// The typical distance of a point from the line.
    miss: f64,
    last: (f64, f64),
}

impl Trend {
    fn through(points: &[(f64, f64)], shape: Shape) -> Trend {
        let centred = |values: Vec<f64>| {
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            values.iter().map(|value| value - mean).collect::<Vec<_>>()
        };
        let xs = centred(points.iter().map(|&(n, _)| shape.scale(n)).collect());
        let ys = centred(points.iter().map(|&(_, cost)| cost.ln()).collect());
        let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
            xs.iter().zip(&ys).map(|(&x, &y)| term(x, y)).sum()
        };
        let slope = sum(&|x, y| x * y) / sum(&|x, _| x * x);
        let squares = sum(&|x, y| (y - slope * x).powi(2));
        Trend {
            shape,
            slope,
            miss: (squares / points.len() as f64).sqrt(),
            last: points[points.len() - 1],
        }
    }

    /// The cost at `n`, if the trend goes on from the last point.
    pub fn forecast(&self, n: usize) -> f64 {
        let (last_n, last_cost) = self.last;
        let further = self.shape.scale(n as f64) - self.shape.scale(last_n);
        last_cost * (self.slope * further).exp()
    }

    /// Three larger sizes at which the difference shows.
    pub fn next_sizes(&self) -> [usize; 3] {
        let n = self.last.0 as usize;
        match self.shape {
            Shape::Power => [2 * n, 4 * n, 10 * n],
            _ => [n + 1, n + 2, n + 4],
        }
    }
}

/// The growth of each size and its cost, with the trend to forecast by if there is one.
pub fn fit(points: &[(f64, f64)], precision: Precision) -> (Growth, Option<Trend>) {
    let is_telling = |&&(n, cost): &&(f64, f64)| n >= SMALLEST_SIZE && cost > 0.0;
    let points: Vec<_> = points.iter().filter(is_telling).copied().collect();
    let points = &points[points.len().saturating_sub(LAST_POINTS)..];
    if points.len() < MIN_POINTS {
        return (Growth::TooFewSizes, None);
    }
    let mut trends = [Shape::Power, Shape::Exponential, Shape::Factorial]
        .map(|shape| Trend::through(points, shape));
    let power = trends[0];
    // A level line is one of every shape.
    if power.slope.abs() <= precision.slack && power.miss <= LARGEST_MISS {
        let level = Trend {
            slope: 0.0,
            ..power
        };
        return (Growth::Polynomial(0), Some(level));
    }

    trends.sort_by(|a, b| a.miss.total_cmp(&b.miss));
    let [best, next, _] = trends;
    if best.miss > LARGEST_MISS || best.slope < 0.0 {
        return (Growth::Irregular, None);
    }
    let degree = best.slope.round();
    let is_close = next.miss < CLEAR_LEAD * best.miss.max(precision.noise);
    let growth = match best.shape {
        _ if is_close && [best.shape, next.shape].contains(&Shape::Power) => Growth::Ambiguous,
        _ if is_close => {
            let (n, cost) = best.last;
            Growth::ExponentialOrFactorial(best.forecast(n as usize + 1) / cost)
        }
        Shape::Power if (best.slope - degree).abs() > precision.slack => {
            Growth::Fractional(best.slope)
        }
        Shape::Power => Growth::Polynomial(degree as u32),
        Shape::Exponential => Growth::Exponential(best.slope.exp()),
        Shape::Factorial => Growth::Factorial,
    };
    (growth, Some(best))
}

#[cfg(test)]
mod tests;
