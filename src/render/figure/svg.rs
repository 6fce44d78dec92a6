//! What figures are drawn with: paths, circles and text.

use askama::Template;

use crate::words::wrap_at;

pub const INK: &str = "#1c2430";
pub const FAINT: &str = "#66717f";
pub const RULE: &str = "#b7c0cb";
pub const PAPER: &str = "#ffffff";
pub const WIN: &str = "#1d5fb4";
pub const ALARM: &str = "#c22a1d";
/// In pixels, like every length here. No figure is larger, and no text is smaller than `SMALL`.
pub const SLIDE: Point = (1280.0, 720.0);
pub const MARGIN: f64 = 24.0;
/// Between the parts that stand side by side.
pub const GAP: f64 = 44.0;
/// Generous widths of a capital, of a space or a stop, and of any other character, as shares of the font's size.
const CAPITAL_WIDTH: f64 = 0.78;
const SPACE_WIDTH: f64 = 0.34;
const CHARACTER_WIDTH: f64 = 0.58;
/// The lines under the title are no longer.
const LINE_CHARACTERS: usize = 104;
pub const LINE_HEIGHT: f64 = 22.0;

pub type Point = (f64, f64);

/// Grows to hold whatever is drawn on it.
#[derive(Default, Template)]
#[template(path = "figure/figure.svg")]
pub struct Svg {
    title: String,
    width: f64,
    pub height: f64,
    marks: Vec<Mark>,
}

enum Mark {
    Path { outline: String, fill: &'static str, pen: Pen },
    Circle { at: Point, radius: f64, fill: &'static str, pen: Pen },
    Text { at: Point, text: String, font: Font },
}

/// A colour and a width.
#[derive(Clone, Copy)]
pub struct Pen(pub &'static str, pub f64);

pub const NO_PEN: Pen = Pen("none", 0.0);

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub colour: &'static str,
    pub bold: bool,
    pub anchor: &'static str,
}

pub const BODY: Font = Font { size: 16.0, colour: INK, bold: false, anchor: "start" };
pub const LABEL: Font = Font { anchor: "middle", ..BODY };
pub const SMALL: Font = Font { size: 13.0, colour: FAINT, ..LABEL };

impl Font {
    pub fn width(self, text: &str) -> f64 {
        let shares = text.chars().map(|c| match c {
            'A'..='Z' | '→' => CAPITAL_WIDTH,
            ' ' | ',' | '.' | ':' => SPACE_WIDTH,
            _ => CHARACTER_WIDTH,
        });
        shares.sum::<f64>() * self.size * if self.bold { 1.1 } else { 1.0 }
    }
}

fn round(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

impl Svg {
    /// Starts with a title and some lines under it, and returns where the drawing may begin.
    pub fn titled(title: &str, lines: &[String]) -> (Self, f64) {
        let mut svg = Self { title: title.into(), ..Self::default() };
        svg.text((MARGIN, MARGIN + 6.0), title, Font { size: 22.0, bold: true, ..BODY });
        let mut y = MARGIN + 36.0;
        for line in wrap_at(&lines.join("\n"), "", LINE_CHARACTERS).lines() {
            svg.text((MARGIN, y), line, Font { colour: FAINT, ..BODY });
            y += LINE_HEIGHT;
        }
        (svg, y)
    }

    fn hold(&mut self, (x, y): Point) -> Point {
        (self.width, self.height) =
            (self.width.max((x + MARGIN).ceil()), self.height.max((y + MARGIN).ceil()));
        (round(x), round(y))
    }

    /// One path of several lines, each through its points. They are closed if there is a fill.
    pub fn lines<L: AsRef<[Point]>>(
        &mut self,
        lines: impl IntoIterator<Item = L>,
        fill: &'static str,
        pen: Pen,
    ) {
        let mut outline = String::new();
        for line in lines {
            for (index, &point) in line.as_ref().iter().enumerate() {
                let (x, y) = self.hold(point);
                outline += &format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' });
            }
            outline += if fill == "none" { "" } else { "Z" };
        }
        self.marks.extend((!outline.is_empty()).then_some(Mark::Path { outline, fill, pen }));
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.lines([points], "none", pen);
    }

    pub fn arrow(&mut self, points: &[Point], pen: Pen) {
        let [.., from, tip] = *points else { return };
        let length = ((tip.0 - from.0).powi(2) + (tip.1 - from.1).powi(2)).sqrt();
        let (dx, dy) = ((tip.0 - from.0) / length, (tip.1 - from.1) / length);
        let back =
            |along: f64, aside: f64| (tip.0 - along * dx - aside * dy, tip.1 - along * dy + aside * dx);
        self.line(&[&points[..points.len() - 1], &[back(6.0, 0.0)]].concat(), pen);
        self.lines([[tip, back(9.0, 4.5), back(9.0, -4.5)]], pen.0, NO_PEN);
    }

    pub fn circle(&mut self, at: Point, radius: f64, fill: &'static str, pen: Pen) {
        self.hold((at.0 + radius, at.1 + radius));
        self.marks.push(Mark::Circle { at: (round(at.0), round(at.1)), radius: round(radius), fill, pen });
    }

    /// `at` is level with the middle of the digits.
    pub fn text(&mut self, at: Point, text: impl ToString, font: Font) {
        let text = text.to_string();
        let share_to_the_right = match font.anchor {
            "start" => 1.0,
            "middle" => 0.5,
            _ => 0.0,
        };
        self.hold((at.0 + share_to_the_right * font.width(&text), at.1 + font.size / 2.0));
        let font = Font { size: round(font.size), ..font };
        self.marks.push(Mark::Text { at: (round(at.0), round(at.1 + 0.35 * font.size)), text, font });
    }
}

pub fn corners((left, top): Point, (right, bottom): Point) -> [Point; 4] {
    [(left, top), (right, top), (right, bottom), (left, bottom)]
}
