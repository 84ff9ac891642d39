//! The page that all pictures share: title, frame, axes, legend and notes.

use plotters::style::BLACK;

use super::canvas::{Align, Canvas, Ink, text_width};
use super::ruler::Ruler;

// In tenths of a pixel.
const WIDTH: i32 = 6400;
const FRAME_HEIGHT: i32 = 3600;
const MARGIN: i32 = 120;
const LINE: i32 = 200;
const TICK: i32 = 50;
const SWATCH: i32 = 240;
const TITLE_SIZE: i32 = 150;
const LABEL_SIZE: i32 = 140;
const TEXT_SIZE: i32 = 120;
const NOTE_SIZE: i32 = 105;

/// For the frame, ticks and boundaries.
pub const THIN: Ink = Ink::Line(BLACK, 8);

/// Points in the unit square, with y upwards.
pub struct Shape {
    pub ink: Ink,
    pub points: Vec<[f64; 2]>,
}

impl Shape {
    /// At most this many bytes of SVG: a tag, and two numbers below 10,000 for each point.
    pub fn bytes(&self) -> usize {
        85 + 10 * self.points.len()
    }
}

/// What each ink means.
pub type Legend = Vec<(Ink, String)>;

/// A picture, before it is laid out.
pub struct Figure<'a> {
    pub title: Option<&'a str>,
    pub x: Ruler,
    pub y: Ruler,
    /// From back to front.
    pub shapes: Vec<Shape>,
    /// Named vertical lines.
    pub marks: Vec<(f64, &'a str, Align)>,
    pub legend: Legend,
    pub notes: Vec<String>,
}

/// The edges of the plotting area.
#[derive(Clone, Copy)]
struct Frame {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
}

impl Frame {
    fn place(self, [x, y]: [f64; 2]) -> (i32, i32) {
        let along =
            |from: i32, to: i32, share: f64| from + (f64::from(to - from) * share).round() as i32;
        (along(self.left, self.right, x), along(self.bottom, self.top, y))
    }
}

impl Figure<'_> {
    pub fn to_svg(&self) -> String {
        let frame = self.frame();
        let legend_top = frame.bottom + 3 * LINE + MARGIN / 2;
        let keys = self.key_positions(legend_top);
        let notes_top = keys.last().map_or(legend_top, |key| key.1) + LINE + MARGIN / 2;
        Canvas::page(WIDTH, notes_top + LINE * self.notes.len() as i32, |canvas| {
            if let Some(title) = self.title {
                let size = fitted(title, TITLE_SIZE, WIDTH);
                canvas.text(title, size, Align::Centre, (WIDTH / 2, MARGIN + LINE / 2));
            }
            for shape in &self.shapes {
                canvas.shape(shape.ink, shape.points.iter().map(|&point| frame.place(point)));
            }
            for &(share, name, align) in &self.marks {
                let (x, y) = frame.place([share, 1.0]);
                canvas.shape(Ink::Line(BLACK, 12), [(x, frame.bottom), (x, y - LINE)]);
                let aside = if matches!(align, Align::Left) { TICK } else { -TICK };
                canvas.text(name, LABEL_SIZE, align, (x + aside, y - LINE / 2 - TICK / 2));
            }
            self.draw_axes(canvas, frame);
            for ((ink, name), &at) in self.legend.iter().zip(&keys) {
                draw_key(canvas, *ink, name, at);
            }
            for (note, line) in self.notes.iter().zip(0..) {
                canvas.text(note, NOTE_SIZE, Align::Left, (MARGIN, notes_top + line * LINE));
            }
        })
    }

    fn frame(&self) -> Frame {
        let widest = |ruler: &Ruler| {
            ruler.ticks.iter().map(|(_, text)| text_width(text, TEXT_SIZE)).max().unwrap_or(0)
        };
        let overhang = MARGIN + widest(&self.x) / 2;
        let lines = 2 * i32::from(self.title.is_some()) + i32::from(!self.marks.is_empty());
        let top = MARGIN + lines * LINE;
        Frame {
            left: overhang.max(2 * MARGIN + LINE + widest(&self.y) + TICK),
            right: WIDTH - overhang,
            top,
            bottom: top + FRAME_HEIGHT,
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas<'_>, frame: Frame) {
        let Frame { left, right, top, bottom } = frame;
        canvas.rectangle(THIN, (left, top), (right, bottom));
        for (ruler, is_upright) in [(&self.x, false), (&self.y, true)] {
            // Long labels on the horizontal axis take turns, so that they do not run together.
            let mut free_from = 0;
            for (share, text) in &ruler.ticks {
                let (x, y) = frame.place([*share; 2]);
                let outside = |by: i32| if is_upright { (left - by, y) } else { (x, bottom + by) };
                let length = if text.is_empty() { TICK / 2 } else { TICK };
                canvas.shape(THIN, [outside(0), outside(length)]);
                let half = text_width(text, TEXT_SIZE) / 2;
                if !text.is_empty() && (is_upright || x - half >= free_from) {
                    free_from = x + half + MARGIN;
                    let (align, gap) = if is_upright {
                        (Align::Right, 2 * TICK)
                    } else {
                        (Align::Centre, 3 * TICK)
                    };
                    canvas.text(text, TEXT_SIZE, align, outside(gap));
                }
            }
        }
        let (x, y) = frame.place([0.5; 2]);
        let size = fitted(&self.x.label, LABEL_SIZE, right - left);
        canvas.text(&self.x.label, size, Align::Centre, (x, bottom + 2 * LINE - TICK));
        let size = fitted(&self.y.label, LABEL_SIZE, FRAME_HEIGHT);
        canvas.text(&self.y.label, size, Align::Upwards, (MARGIN + LINE / 2, y));
    }

    /// The keys follow each other like words, and those for lines start a new row.
    fn key_positions(&self, top: i32) -> Vec<(i32, i32)> {
        let (mut x, mut y, mut after_fill) = (MARGIN, top, false);
        let place = |(ink, name): &(Ink, String)| {
            let width = SWATCH + TICK + text_width(name, TEXT_SIZE);
            let is_fill = matches!(ink, Ink::Fill(_));
            if x + width > WIDTH || (after_fill && !is_fill) {
                (x, y) = (MARGIN, y + LINE);
            }
            let at = (x, y);
            (x, after_fill) = (x + width + MARGIN, is_fill);
            at
        };
        self.legend.iter().map(place).collect()
    }
}

fn draw_key(canvas: &mut Canvas<'_>, ink: Ink, name: &str, (x, y): (i32, i32)) {
    if matches!(ink, Ink::Fill(_)) {
        for ink in [ink, THIN] {
            canvas.rectangle(ink, (x, y - TEXT_SIZE / 2), (x + SWATCH, y + TEXT_SIZE / 2));
        }
    } else {
        canvas.shape(ink, [(x, y), (x + SWATCH, y)]);
    }
    canvas.text(name, TEXT_SIZE, Align::Left, (x + SWATCH + TICK, y));
}

/// `size`, or as little as half of it if `text` needs that to fit in `room`.
fn fitted(text: &str, size: i32, room: i32) -> i32 {
    (size * room / text_width(text, size).max(1)).clamp(size / 2, size)
}
