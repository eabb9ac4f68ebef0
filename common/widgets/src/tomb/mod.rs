//! What every tomb editor shows: the floor plan, and the report beside it.

mod drawing;
mod floor_plan;
mod gestures;
mod legend;
mod marks;
pub mod menus;
mod pen;
mod playback;
pub mod report;
mod sheet;
mod symbols;
mod ties;
mod view;

pub use floor_plan::{FloorPlan, Scene};
pub use playback::{Instant, Playback, Route};

use common::{id::Id, tomb::Outcome};

/// What the plan is worked with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    #[default]
    Mouse,
    /// Buttons and words are large, and a part is dragged only once it is selected. The editor
    /// gives the title, the menus and the first rooms.
    Thumb,
}

impl Hand {
    /// In points.
    fn least_text(self) -> f32 {
        match self {
            Self::Mouse => 6.5,
            Self::Thumb => 26.0,
        }
    }

    /// Words that would be this share of the least size are written at that size.
    fn least_share(self) -> f32 {
        match self {
            Self::Mouse => 1.0,
            Self::Thumb => 0.6,
        }
    }
}

/// What a person asked of a tomb's widgets. The editor that shows them carries it out.
pub enum Action {
    /// A click on parts, or on nothing. Shift and Ctrl mean what they do everywhere.
    Pick(Vec<Id>),
    /// Select a part, and bring it into view.
    Reveal(Id),
    Edit(Outcome),
}
