//! Play by touch. Each finger is given a job where it comes down, and keeps it until it is lifted.
//!
//! egui follows only the first finger, so nothing that is touched during play goes through it.

use egui::{Pos2, Rect, Vec2, emath::TSTransform};
use notebook::bindings::Action;

/// In units: how far the stick goes, and how far a finger may wander and still have tapped.
pub const THROW: f32 = 80.0;
const WANDER: f32 = 24.0;
const DEAD_ZONE: f32 = 0.12;
/// In seconds: the longest tap, and the longest wait for a second.
const TAP_TIME: f32 = 0.35;

/// What a part of the picture does when it is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Do(Action),
    More,
    Notebook,
    Editor,
    Stick,
    Look,
}

/// As the HUD last drew it.
#[derive(Clone, Default)]
pub struct Layout {
    pub units_from_window: TSTransform,
    /// The later lie over the earlier.
    pub spots: Vec<(Rect, Spot)>,
}

struct Finger {
    id: u64,
    spot: Spot,
    /// Where it came down, or the middle of the stick.
    from: Pos2,
    at: Pos2,
    /// Since it came down, until it has wandered too far to be a tap.
    seconds: Option<f32>,
}

#[derive(Default)]
pub struct Thumbs {
    pub layout: Layout,
    fingers: Vec<Finger>,
    since_tap: Option<f32>,
    /// These three are of one frame.
    pub touched: Vec<Spot>,
    pub dragged: Vec2,
    pub is_double_tapped: bool,
}

impl Thumbs {
    pub fn begin_frame(&mut self, seconds: f32) {
        let clocks = self.fingers.iter_mut().map(|finger| &mut finger.seconds);
        // A slow frame counts for little, since what happened in it has no times.
        for clock in clocks.chain([&mut self.since_tap]) {
            *clock = clock
                .map(|clock| clock + seconds.min(0.1))
                .filter(|clock| *clock < TAP_TIME);
        }
        self.touched.clear();
        (self.dragged, self.is_double_tapped) = (Vec2::ZERO, false);
    }

    pub fn down(&mut self, id: u64, in_window: Pos2) {
        self.fingers.retain(|finger| finger.id != id);
        let at = self.layout.units_from_window * in_window;
        let under = self
            .layout
            .spots
            .iter()
            .rfind(|(rect, _)| rect.contains(at));
        let Some(&(_, spot)) =
            under.filter(|(_, spot)| *spot != Spot::Stick || self.stick().is_none())
        else {
            return;
        };
        self.touched.push(spot);
        self.fingers.push(Finger {
            id,
            spot,
            from: at,
            at,
            seconds: Some(0.0),
        });
    }

    pub fn moved(&mut self, id: u64, in_window: Pos2) {
        let to = self.layout.units_from_window * in_window;
        for finger in self.fingers.iter_mut().filter(|finger| finger.id == id) {
            let away = to - finger.from;
            match finger.spot {
                Spot::Look => self.dragged += to - finger.at,
                // The stick is drawn after a thumb that overshoots, so turning back is quick.
                Spot::Stick => {
                    finger.from += away.normalized() * (away.length() - 1.25 * THROW).max(0.0)
                }
                _ => {}
            }
            finger.seconds.take_if(|_| away.length() > WANDER);
            finger.at = to;
        }
    }

    pub fn up(&mut self, id: u64) {
        for finger in self.fingers.extract_if(.., |finger| finger.id == id) {
            if finger.spot == Spot::Look && finger.seconds.is_some() {
                self.is_double_tapped |= self.since_tap.replace(0.0).is_some();
            }
        }
    }

    /// Fingers that are still down do nothing more.
    pub fn let_go(&mut self) {
        self.fingers.clear();
    }

    pub fn holds(&self, spot: Spot) -> bool {
        self.fingers.iter().any(|finger| finger.spot == spot)
    }

    /// Its middle, and its push, of at most 1.
    pub fn stick(&self) -> Option<(Pos2, Vec2)> {
        let finger = self
            .fingers
            .iter()
            .find(|finger| finger.spot == Spot::Stick)?;
        let push = (finger.at - finger.from) / THROW;
        let push = if push.length() < DEAD_ZONE {
            Vec2::ZERO
        } else {
            push / push.length().max(1.0)
        };
        Some((finger.from, push))
    }
}
