//! A tomb's live report, what is listed about its parts, and what its widgets' actions do.

mod live;
pub mod properties;

use common::{
    document::Refusal,
    id::Id,
    tomb::{Outcome, Tomb},
};
use egui::Modifiers;
use widgets::tomb::Action;

pub use self::live::{Live, Pace};
use crate::{Desk, Requests, Selection};

pub fn carry_out(
    desk: &Desk<Tomb>,
    actions: impl IntoIterator<Item = Action>,
    modifiers: Modifiers,
    requests: &mut Requests<Tomb>,
) {
    for action in actions {
        match action {
            Action::Pick(ids) => requests.click_select(desk, ids.into_iter().collect(), modifiers),
            Action::Reveal(id) => requests.reveal(id),
            Action::Edit(outcome) => edit(desk.document(), outcome, requests),
        }
    }
}

/// Makes an edit or says why not. New rooms become the selection, to build on from.
pub fn edit(tomb: &Tomb, outcome: Outcome, requests: &mut Requests<Tomb>) {
    let is_room = |change: &Tomb, id: &Id| {
        change
            .rooms
            .get(id)
            .is_some_and(|room| room.role().is_some())
    };
    let rooms: Vec<Id> = outcome
        .iter()
        .flat_map(|edit| tomb.added_by(edit).filter(|id| is_room(&edit.change, id)))
        .collect();
    requests.attempt(outcome);
    if !rooms.is_empty() {
        requests.select(rooms);
    }
}

/// Pastes into or beside the first selected room that will take the copy.
pub fn paste(
    desk: &Desk<Tomb>,
    verb: &str,
    copied: &Tomb,
    requests: &mut Requests<Tomb>,
) -> Result<(), Refusal> {
    let tomb = desk.document();
    let chosen: Selection = desk
        .selection()
        .iter()
        .filter_map(|&id| tomb.room_of(id))
        .collect();
    let rooms = tomb
        .survey()
        .rooms
        .into_iter()
        .rev()
        .filter(|room| chosen.contains(&room.id));
    let outcomes = rooms.map(|room| tomb.paste(verb, copied, room.id));
    let edit = outcomes
        .min_by_key(Result::is_err)
        .ok_or_else(|| Refusal("Select a room to paste into or beside.".into()))??;
    let copies: Vec<Id> = tomb.added_by(&edit).collect();
    requests.apply(edit);
    requests.select(copies);
    Ok(())
}
