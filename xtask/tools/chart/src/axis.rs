//! Where a value falls on an axis, and which values are labelled.

pub struct Axis {
    is_logarithmic: bool,
    /// The two ends; on a logarithmic axis, their powers of ten.
    low: f64,
    high: f64,
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub value: f64,
    pub label: String,
}

impl Axis {
    /// From the least value to the greatest, with ticks at round numbers.
    pub fn linear(values: impl Iterator<Item = f64>, most_steps: usize) -> Self {
        let values: Vec<f64> = values.collect();
        let (mut low, mut high) = bounds(values.iter().copied());
        if low == high {
            (low, high) = (low - 1.0, high + 1.0);
        }
        let mut step = round_step((high - low) / most_steps as f64);
        if values.iter().all(|value| value.fract() == 0.0) {
            step = step.max(1.0);
        }
        let decimals = (-step.log10().floor()).clamp(0.0, 9.0) as usize;
        let ticks = (0..=most_steps)
            .map(|tick| ((low / step).ceil() + tick as f64) * step)
            .filter(|&value| value <= high + step / 1000.0)
            .map(|value| Tick {
                value,
                label: format!("{value:.decimals$}"),
            })
            .collect();
        Self {
            is_logarithmic: false,
            low,
            high,
            ticks,
        }
    }

    /// From one power of ten to another, with evenly spaced ticks that include both.
    pub fn logarithmic(values: impl Iterator<Item = f64>, most_steps: usize) -> Self {
        let (least, greatest) = bounds(values.map(f64::log10));
        let low = least.floor() as i32;
        let decades = (greatest.ceil() as i32 - low).max(1) as usize;
        let step = decades.div_ceil(most_steps);
        let high = low + decades.next_multiple_of(step) as i32;
        let tick = |power| Tick {
            value: 10_f64.powi(power),
            label: power_of_ten(power),
        };
        let ticks = (low..=high).step_by(step).map(tick).collect();
        Self {
            is_logarithmic: true,
            low: low.into(),
            high: high.into(),
            ticks,
        }
    }

    /// How far along the axis the value lies, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic {
            value.log10()
        } else {
            value
        };
        let fraction = (value - self.low) / (self.high - self.low);
        if fraction.is_nan() {
            0.5
        } else {
            fraction.clamp(0.0, 1.0)
        }
    }
}

fn bounds(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), (value, _)| (low.min(value), high.max(value));
    values
        .map(|value| (value, value))
        .reduce(widen)
        .unwrap_or((0.0, 1.0))
}

/// The next number up that is 1, 2 or 5 times a power of ten.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    steps.find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn power_of_ten(power: i32) -> String {
    match power {
        -4..0 => format!("0.{}1", "0".repeat((-power - 1) as usize)),
        0..12 => {
            let (thousands, zeros) = (power as usize / 3, power as usize % 3);
            format!("1{}{}", "0".repeat(zeros), ["", "k", "M", "G"][thousands])
        }
        _ => format!("1e{power}"),
    }
}
