//! Draws a level, or a world being played, with Bevy.
//!
//! Add [`ViewPlugin`], spawn a [`camera`], and give a level to [`Stage::show`]. To draw play, put
//! its level on with [`Stage::begin_play`] and hand a [`Performance`] to [`Puppets::pose`] each
//! frame, in [`ViewSystems::Pose`]. Nothing flows from here back into a world.

mod convert;
mod cords;
mod cues;
mod draws;
mod drift;
mod effects;
mod figure;
mod ground;
mod headless;
mod keepers;
mod look;
mod outline;
mod performance;
mod props;
mod reload;
pub mod rig;
mod shelter;
mod skyline;
pub mod sound;
mod stage;
mod sway;
mod tracks;
mod vault;
mod writing;

use bevy::{camera::visibility::VisibilitySystems, prelude::*};

pub use convert::{ToBevy, ToShapes};
pub use cues::{Cue, Happening};
pub use draws::Draws;
pub use figure::{Cast, Costume, Dress, Pose};
pub use headless::headless_app;
pub use keepers::{Actor, Silhouettes};
pub use look::{Eye, Shading, Style, camera};
pub use performance::{Performance, Puppets};
pub use shapes::FIELD_OF_VIEW;
pub use stage::Stage;
pub use tracks::{Mark, MarkForm};

pub struct ViewPlugin;

/// In `PostUpdate`, in this order, so that whatever a frame changed is drawn in that frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewSystems {
    /// Chooses what is on the stage.
    Choose,
    /// Brings entities into line with the stage.
    Build,
    /// Moves figures, props and the camera.
    Pose,
    /// Fits the sand and the shadows to where the camera now is.
    Surround,
}

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        use ViewSystems::*;
        app.configure_sets(
            PostUpdate,
            (Choose, Build, Pose, Surround)
                .chain()
                .before(TransformSystems::Propagate)
                .before(bevy::asset::AssetEventSystems)
                .before(VisibilitySystems::CalculateBounds),
        )
        .init_resource::<Stage>()
        .init_resource::<sound::Heard>()
        .init_resource::<sound::Loudness>()
        .add_plugins((
            look::plugin,
            reload::plugin,
            (ground::plugin, tracks::plugin),
            (props::plugin, sway::plugin),
            vault::plugin,
            writing::plugin,
            cords::plugin,
            drift::plugin,
            skyline::plugin,
            outline::plugin,
            figure::plugin,
            keepers::plugin,
            effects::plugin,
        ));
    }
}
