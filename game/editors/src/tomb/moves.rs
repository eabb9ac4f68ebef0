//! Everywhere that a part can go, as a list: for a gamepad, and for a thumb that would rather not drag.

use common::{
    document::Edit,
    id::Id,
    tomb::{Cell, SIDES, Survey, Tomb},
};
use widgets::{thumb::icon, tomb::menus::COMPASS};

pub struct Move {
    pub icon: &'static str,
    pub words: String,
    pub edit: Edit<Tomb>,
}

/// Only those that are allowed, the nearest first.
pub fn of(survey: &Survey, part: Id, with_branch: bool) -> Vec<Move> {
    let tomb = survey.tomb;
    let allowed = |(icon, words, outcome): (_, String, Result<_, _>)| {
        Some(Move {
            icon,
            words,
            edit: outcome.ok()?,
        })
    };
    let Some(spot) = survey.spot(part) else {
        let others = survey
            .rooms
            .iter()
            .filter(|room| !tomb.ways.contains_key(&part) && tomb.room_of(part) != Some(room.id));
        let moves = others.map(|room| {
            (
                icon::SIGN_IN,
                format!("Into {}", survey.name(room.id)),
                tomb.move_into(&[part].into(), room.id),
            )
        });
        return moves.filter_map(allowed).collect();
    };
    let to = |cell: Cell| tomb.move_room(part, cell, with_branch);
    if tomb.is_axis() {
        let ways = [
            (icon::ARROW_LEFT, "Earlier", -Cell::X),
            (icon::ARROW_RIGHT, "Later", Cell::X),
        ];
        let ways = ways
            .into_iter()
            .filter(|(.., by)| survey.room_at(spot.cell + by).is_some());
        return ways
            .map(|(icon, words, by)| (icon, words.into(), to(spot.cell + by)))
            .filter_map(allowed)
            .collect();
    }
    let arrows = [
        icon::ARROW_UP,
        icon::ARROW_RIGHT,
        icon::ARROW_DOWN,
        icon::ARROW_LEFT,
    ];
    let mut free: Vec<(Cell, &str, String)> = Vec::new();
    for beside in survey
        .main_rooms()
        .filter(|room| room.id != part)
        .filter_map(|room| Some((room.id, survey.spot(room.id)?.cell)))
    {
        for ((side, compass), arrow) in SIDES.into_iter().zip(COMPASS).zip(arrows) {
            let cell = beside.1 + side;
            if survey.room_at(cell).is_none() && free.iter().all(|(listed, ..)| *listed != cell) {
                free.push((
                    cell,
                    arrow,
                    format!("To the {compass} of {}", survey.name(beside.0)),
                ));
            }
        }
    }
    free.sort_by_key(|(cell, ..)| (*cell - spot.cell).abs().element_sum());
    let turn = with_branch.then(|| {
        (
            icon::ARROW_COUNTER_CLOCKWISE,
            "Turn the branch".into(),
            tomb.turn_branch(part),
        )
    });
    let moves = free
        .into_iter()
        .map(|(cell, arrow, words)| (arrow, words, to(cell)));
    turn.into_iter().chain(moves).filter_map(allowed).collect()
}
