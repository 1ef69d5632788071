//! Numbers as people say them.

const YEAR: f64 = 365.25 * 86_400.0;
const TIME_UNITS: [(f64, &str); 8] = [
    (1e-9, "ns"),
    (1e-6, "µs"),
    (1e-3, "ms"),
    (1.0, "s"),
    (60.0, "min"),
    (3600.0, "hours"),
    (86_400.0, "days"),
    (YEAR, "years"),
];
const COUNT_UNITS: [(f64, &str); 4] = [
    (1.0, ""),
    (1e6, "million"),
    (1e9, "billion"),
    (1e12, "trillion"),
];

/// "1,234,567".
pub fn exact(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", exact(count / 1000), count % 1000),
    }
}

/// "1.2 million".
pub fn roughly(count: f64) -> String {
    if count < 10.0 {
        format!("{count:.0}")
    } else {
        in_units(count, &COUNT_UNITS)
    }
}

/// "12 ms".
pub fn time(seconds: f64) -> String {
    in_units(seconds, &TIME_UNITS)
}

/// Two digits of `amount`, in the largest unit that it reaches.
fn in_units(amount: f64, units: &[(f64, &str)]) -> String {
    let reached = units.iter().rfind(|(size, _)| amount >= *size);
    let (size, name) = reached.unwrap_or(&units[0]);
    let number = match amount / size {
        small if small < 9.95 => format!("{small:.1}"),
        huge if huge >= 1e9 => format!("{huge:.0e}"),
        large => {
            let step = 10_f64.powf(large.round().log10().floor() - 1.0);
            exact(((large / step).round() * step) as u64)
        }
    };
    format!("{number} {name}").trim_end().to_string()
}

#[cfg(test)]
mod tests;
