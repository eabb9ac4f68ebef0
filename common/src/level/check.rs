//! What is wrong with a level that opens. One small function for each rule.

use std::{convert::identity, sync::Arc};

use rustc_hash::FxHashSet;

use super::{Item, Kind, Level, Link};
use crate::{
    document::Edit,
    glyphs::Writing,
    id::Id,
    level::kind::{Leads, Want},
    problem::Problem,
    settings::{Form, Settings, Value},
    signal::Sense,
};

/// How many doors, lifts and blocks to push a level should have, to keep a tick short on a phone.
pub const BODY_BUDGET: usize = 2_000;
/// How many keepers a level is meant to hold.
pub const KEEPER_BUDGET: usize = 100;

/// How many gates a pulse is followed through.
const DEEPEST_PULSE: usize = 16;

/// Errors first.
pub fn problems(level: &Level) -> Vec<Problem<Level>> {
    let sources: FxHashSet<Id> = level
        .items()
        .flat_map(|item| &item.links)
        .map(|link| link.from)
        .collect();
    let mut problems = starts(level);
    problems.extend(over_budget(level));
    problems.extend(too_many_keepers(level));
    let pulsing = pulsing_gates(level);
    let mut lying: Vec<&Kind> = level.items().map(|item| &item.kind).collect();
    lying.retain(|kind| Want::ALL.iter().any(|want| want.could_be(kind)));
    for item in level.items() {
        problems.extend(broken_links(level, item));
        problems.extend(only_pulsed(level, item, &pulsing));
        problems.extend(off_the_ground(level, item));
        problems.extend(unworked(item));
        problems.extend(idle(item, &sources));
        problems.extend(blank_sign(item));
        problems.extend(dead_end(item));
        problems.extend(unanswerable(item, &lying, &sources));
        problems.extend(unwritten(item));
    }
    problems.sort_by_key(|problem| problem.severity);
    problems
}

fn starts(level: &Level) -> Vec<Problem<Level>> {
    let mut starts = level
        .items()
        .filter(|item| matches!(item.kind, Kind::Start(_)));
    if starts.next().is_none() {
        return vec![Problem::error(
            None,
            "The level has no start. Add one where the boy should begin.".into(),
        )];
    }
    let message = "The level has more than one start, and this one is not used.";
    starts
        .map(|extra| Problem::warning(Some(extra.id), message.into()))
        .collect()
}

fn over_budget(level: &Level) -> Option<Problem<Level>> {
    let moves = |kind: &Kind| {
        matches!(
            kind,
            Kind::Door(_) | Kind::Lift(_) | Kind::PushBlock(_) | Kind::Rope(_)
        )
    };
    let bodies = level.items().filter(|item| moves(&item.kind)).count();
    (bodies > BODY_BUDGET).then(|| {
        Problem::warning(
            None,
            format!("{bodies} things move, which is past the budget of {BODY_BUDGET}."),
        )
    })
}

fn too_many_keepers(level: &Level) -> Option<Problem<Level>> {
    let is_keeper = |kind: &Kind| {
        kind.about().page == super::kind::Page::Keepers && !matches!(kind, Kind::Leaf(_))
    };
    let keepers = level.items().filter(|item| is_keeper(&item.kind)).count();
    let message =
        || format!("There are {keepers} keepers, which is past the budget of {KEEPER_BUDGET}.");
    (keepers > KEEPER_BUDGET).then(|| Problem::warning(None, message()))
}

fn broken_links<'a>(level: &'a Level, item: &'a Item) -> impl Iterator<Item = Problem<Level>> + 'a {
    let is_broken = |link: &Link| level.follow(link, item).is_err();
    // One fix mends them all: a fix for each would copy the item once for each of its links.
    let fix = item.links.iter().any(is_broken).then(|| {
        let change = level
            .modify("", [&item.id], |item| {
                item.links.retain(|link| !is_broken(link))
            })
            .change;
        Edit::new("Remove broken links", change)
    });
    item.links.iter().filter_map(move |link| {
        let refusal = level.follow(link, item).err()?;
        Some(Problem::error(Some(item.id), refusal.0).fixed_by(fix.clone()?))
    })
}

/// The gates that are only ever on for a tick, because pulses are all that they pass on.
fn pulsing_gates(level: &Level) -> FxHashSet<Id> {
    let passes_on = |item: &&Arc<Item>| {
        matches!(item.kind, Kind::And(_) | Kind::Or(_) | Kind::Delay(_)) && !item.links.is_empty()
    };
    let gates: Vec<_> = level.items().filter(passes_on).collect();
    let mut pulsing = FxHashSet::default();
    for _ in 0..DEEPEST_PULSE {
        let found = pulsing.len();
        for gate in &gates {
            let mut pulses = gate
                .links
                .iter()
                .map(|link| carries_pulses(level, link, &pulsing));
            if if matches!(gate.kind, Kind::And(_)) {
                pulses.any(identity)
            } else {
                pulses.all(identity)
            } {
                pulsing.insert(gate.id);
            }
        }
        if pulsing.len() == found {
            break;
        }
    }
    pulsing
}

fn carries_pulses(level: &Level, link: &Link, pulsing: &FxHashSet<Id>) -> bool {
    let outputs = level
        .item(link.from)
        .map_or(&[][..], |source| source.kind.outputs());
    pulsing.contains(&link.from)
        || outputs
            .iter()
            .any(|output| output.is_pulse && output.key == link.output)
}

fn only_pulsed(level: &Level, item: &Item, pulsing: &FxHashSet<Id>) -> Option<Problem<Level>> {
    let link = item
        .links
        .iter()
        .find(|link| pulsing.contains(&link.from))?;
    let input = item.kind.inputs()[item.kind.input_index(&link.input)?];
    (input.sense == Sense::Hold).then(|| {
let (gate, name) = (level.name_of([&link.from]), item.label());
Problem::error(Some(item.id), format!("{gate} passes on only one-tick pulses, too short to work {name}. Put a timer, latch or toggle between them."))
})
}

fn off_the_ground(level: &Level, item: &Item) -> Option<Problem<Level>> {
    let ground = &level.header.ground;
    let outside = !ground.endless && item.at.x.abs().max(item.at.z.abs()) > ground.size / 2.0;
    let message = || {
        format!(
            "{} is outside the square that the boy can walk in.",
            item.label()
        )
    };
    match &item.kind {
        Kind::Start(_) if outside => Some(Problem::error(Some(item.id), message())),
        kind if outside && kind.has_ports() && !kind.is_logic() => {
            Some(Problem::warning(Some(item.id), message()))
        }
        _ => None,
    }
}

fn unworked(item: &Item) -> Option<Problem<Level>> {
    let is_linked = |key| item.links.iter().any(|link| link.input == key);
    let input = item.next_input()?;
    let message = match item.kind {
        Kind::Sequence(_) if !is_linked(input.key) => {
            format!(
                "Nothing is linked to “{}” of {}, so it never finishes.",
                input.label,
                item.label()
            )
        }
        _ if !item.links.is_empty() || item.kind.is_switched("inverted") => return None,
        Kind::Medjed(_) | Kind::Ba(_) | Kind::Foreign(_) => return None,
        Kind::Trigger(ref area) if area.task.trim().is_empty() => return None,
        Kind::Trigger(_) => format!("Nothing ticks off the task of {}.", item.label()),
        Kind::Sphinx(ref sphinx) if sphinx.buried == 0.0 => return None,
        Kind::Sphinx(_) => format!(
            "Nothing clears the sand from {}, so it never wakes.",
            item.label()
        ),
        Kind::Mummy(_) | Kind::Jackal(_) | Kind::Apophis(_) => match item.kind.number("wake") {
            Some(0.0) => format!(
                "Nothing wakes {}. Link something to it, or give it a range.",
                item.label()
            ),
            _ => return None,
        },
        _ if input.sense == Sense::Hold => {
            format!("Nothing works {}, so it never moves.", item.label())
        }
        _ => format!("Nothing is linked into {}.", item.label()),
    };
    Some(Problem::warning(Some(item.id), message))
}

fn idle(item: &Item, sources: &FxHashSet<Id>) -> Option<Problem<Level>> {
    let exists_to_work = item.kind.is_logic()
        || matches!(item.kind, Kind::Plate(_) | Kind::Lever(_) | Kind::Seal(_));
    (exists_to_work && !sources.contains(&item.id))
        .then(|| Problem::warning(Some(item.id), format!("{} works nothing.", item.label())))
}

/// `lying` is all that can be carried.
fn unanswerable(item: &Item, lying: &[&Kind], sources: &FxHashSet<Id>) -> Option<Problem<Level>> {
    let name = item.label();
    let want = match &item.kind {
        Kind::Sphinx(sphinx) if sphinx.opens && sphinx.size < 9.0 => {
            let message = format!(
                "{name} opens, but under 9 m long its passage is too small to walk through."
            );
            return Some(Problem::warning(Some(item.id), message));
        }
        _ if !sources.contains(&item.id) => return None,
        Kind::Sphinx(sphinx) => sphinx.wants,
        Kind::Table(_) => Want::Jar,
        Kind::Brazier(brazier) if !brazier.burning => Want::BurningTorch,
        _ => return None,
    };
    let message = || {
        format!(
            "{name} needs {}, and the level has none.",
            want.label().to_lowercase()
        )
    };
    (!lying.iter().any(|kind| want.could_be(kind)))
        .then(|| Problem::warning(Some(item.id), message()))
}

fn blank_sign(item: &Item) -> Option<Problem<Level>> {
    let text = match &item.kind {
        Kind::Sign(sign) => &sign.text,
        Kind::Inscription(inscription) => &inscription.text,
        _ => return None,
    };
    text.trim()
        .is_empty()
        .then(|| Problem::warning(Some(item.id), format!("{} has no text.", item.label())))
}

/// A doorway that is meant to lead into a tomb, and cannot.
fn dead_end(item: &Item) -> Option<Problem<Level>> {
    let (leads, tomb, shut) = match &item.kind {
        Kind::Doorway(it) => (it.leads, &it.tomb, (!it.open).then_some("is walled up")),
        Kind::Pyramid(it) => (it.leads, &it.tomb, (!it.door).then_some("has no doorway")),
        // A valley leads somewhere by default, so one with nothing open is no mistake.
        Kind::Valley(it) if it.tombs > 0 && it.open > 0 => {
            let shut =
                (it.open > it.tombs).then_some("has too few doorways for the one that is open");
            (it.leads, &it.tomb, shut)
        }
        _ => return None,
    };
    let fault = match leads {
        Leads::Nowhere => return None,
        Leads::Named if tomb.trim().is_empty() => "does not name it",
        _ => shut?,
    };
    let message = format!("{} leads to a tomb, but {fault}.", item.label());
    Some(Problem::warning(Some(item.id), message))
}

fn unwritten(item: &Item) -> impl Iterator<Item = Problem<Level>> {
    let in_signs = (item.kind.described().iter())
        .filter(|setting| matches!(setting.form, Form::Text { in_signs: true, .. }));
    in_signs.filter_map(|setting| {
        let Value::Text(text) = item.kind.get(setting.key)? else {
            return None;
        };
        let faults = Writing::of(&text).faults.join(" ");
        let message = || format!("Not all of {} can be written. {faults}", item.label());
        (!faults.is_empty()).then(|| Problem::warning(Some(item.id), message()))
    })
}
