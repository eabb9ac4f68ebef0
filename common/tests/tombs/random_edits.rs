//! Any edit that a designer could make, for the tests and the benchmark.

use std::collections::BTreeSet;

use common::{
    id::Id,
    settings::Typed,
    tomb::{
        Cell, Lock, Mummy, Object, Outcome, Passage, Role, SIDES, Shape, Tomb, Trigger, dice::Dice,
    },
};

/// One edit, of parts chosen by their place in the tomb so that random ids change nothing.
pub fn random_edit(tomb: &Tomb, dice: &mut Dice) -> Option<Outcome> {
    let survey = tomb.survey();
    let parts = survey.compile().ok()?;
    let mut pick = |ids: &[Id]| dice.pick(ids).unwrap_or(parts.rooms[0]);
    let [room, other, way, thing, switch] = [
        &parts.rooms,
        &parts.rooms,
        &parts.ways,
        &parts.things,
        &parts.switches,
    ]
    .map(|ids| pick(ids));
    let any = pick(&[room, way, thing, switch]);
    let side = dice.pick(&SIDES)?;
    let only = |id| BTreeSet::from([id]);
    let beside = survey
        .spot(other)
        .map_or(Cell::ZERO, |spot| spot.cell + side);
    Some(match dice.below(18) {
        0 => tomb.add_room(room, side),
        1 => tomb.add_annex(room),
        2 => tomb.add_thing(dice.pick(Object::ALL)?, room),
        3 => tomb.add_switch(dice.pick(Trigger::ALL)?, room),
        4 => tomb.add_lock(way, dice.pick(Lock::ALL)?),
        5 => tomb.join(other, survey.room_at(beside).map_or(room, |room| room.id)),
        6 => tomb.move_room(room, beside, dice.chance(50)),
        7 => tomb.move_into(&only(thing), room),
        8 => tomb.move_into(&only(switch), room),
        9 => tomb.delete(&only(any)),
        10 => tomb.connect(switch, any),
        11 => Ok(tomb.disconnect(&[(
            switch,
            tomb.ways_opened_by(switch).next().map_or(any, |way| way.id),
        )])),
        12 | 13 => tomb.set(&only(way), "kind", &dice.pick(Passage::ALL)?.to_value()),
        14 => tomb.set(&only(switch), "kind", &dice.pick(Trigger::ALL)?.to_value()),
        15 => tomb.set(
            &only(room),
            "role",
            &dice.pick(&Role::ALL[1..6])?.to_value(),
        ),
        16 => tomb.paste(
            "Paste",
            &tomb.copy(
                &survey
                    .branch(other)
                    .into_iter()
                    .take(3)
                    .chain([any])
                    .collect(),
            ),
            room,
        ),
        _ if dice.chance(20) => tomb.set_header("shape", dice.pick(Shape::ALL)?.to_value()),
        _ => tomb.set(&only(room), "mummy", &dice.pick(Mummy::ALL)?.to_value()),
    })
}
