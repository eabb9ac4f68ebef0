//! Writes out what would otherwise only be heard, or seen as a colour, and points to it.

use egui::{Align2, Painter, Rect, Vec2, vec2};
use sim::{ApophisPhase, Keeper};
use view::{Happening, Performance, ToBevy};
use widgets::thumb::{SMALL, ink};

use super::{Scene, run};

/// In metres. What is farther is hardly heard, and stone that is nearer is seen.
const EARSHOT: f32 = 35.0;
const IN_SIGHT: f32 = 8.0;
/// In ticks.
const LASTING: u32 = 150;

pub struct Omen {
    pub words: &'static str,
    at: bevy::math::Vec3,
    /// How near it is to killing him, from 0 to 1.
    danger: f32,
}

/// The two most pressing.
pub fn of(performance: &Performance) -> Vec<Omen> {
    let world = performance.world();
    let far = |at: bevy::math::Vec3| at.distance(performance.boy_at());
    let mut omens: Vec<_> = (world.keepers())
        .filter_map(|(_, keeper)| {
            let (words, danger) = match keeper {
                Keeper::Medjed(medjed) if medjed.alarm > 0.0 => ("Medjed sees me", medjed.alarm),
                Keeper::Apophis(serpent) => match serpent.phase.is {
                    ApophisPhase::Striking { .. } => ("Apophis strikes", 1.0),
                    ApophisPhase::Emerging | ApophisPhase::Hunting => ("Apophis comes", 0.0),
                    _ => return None,
                },
                _ => return None,
            };
            let at = keeper.walker()?.at.to_bevy();
            Some(Omen { words, at, danger })
        })
        .collect();
    omens.sort_by(|a, b| b.danger.total_cmp(&a.danger));
    let fresh = performance
        .cues()
        .filter(|cue| cue.tick + LASTING > world.tick());
    for cue in fresh.filter(|cue| far(cue.at) < EARSHOT) {
        let words = match cue.what {
            Happening::Call => "The Ba calls",
            Happening::Groan => "A groan",
            Happening::Clack => "Jaws snap",
            Happening::Thud if far(cue.at) > IN_SIGHT => "Stone moves",
            _ => continue,
        };
        if omens.iter().all(|omen| omen.words != words) {
            omens.push(Omen {
                words,
                at: cue.at,
                danger: 0.0,
            });
        }
    }
    omens.truncate(2);
    omens
}

pub fn show(painter: &Painter, scene: Scene) {
    for (omen, row) in of(scene.performance).into_iter().zip(0_u8..) {
        let corner = scene.safe.min + vec2(0.0, 188.0 + 72.0 * f32::from(row));
        let paper = Rect::from_min_size(corner, vec2(run::WIDTH, 62.0));
        ink::paper(painter, paper);
        let (middle, way) = (
            paper.left_center() + vec2(34.0, 0.0),
            scene.orbit.way_to(omen.at) * 19.0,
        );
        for tail in [
            -way,
            way.rot90() * 0.6 + way * 0.2,
            way * 0.2 - way.rot90() * 0.6,
        ] {
            ink::line(painter, middle + tail, middle + way, (3.0, ink::RED));
        }
        let words = paper.shrink(6.0).with_min_x(paper.left() + 68.0);
        ink::write(
            painter,
            words,
            Align2::LEFT_CENTER,
            omen.words,
            SMALL,
            ink::PENCIL,
        );
        let gauge = Rect::from_min_size(
            paper.left_bottom() - Vec2::Y * 8.0,
            vec2(paper.width() * omen.danger, 8.0),
        );
        painter.rect_filled(gauge, 0.0, ink::RED);
    }
}
