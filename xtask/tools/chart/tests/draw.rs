//! Both drawings, as a caller sees them.

use chart::{Chart, Point, Series};

fn chart(series: &[(&str, &[(f64, f64)])]) -> Chart {
    colored::control::set_override(false);
    let series = series.iter().map(|&(name, points)| Series {
        name: name.into(),
        points: points.iter().map(|&(x, y)| Point::new(x, y)).collect(),
    });
    Chart {
        title: "Cost".into(),
        x_label: "n".into(),
        y_label: "ms".into(),
        series: series.collect(),
    }
}

fn two_series_and_one_point_past_its_budget() -> Chart {
    let mut chart = chart(&[
        ("steep", &[(0.0, 1.0), (1.0, 10.0), (2.0, 100.0)]),
        ("flat", &[(0.0, 1.0), (1.0, 1.0), (2.0, 3.0)]),
    ]);
    chart.series[0].points[2].past_budget = true;
    chart
}

/// One attribute of each element of a class. Panics unless the image is well formed.
fn attributes(svg: &str, class: &str, attribute: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document
        .descendants()
        .filter(|node| node.attribute("class") == Some(class));
    elements
        .map(|node| node.attribute(attribute).unwrap().into())
        .collect()
}

#[test]
fn the_terminal_shows_series_overlaps_and_budgets_without_colour() {
    let expected = "\
Cost
ms (log scale)
        │                            ^
    100 ┤                            o
        │
     10 ┤              o
        │                            x
      1 ┤#             x
        └┬─────────────┬─────────────┬
         0             1             2
                        n
  o steep  x flat  # several
  ^ past its budget: the true value is higher
";
    assert_eq!(
        two_series_and_one_point_past_its_budget().to_terminal(40, 4),
        expected
    );
}

#[test]
fn the_svg_draws_steady_growth_as_a_straight_line() {
    let svg = two_series_and_one_point_past_its_budget().to_svg();
    assert_eq!(
        attributes(&svg, "line", "points")[0],
        "84.0 424.0 426.0 244.0 768.0 64.0"
    );
}

#[test]
fn the_svg_shows_series_and_budgets_without_colour() {
    let svg = two_series_and_one_point_past_its_budget().to_svg();
    let dashes = attributes(&svg, "line", "stroke-dasharray");
    assert_ne!(dashes[0], dashes[1]);
    let markers = attributes(&svg, "point", "d");
    assert_ne!(
        markers[0], markers[2],
        "both are at (0, 1), so only the shape can differ"
    );
    assert_eq!(attributes(&svg, "past", "d").len(), 1);
    assert!(svg.contains("past its budget"));
}

#[test]
fn text_stays_text() {
    let mut chart = chart(&[("", &[(1.0, 1.0)])]);
    let Chart {
        title,
        x_label,
        y_label,
        series,
    } = &mut chart;
    for text in [title, x_label, y_label, &mut series[0].name] {
        *text = "<b>&amp;\x1b[2J".into();
    }
    let shown = "<b>&amp;\\u{1b}[2J";
    assert_eq!(chart.to_terminal(80, 10).matches(shown).count(), 4);

    let svg = chart.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    assert_eq!(
        texts
            .filter(|node| node.text().unwrap().starts_with(shown))
            .count(),
        4
    );
}

#[test]
fn points_off_the_scale_are_counted() {
    let chart = chart(&[(
        "odd",
        &[(1.0, 0.0), (2.0, -1.0), (f64::NAN, 1.0), (4.0, 1.0)],
    )]);
    assert!(chart.to_terminal(80, 10).contains("not drawn: 3"));
    assert!(chart.to_svg().contains("not drawn: 3"));
}

#[test]
fn extreme_data_stays_inside_the_drawing() {
    let cases: [&[(f64, f64)]; 5] = [
        &[],
        &[(8.0, 92.0)],
        &[(0.001, 5e-324), (0.002, f64::MAX)],
        &[(1e6, 1.0), (9e9, 2.0)],
        &[(f64::MIN, 1.0), (f64::MAX, 1.0)],
    ];
    for points in cases {
        let chart = chart(&[("odd", points)]);
        let text = chart.to_terminal(60, 10);
        assert!(
            text.lines().all(|line| line.chars().count() <= 60),
            "{text}"
        );
        let places = attributes(&chart.to_svg(), "line", "points").remove(0);
        let places: Vec<f64> = places
            .split_whitespace()
            .map(|place| place.parse().unwrap())
            .collect();
        assert_eq!(places.len(), 2 * points.len());
        assert!(
            places.iter().all(|place| (0.0..=800.0).contains(place)),
            "{places:?}"
        );
    }
}
