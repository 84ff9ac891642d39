//! SVG text for the diagrams.

mod canvas;
mod curves;
mod figure;
mod phase;
mod ruler;

use plotters::style::RGBColor;

// Fills differ in lightness and along blue–yellow, which red–green colour blindness keeps.
const BLUE: RGBColor = RGBColor(0x5B, 0x9B, 0xD0);
const YELLOW: RGBColor = RGBColor(0xFB, 0xF2, 0xB8);
const ORANGE: RGBColor = RGBColor(0xF2, 0x9E, 0x74);
const GREY: RGBColor = RGBColor(0xD4, 0xD4, 0xD4);
const INDIGO: RGBColor = RGBColor(0x33, 0x22, 0x88);
