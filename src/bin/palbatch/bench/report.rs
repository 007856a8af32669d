//! One HTML page that needs no other file.

use std::path::Path;

use palbatch::{Error, Result};
use plotters::prelude::*;

use super::results::{Results, Row};

type Drawn<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub fn write(results: &Results, path: &Path) -> Result<()> {
    let render = || -> Drawn<String> {
        let frame = chart(results, "frame ms", |row| row.timing.frame_ms)?;
        let cpu = chart(results, "cpu ms", |row| row.timing.cpu_ms)?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let hardware = format!("{}; {cores} CPU cores; {}", results.renderer, std::env::consts::OS);
        let [title, hardware, method, table] =
            [&results.title, &hardware, results.method, &results.table()].map(escape);
        Ok(format!(
            "<!doctype html><meta charset=utf-8><title>{title}</title>\
             <body style='font-family:sans-serif;max-width:900px;margin:2em auto'>\
             <h1>palbatch: {title}</h1><p>{hardware}</p><p>{method}</p>{frame}{cpu}<pre>{table}</pre>"
        ))
    };
    let page = render().map_err(|cause| Error::Invalid(cause.to_string()).in_file(path))?;
    palbatch::write_file(path, page.as_bytes())
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// A line for each method, or a bar where there is just one count.
fn chart(results: &Results, quantity: &str, value: fn(&Row) -> f64) -> Drawn<String> {
    let rows = &results.rows;
    let mut methods: Vec<&str> = Vec::new();
    for row in rows {
        methods.extend((!methods.contains(&row.method.as_str())).then_some(row.method.as_str()));
    }
    let bars = methods.len() == rows.len();
    let right = if bars {
        rows.len() as f64
    } else {
        rows.iter().map(|row| row.count).max().unwrap_or(1).into()
    };
    let (least, most) = rows
        .iter()
        .map(value)
        .fold((f64::MAX, 1e-6), |(least, most), ms| (ms.min(least), ms.max(most)));
    // One slow method would flatten all the other lines.
    let logarithmic = !bars && least > 0.0 && most > 30.0 * least;
    let value = |row: &Row| if logarithmic { value(row).log10() } else { value(row) };
    let heights =
        if logarithmic { least.log10() - 0.1..most.log10() + 0.1 } else { 0.0..most * 1.1 };
    let label =
        |&height: &f64| format!("{:.3}", if logarithmic { 10f64.powf(height) } else { height });
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (900, 420)).into_drawing_area();
    let mut builder = ChartBuilder::on(&area);
    builder.margin(10).x_label_area_size(40).y_label_area_size(90);
    // The room on the right is the legend's.
    let mut chart = builder.build_cartesian_2d(0.0..right * 1.25, heights)?;
    let mut mesh = chart.configure_mesh();
    mesh.y_desc(quantity)
        .y_label_formatter(&label)
        .x_desc(results.counted)
        .max_light_lines(0)
        .label_style(("sans-serif", 16));
    if bars {
        mesh.disable_x_axis().disable_x_mesh().draw()?
    } else {
        mesh.x_label_formatter(&|x| format!("{x:.0}")).draw()?
    }
    for (i, method) in methods.into_iter().enumerate() {
        let (color, own) =
            (Palette99::pick(i).to_rgba(), rows.iter().filter(|row| row.method == method));
        let series = match bars {
            true => chart.draw_series(own.map(|row| {
                Rectangle::new(
                    [(i as f64 + 0.1, 0.0), (i as f64 + 0.9, value(row))],
                    color.filled(),
                )
            }))?,
            false => chart.draw_series(LineSeries::new(
                own.map(|row| (row.count.into(), value(row))),
                color.stroke_width(2),
            ))?,
        };
        series
            .label(method)
            .legend(move |(x, y)| Rectangle::new([(x, y - 5), (x + 14, y + 5)], color.filled()));
    }
    chart
        .configure_series_labels()
        .label_font(("sans-serif", 15))
        .background_style(WHITE)
        .position(SeriesLabelPosition::UpperRight)
        .draw()?;
    area.present()?;
    drop((chart, area));
    Ok(svg)
}
