//! The times as dots on a logarithmic axis.

use crate::Row;

const LEFT_MARGIN_PX: f64 = 230.0;
const PX_PER_DECADE: f64 = 125.0;

pub fn draw(rows: &[Row]) -> String {
    let x = |milliseconds: f64| (LEFT_MARGIN_PX + PX_PER_DECADE * milliseconds.log10()).round();
    let text = |x: f64, y: f64, anchor: &str, text: &str| {
        format!(r#"<text x="{x}" y="{}" text-anchor="{anchor}">{text}</text>"#, y + 4.0)
    };
    let line = |x: [f64; 2], y: [f64; 2]| {
        format!(r##"<path d="M{} {}L{} {}" stroke="#c5cdd7"/>"##, x[0], y[0], x[1], y[1])
    };
    let marks: [&dyn Fn(f64, f64) -> String; 3] = [
        &|x, y| {
            format!(r##"<circle cx="{x}" cy="{y}" r="4" fill="#fff" stroke="#58636f" stroke-width="1.5"/>"##)
        },
        &|x, y| format!(r##"<circle cx="{x}" cy="{y}" r="6" fill="#1d5fb4"/>"##),
        &|x, y| format!(r##"<rect x="{}" y="{}" width="10" height="10" fill="#c22a1d"/>"##, x - 5.0, y - 5.0),
    ];
    let bottom = 50.0 + 24.0 * rows.len() as f64;
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{}" font-family="Helvetica, Arial, sans-serif" font-size="13">"#,
            bottom + 32.0
        ),
        r##"<rect width="100%" height="100%" fill="#fff"/>"##.into(),
    ];
    for (index, name) in ["reading the file", "pecking", "best usual solution"].into_iter().enumerate() {
        let x = LEFT_MARGIN_PX + 150.0 * index as f64;
        parts.extend([marks[index](x, 20.0), text(x + 12.0, 20.0, "start", name)]);
    }
    for (power, name) in (0..).zip(["1 ms", "10 ms", "100 ms", "1 s", "10 s"]) {
        let x = x(10_f64.powi(power));
        parts.extend([line([x, x], [42.0, bottom]), text(x, bottom + 14.0, "middle", name)]);
    }
    for (index, row) in rows.iter().enumerate() {
        let (y, xs) =
            (58.0 + 24.0 * index as f64, [row.read, row.pecking, row.usual].map(|cost| x(cost.milliseconds)));
        parts.extend([
            text(LEFT_MARGIN_PX - 30.0, y, "end", row.name),
            line([xs[0], xs[1].max(xs[2])], [y, y]),
        ]);
        parts.extend(marks.iter().zip(xs).map(|(mark, x)| mark(x, y)));
    }
    parts.join("\n") + "\n</svg>\n"
}
