//! Walking from a level into a tomb, and back out to the level as he left it.

use shapes::landmarks::Entrance;
use sim::World;

use super::Playing;

/// A level that waits for him while he is below.
#[derive(Clone)]
pub(crate) struct Outside {
    start: World,
    /// He stands in it with his back to the doorway.
    world: World,
}

impl Playing {
    /// The doorway in whose dark he stands.
    pub(super) fn entrance(&self) -> Option<&Entrance> {
        let foot = self.world().boy().at;
        self.entrances.iter().find(|entrance| entrance.holds(foot))
    }

    pub(crate) fn left_by(&self, entrance: &Entrance) -> Outside {
        let mut world = self.world().clone();
        world.put_him_at(entrance.outside());
        let start = self.start.clone();
        Outside { start, world }
    }

    pub(crate) fn back_outside(&self) -> Option<Self> {
        let Outside { start, world } = self.outside.clone()?;
        Some(Self {
            start,
            ..Self::of(world)
        })
    }

    /// The title of the level that waits for him.
    pub(crate) fn outside_title(&self) -> Option<&str> {
        Some(&self.outside.as_ref()?.start.level().header().title)
    }
}
