use rstest::rstest;

use super::*;

fn points(sizes: impl IntoIterator<Item = u32>, cost: impl FnMut(f64) -> f64) -> Vec<(f64, f64)> {
    let sizes: Vec<_> = sizes.into_iter().map(f64::from).collect();
    sizes
        .iter()
        .copied()
        .zip(sizes.iter().copied().map(cost))
        .collect()
}

fn factorial(n: f64) -> f64 {
    Shape::Factorial.scale(n).exp()
}

const LARGE: [u32; 7] = [32, 48, 64, 96, 128, 192, 256];

#[rstest]
#[case(|_| 7.0, 0)]
#[case(|n| 3.0 * n + 5.0, 1)]
#[case(|n| n * (n - 1.0) / 2.0, 2)]
#[case(|n| n * n * n + 4.0 * n * n, 3)]
fn lesser_terms_do_not_hide_a_polynomial(#[case] cost: fn(f64) -> f64, #[case] degree: u32) {
    let (growth, _) = fit(&points(LARGE, cost), Precision::COUNTED);
    assert_eq!(growth, Growth::Polynomial(degree));
}

#[test]
fn n_log_n_is_not_passed_off_as_n() {
    let (growth, _) = fit(&points(LARGE, |n| n * n.ln()), Precision::COUNTED);
    assert!(
        matches!(growth, Growth::Fractional(1.15..1.3)),
        "{growth:?}"
    );
}

#[test]
fn an_exponential_is_told_from_a_factorial_and_both_are_forecast() {
    let (growth, trend) = fit(&points(1..=12, |n| n * n.exp2()), Precision::COUNTED);
    assert!(
        matches!(growth, Growth::Exponential(2.0..2.3)),
        "{growth:?}"
    );
    assert!((trend.unwrap().forecast(14) / (14.0 * 16384.0) - 1.0).abs() < 0.1);

    let (growth, trend) = fit(&points(1..=10, factorial), Precision::COUNTED);
    assert_eq!(growth, Growth::Factorial);
    assert!((trend.unwrap().forecast(14) / factorial(14.0) - 1.0).abs() < 1e-6);
}

#[test]
fn noise_may_leave_it_unsure_but_not_wrong() {
    let mut random = oracle::Random::seeded(1);
    let mut noise = || 0.9 + random.below(200) as f64 / 1000.0;
    for _ in 0..200 {
        let (square, _) = fit(&points(LARGE, |n| n * n * noise()), Precision::TIMED);
        assert_eq!(square, Growth::Polynomial(2));
        let (search, _) = fit(
            &points(1..=11, |n| factorial(n) * noise()),
            Precision::TIMED,
        );
        assert!(matches!(
            search,
            Growth::Factorial | Growth::ExponentialOrFactorial(_)
        ));
    }
}

#[test]
fn jumps_and_short_tables_get_no_forecast() {
    let jumping = points(1..=20, |n| n.exp2() * (1.0 + 9.0 * (n % 2.0)));
    let short = points(1..=6, |n| n);
    for (points, wanted) in [(jumping, Growth::Irregular), (short, Growth::TooFewSizes)] {
        let (growth, trend) = fit(&points, Precision::COUNTED);
        assert_eq!((growth, trend.is_none()), (wanted, true));
    }
}
