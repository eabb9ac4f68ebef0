//! Hieroglyphs: the signs, the writing of a text in them, and its packing onto a panel.
//!
//! [`Writing::of`] reads a text, and [`Writing::fitted`] gives the [`Mark`]s to draw. The signs, words
//! and texts are in `assets/writing`, and `docs/hieroglyphs.md` says how to write.

mod codage;
mod drawing;
mod english;
mod field;
mod layout;
mod signs;
mod square;
mod writing;

pub use drawing::Drawing;
pub use field::Field;
pub use layout::{Figure, Flow, Mark, Page};
pub use signs::{Lexicon, NamedText, Pigment, Sign, Vignette};
pub use square::Square;
pub use writing::{Group, Surround, Writing};
