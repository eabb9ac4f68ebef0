//! The icon font, and the icons of things that `common` knows only by name.

use common::{
    id::Id,
    level::Kind,
    problem::Severity,
    tomb::{Lock, Object, Passage, Role, Room, Site, Tomb, Trigger, report::Trouble, rules::Step},
};
use egui::Color32;
pub use egui_phosphor::regular::*;

use crate::theme;

pub fn of_kind(kind: &Kind) -> &'static str {
    static BY_NAME: std::sync::LazyLock<std::collections::HashMap<&str, &str>> =
        std::sync::LazyLock::new(|| ICONS.iter().copied().collect());
    BY_NAME.get(kind.about().icon).unwrap_or(&QUESTION)
}

pub fn of_severity(severity: Severity) -> (&'static str, Color32) {
    match severity {
        Severity::Error => (X_CIRCLE, theme::ERROR),
        Severity::Warning => (WARNING, theme::WARNING),
    }
}

/// The icon of any part of a tomb.
pub fn of_part(tomb: &Tomb, id: Id) -> &'static str {
    (tomb.rooms.get(&id).map(of_room))
        .or_else(|| Some(of_passage(tomb.ways.get(&id)?.kind)))
        .or_else(|| Some(of_object(tomb.things.get(&id)?.kind)))
        .or_else(|| Some(of_trigger(tomb.switches.get(&id)?.kind)))
        .unwrap_or(QUESTION)
}

fn of_room(room: &Room) -> &'static str {
    match (room.site, room.inside.role) {
        (Site::Over(_) | Site::Under(_), _) => RECTANGLE_DASHED,
        (_, Role::Entrance) => SUN,
        (_, Role::Burial) => BIRD,
        _ => SQUARE,
    }
}

pub fn of_passage(kind: Passage) -> &'static str {
    match kind {
        Passage::Doorway => DOOR_OPEN,
        Passage::Stairs => STAIRS,
        Passage::Crawl => ARROWS_IN_LINE_VERTICAL,
        Passage::Water => WAVES,
        Passage::Ladder => LADDER_SIMPLE,
        Passage::Rope => LASSO,
        Passage::Pit => BEZIER_CURVE,
        Passage::Sand => HOURGLASS_MEDIUM,
        Passage::Drop => ARROW_BEND_RIGHT_DOWN,
    }
}

pub fn of_object(kind: Object) -> &'static str {
    match kind {
        Object::Torch => FLAME,
        Object::Hook => ANCHOR_SIMPLE,
        Object::Jar => JAR,
        Object::Block => CUBE,
    }
}

pub fn of_trigger(kind: Trigger) -> &'static str {
    match kind {
        Trigger::Seal => SEAL,
        Trigger::Weight => CUBE_FOCUS,
        Trigger::Plate => CORNERS_OUT,
        Trigger::Brazier => CAMPFIRE,
        Trigger::Offering => BOWL_STEAM,
        Trigger::SphinxJar | Trigger::SphinxTorch | Trigger::SphinxHook => CAT,
        Trigger::Guardian => SWORD,
        Trigger::Leaf => SCROLL,
    }
}

pub fn of_lock(lock: Lock) -> &'static str {
    match lock {
        Lock::Block | Lock::TwoPlates => of_trigger(Trigger::Weight),
        Lock::BlockBefore => of_trigger(Trigger::Plate),
        Lock::Offering => of_trigger(Trigger::Offering),
        Lock::Brazier => of_trigger(Trigger::Brazier),
        Lock::Seal | Lock::SealInLoft | Lock::SealInCrypt => of_trigger(Trigger::Seal),
        Lock::OverTheWall => of_passage(Passage::Drop),
        Lock::HookPit => of_passage(Passage::Pit),
        Lock::Sand => of_passage(Passage::Sand),
        Lock::Guardian | Lock::GuardianLoft | Lock::GuardianCrypt => of_trigger(Trigger::Guardian),
        Lock::SphinxJar | Lock::SphinxTorch | Lock::SphinxHook => of_trigger(Trigger::SphinxJar),
        Lock::MedjedBlock | Lock::MedjedSeal | Lock::MedjedLoft | Lock::MedjedCrypt => EYE,
    }
}

/// `None` is the start of a walkthrough.
pub fn of_step(step: Option<Step>) -> &'static str {
    match step {
        None => FLAG,
        Some(Step::Go { .. }) => FOOTPRINTS,
        Some(Step::Push { .. }) => CUBE,
        Some(Step::Take { .. }) => HAND_GRABBING,
        Some(Step::Put) => HAND_PALM,
        Some(Step::Do { .. }) => LOCK_SIMPLE_OPEN,
        Some(Step::Guess { .. }) => DICE_THREE,
    }
}

/// The icon, name and tint of a troubled room on the floor plan.
pub fn of_trouble(trouble: Trouble) -> (&'static str, &'static str, Color32) {
    match trouble {
        Trouble::Unreached => (PROHIBIT, "Out of reach", theme::paper::INK_WEAK),
        Trouble::Fault => (WALL, "Cannot be built", theme::paper::TROUBLE),
        Trouble::Cause => (WARNING, "Part of the cause", theme::paper::DOUBT),
        Trouble::Trap => (X, "Stuck here", theme::paper::TROUBLE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_names_an_icon_in_the_font() {
        for kind in Kind::all() {
            assert_ne!(of_kind(&kind), QUESTION, "{}", kind.about().key);
        }
    }
}
