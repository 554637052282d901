//! Time and size against ring size, as SVG.

use std::error::Error;

use plotters::prelude::*;

#[derive(Clone, Copy)]
pub struct Point {
    /// The line that it lies on.
    pub name: &'static str,
    pub members: usize,
    /// Milliseconds.
    pub sign: f64,
    pub verify: f64,
    pub bytes: usize,
}

const TITLES: [&str; 3] = ["Sign, ms", "Verify, ms", "Signature, bytes"];
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 90, 170),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(120, 120, 120),
];

pub fn draw(path: &str, points: &[Point]) -> Result<(), Box<dyn Error>> {
    let mut names = Vec::new();
    for point in points {
        if !names.contains(&point.name) {
            names.push(point.name);
        }
    }
    assert!(names.len() <= COLOURS.len(), "a line has no colour");
    let page = SVGBackend::new(path, (1080, 420)).into_drawing_area();
    page.fill(&WHITE)?;
    for (panel, area) in page.split_evenly((1, 3)).iter().enumerate() {
        let value = |point: &Point| [point.sign, point.verify, point.bytes as f64][panel];
        let values = points.iter().map(value);
        let (low, high) = (
            values.clone().fold(f64::MAX, f64::min),
            values.fold(0.0, f64::max),
        );
        let mut chart = ChartBuilder::on(area)
            .caption(TITLES[panel], ("sans-serif", 18))
            .margin(14)
            .x_label_area_size(40)
            .y_label_area_size(50)
            .build_cartesian_2d(4..20u32, (low / 2.0..high * 2.0).log_scale())?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .x_desc("members")
            .x_label_formatter(&|bits| format!("2^{bits}"))
            .y_label_formatter(&|value| format!("{}", *value as f32))
            .draw()?;
        for (name, colour) in names.iter().zip(COLOURS).rev() {
            let line = points
                .iter()
                .filter(|point| point.name == *name)
                .map(|point| (point.members.ilog2(), value(point)));
            let style = colour.filled().stroke_width(2);
            chart
                .draw_series(LineSeries::new(line, style).point_size(3))?
                .label(*name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        if panel == 0 {
            let mut labels = chart.configure_series_labels();
            labels.position(SeriesLabelPosition::UpperLeft).draw()?;
        }
    }
    Ok(page.present()?)
}
