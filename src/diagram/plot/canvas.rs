//! Shapes and text, through plotters' SVG backend.
//!
//! Its charts are not used: their ticks panic or loop on extreme ranges, and they round to pixels.

use plotters::prelude::{BLACK, Color, DrawingBackend, IntoFont, RGBColor, SVGBackend, WHITE};
use plotters::style::FontTransform;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Plotters takes whole coordinates, so they count tenths of a pixel.
const UNITS_PER_PIXEL: i32 = 10;

/// How a list of points is drawn.
#[derive(Clone, Copy)]
pub enum Ink {
    Fill(RGBColor),
    /// With its width.
    Line(RGBColor, u32),
}

/// How text is set about its position.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and read from below.
    Upwards,
}

/// A generous guess, since the viewer chooses the font.
pub fn text_width(text: &str, size: i32) -> i32 {
    (0.6 * text.chars().count() as f64 * f64::from(size)) as i32
}

/// Results of the backend are dropped: writing to a string cannot fail.
pub struct Canvas<'a>(SVGBackend<'a>);

impl Canvas<'_> {
    /// The document that `draw` makes on a white page.
    pub fn page(width: i32, height: i32, draw: impl FnOnce(&mut Canvas<'_>)) -> String {
        let mut svg = String::new();
        let mut canvas = Canvas(SVGBackend::with_string(&mut svg, (width as u32, height as u32)));
        canvas.rectangle(Ink::Fill(WHITE), (0, 0), (width, height));
        draw(&mut canvas);
        drop(canvas);
        // Plotters ties the displayed size to the coordinates.
        let size = |unit| format!(r#"width="{}" height="{}""#, width / unit, height / unit);
        svg.replacen(&size(1), &format!(r#"{} stroke-linejoin="round""#, size(UNITS_PER_PIXEL)), 1)
    }

    pub fn shape(&mut self, ink: Ink, points: impl IntoIterator<Item = (i32, i32)>) {
        let mut points: Vec<_> = points.into_iter().collect();
        points.dedup();
        _ = match ink {
            Ink::Fill(colour) => self.0.fill_polygon(points, &colour.filled()),
            Ink::Line(colour, width) => self.0.draw_path(points, &colour.stroke_width(width)),
        };
    }

    pub fn rectangle(&mut self, ink: Ink, (left, top): (i32, i32), (right, bottom): (i32, i32)) {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        // One side twice, so that the first corner is joined too.
        self.shape(ink, corners.into_iter().cycle().take(6));
    }

    pub fn text(&mut self, text: &str, size: i32, align: Align, at: (i32, i32)) {
        // Plotters escapes < > & " ', but passes on characters that XML forbids.
        let printable = |letter: char| match letter {
            _ if letter.is_whitespace() => ' ',
            '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER,
            _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
            _ => letter,
        };
        let (anchor, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upwards => (HPos::Center, FontTransform::Rotate270),
        };
        // The backend divides sizes by 1.24.
        let font = ("sans-serif", 1.24 * f64::from(size)).into_font().transform(turn);
        let style = font.color(&BLACK).pos(Pos::new(anchor, VPos::Center));
        _ = self.0.draw_text(&text.chars().map(printable).collect::<String>(), &style, at);
    }
}
