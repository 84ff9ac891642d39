//! Phase diagrams and curves.
