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

pub use floor_plan::{FloorPlan, Scene};
pub use playback::{Instant, Playback, Route};

use common::{id::Id, tomb::Outcome};

/// What a person asked of a tomb's widgets. The editor that shows them carries it out.
pub enum Action {
    /// A click on parts, or on nothing. Shift and Ctrl mean what they do everywhere.
    Pick(Vec<Id>),
    /// Select a part, and bring it into view.
    Reveal(Id),
    Edit(Outcome),
}
