//! What is heard of the keepers, and of cobwebs.

use common::{keepers::APOPHIS_WARNING, level::Item, number::ticks};
use glam::Vec3;
use sim::{
    Activity, ApophisPhase, BaPhase, Blow, Guardian, GuardianPhase, Hunter, HunterPhase, Keeper,
    MedjedPhase, Mishap, Sphinx, SphinxPhase, World,
};

use super::{Change, Happening};

impl Change<'_> {
    pub(super) fn of_keepers(&mut self) {
        let (before, now) = (self.before, self.now);
        if before.tick() == now.tick() {
            return;
        }
        for (item, keeper) in now.keepers() {
            if let Some((what, strength)) = voice(now, item, keeper) {
                self.tell(what, place(now, item, keeper), strength);
            }
        }
        let boy = now.boy();
        if !before.boy().is_down()
            && matches!(
                boy.activity,
                Activity::Down {
                    mishap: Mishap::Caught,
                    ..
                }
            )
        {
            self.tell(Happening::Blow, boy.hand(), 1.0);
        }
        for ((id, was), (_, web)) in before
            .webs()
            .zip(now.webs())
            .filter(|(was, web)| was != web)
        {
            let what = if was.lit == web.lit {
                Happening::Tearing
            } else {
                Happening::Kindling
            };
            let at = now
                .level()
                .item(id)
                .map(|item| now.terrain().place(item).at);
            self.tell(what, at.unwrap_or(boy.at), 0.6);
        }
    }
}

pub(super) fn ongoing<'a>(
    before: &'a World,
    now: &'a World,
) -> impl Iterator<Item = (Happening, Vec3, f32)> {
    (before.keepers().zip(now.keepers())).filter_map(|((_, was), (item, keeper))| {
        let (what, strength) = match (was, keeper) {
            (_, Keeper::Medjed(medjed)) => (Happening::Humming, medjed.alarm * 2.0),
            (_, Keeper::Apophis(apophis)) => {
                (Happening::Slithering, apophis.head.velocity.length() / 4.0)
            }
            (Keeper::Sphinx(was), Keeper::Sphinx(sphinx)) if was.cleared != sphinx.cleared => {
                (Happening::Pouring, 1.0)
            }
            _ => return None,
        };
        Some((what, place(now, item, keeper), strength))
    })
}

fn place(world: &World, item: &Item, keeper: &Keeper) -> Vec3 {
    (keeper.walker()).map_or_else(|| world.terrain().place(item).at, |walker| walker.at)
}

/// What it utters in this tick, and how loudly.
fn voice(world: &World, item: &Item, keeper: &Keeper) -> Option<(Happening, f32)> {
    use Happening::*;
    Some(match keeper {
        Keeper::Hunter(hunter) => return hunter_voice(world, item, hunter),
        Keeper::Guardian(guardian) => match (guardian.phase.is, guardian.phase.ticks) {
            (GuardianPhase::Asking, 0) | (GuardianPhase::Striking, 1) => (Growl, 0.7),
            (GuardianPhase::Striking, done) if done == ticks(Guardian::STRIKE_LANDS - 0.15) => {
                (Slash, 1.0)
            }
            _ => return None,
        },
        Keeper::Sphinx(sphinx) => match (sphinx.phase.is, sphinx.phase.ticks) {
            (SphinxPhase::Asking, 0) => (Growl, 0.5),
            (SphinxPhase::Refusing { .. } | SphinxPhase::Smiting, 0) => (Growl, 1.0),
            (SphinxPhase::Refusing { .. }, done) if done == ticks(Sphinx::SWEEP[0]) => {
                (Whoosh, 1.0)
            }
            (SphinxPhase::Smiting, done) if done == ticks(Sphinx::SMITE[0]) => (Thud, 1.0),
            _ => return None,
        },
        Keeper::Medjed(medjed) => match (medjed.phase.is, medjed.phase.ticks % 25) {
            (MedjedPhase::Smiting, 0) if medjed.phase.ticks == 0 => (Flash, 1.0),
            (MedjedPhase::Following | MedjedPhase::Returning, 12) => (Rustle, 0.7),
            _ => return None,
        },
        Keeper::Apophis(apophis) => match (apophis.phase.is, apophis.phase.ticks) {
            (ApophisPhase::Emerging | ApophisPhase::Striking { .. } | ApophisPhase::Waiting, 0) => {
                (Hiss, 1.0)
            }
            (ApophisPhase::Striking { .. }, done) if done == ticks(APOPHIS_WARNING) => (Clack, 1.0),
            (ApophisPhase::HeldOff, done) if done % 130 == 10 => (Hiss, 0.7),
            (ApophisPhase::Hunting, done) if done % 300 == 20 => (Hiss, 0.5),
            (ApophisPhase::Battering, done) if done % 70 == 30 => (Thud, 0.9),
            _ => return None,
        },
        Keeper::Ba(ba) => match (ba.phase.is, ba.phase.ticks) {
            (BaPhase::Calling, 0) => (Call, 1.0),
            (BaPhase::Flying, done) if done % 14 == 0 => (Flap, 0.7),
            (BaPhase::Spirited | BaPhase::Gone, 0) => (Chime, 0.4),
            _ => return None,
        },
    })
}

fn hunter_voice(world: &World, item: &Item, hunter: &Hunter) -> Option<(Happening, f32)> {
    let hunt = item.kind.hunt()?;
    let is_jackal = hunt.hop > 0.0;
    let cry = if is_jackal {
        Happening::Clack
    } else {
        Happening::Groan
    };
    let step = ticks((0.6 / hunt.speed).clamp(0.18, 0.6));
    Some(match (hunter.phase.is, hunter.phase.ticks) {
        (HunterPhase::Waking, 0) => (cry, 1.0),
        (HunterPhase::Striking(blow), 0) => (cry, if blow == Blow::Spring { 1.0 } else { 0.7 }),
        (HunterPhase::Striking(blow), done) if done == ticks(blow.timing().warning) => {
            (Happening::Whoosh, 1.0)
        }
        (HunterPhase::Staggered, 1) => (Happening::Blow, 0.7),
        (HunterPhase::Hunting | HunterPhase::Baffled, done) if done % 260 == 130 => (cry, 0.5),
        (_, done) if done % step == 0 && hunter.walker.speed() > 0.2 => (
            Happening::Footfall(world.material(hunter.walker.at)),
            hunt.build.radius * 1.6,
        ),
        _ => return None,
    })
}
