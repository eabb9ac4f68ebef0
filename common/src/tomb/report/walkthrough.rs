//! A run of steps, in words, with the position after each.

use crate::tomb::{
    Compiled, Passage, Site, Survey, Trigger,
    bits::{bit, has},
    plan::WayKind,
    rules::{Position, Step},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// What he has just done.
    pub words: String,
    /// None at the start.
    pub step: Option<Step>,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Walkthrough {
    /// The start, and then one for each step.
    pub moments: Vec<Moment>,
    /// How often, before he has the falcon, he walks into a room he has been in.
    pub backtracking: usize,
}

impl Walkthrough {
    /// `steps` must be legal from the start.
    pub fn of(survey: &Survey, compiled: &Compiled, steps: &[Step]) -> Self {
        let plan = &compiled.plan;
        let mut position = Position::start(plan);
        let words = format!("Start in {}.", survey.name(compiled.rooms[position.room()]));
        let mut moments = vec![Moment {
            words,
            step: None,
            position,
        }];
        let (mut visited, mut backtracking) = (bit(position.room()), 0);
        for &step in steps {
            let next = position
                .after(plan, step)
                .expect("the solver's steps are legal");
            let is_back = next.room() != position.room() && has(visited, next.room());
            backtracking += usize::from(is_back && !has(next.done(), plan.falcon()));
            visited |= bit(next.room());
            moments.push(Moment {
                words: compiled.describe(survey, &position, step),
                step: Some(step),
                position: next,
            });
            position = next;
        }
        Self {
            moments,
            backtracking,
        }
    }

    pub fn steps(&self) -> usize {
        self.moments.len() - 1
    }
}

impl Compiled {
    /// A legal step from `position`, as an instruction.
    pub fn describe(&self, survey: &Survey, position: &Position, step: Step) -> String {
        self.instruct(survey, position, step, |room| survey.name(self.rooms[room]))
    }

    /// The same for a player, who never sees the numbers and names of rooms.
    pub fn hint(&self, survey: &Survey, position: &Position, step: Step) -> String {
        let noun = |room: usize| {
            let room = &survey.tomb.rooms[&self.rooms[room]];
            match room.site {
                Site::Over(_) => "loft".into(),
                Site::Under(_) => "crypt".into(),
                Site::At(_) => room.inside.role.label().to_lowercase(),
            }
        };
        self.instruct(survey, position, step, |room| match noun(room) {
            same if same == noun(position.room()) => format!("the next {same}"),
            other => format!("the {other}"),
        })
    }

    fn instruct(
        &self,
        survey: &Survey,
        position: &Position,
        step: Step,
        name_of_room: impl Fn(usize) -> String,
    ) -> String {
        let tomb = survey.tomb;
        let noun = |thing: usize| tomb.things[&self.things[thing]].kind.label().to_lowercase();
        let held = position.held().map(noun).unwrap_or_default();
        let beyond = |way: usize| {
            self.plan.ways[way]
                .beyond(position.room())
                .map(&name_of_room)
                .unwrap_or_default()
        };
        match step {
            Step::Go { way } => {
                let carrying = if held.is_empty() {
                    held
                } else {
                    format!(", with the {held}")
                };
                let past = if tomb.ways.get(&self.ways[way]).is_some_and(|way| way.medjed) {
                    ", past Medjed"
                } else {
                    ""
                };
                format!(
                    "{} {}{past}{carrying}.",
                    self.going(survey, way, position.room()),
                    beyond(way)
                )
            }
            Step::Push { way, .. } => format!("Push the block into {}.", beyond(way)),
            Step::Take { thing } => format!("Pick up the {}.", noun(thing)),
            Step::Put => format!("Put the {held} down."),
            Step::Guess { .. } => "Guess the guardian's name, and be lucky.".into(),
            Step::Do { switch } => match tomb
                .switches
                .get(&self.switches[switch])
                .map(|switch| switch.kind)
            {
                None => "Take the gold falcon.".into(),
                Some(Trigger::Seal) => "Tread on the seal stone.".into(),
                Some(Trigger::Weight) => "Push the room's own block onto its plate.".into(),
                Some(Trigger::Plate) => {
                    "Slide the block from the room before onto the plate.".into()
                }
                Some(Trigger::Brazier) => "Light the brazier.".into(),
                Some(Trigger::Offering) => "Leave the jar on the offering table.".into(),
                Some(Trigger::Leaf) => "Read the name on the leaf.".into(),
                Some(Trigger::Guardian) => "Tell the guardian his name.".into(),
                Some(Trigger::SphinxJar | Trigger::SphinxTorch | Trigger::SphinxHook) => {
                    format!("Give the {held} to the sphinx, for good.")
                }
            },
        }
    }

    /// The start of a sentence that ends with where the way leads.
    fn going(&self, survey: &Survey, index: usize, room: usize) -> &'static str {
        let (way, id) = (&self.plan.ways[index], self.ways[index]);
        let forward = way.a == room;
        let Some(passage) = survey.tomb.ways.get(&id) else {
            debug_assert_eq!(way.kind, WayKind::Ledge);
            let is_loft = matches!(survey.tomb.rooms[&id].site, Site::Over(_));
            return match (forward, is_loft) {
                (true, true) => "Climb into",
                (true, false) => "Climb back up to",
                (false, true) => "Jump back down to",
                (false, false) => "Climb down into",
            };
        };
        let goes_down = survey
            .descent(passage)
            .is_some_and(|levels| (levels > 0) == forward);
        match (passage.kind, goes_down) {
            (Passage::Doorway, _) => "Walk to",
            (Passage::Crawl, _) => "Crawl to",
            (Passage::Water, _) => "Swim to",
            (Passage::Pit, _) => "Swing over the pit to",
            (Passage::Drop, _) => "Drop over the wall into",
            (Passage::Stairs, true) => "Go down the stairs to",
            (Passage::Stairs, false) => "Go up the stairs to",
            (Passage::Ladder, true) => "Climb down the ladder to",
            (Passage::Ladder, false) => "Climb the ladder to",
            (Passage::Rope, true) => "Go down the rope to",
            (Passage::Rope, false) => "Climb the rope to",
            (Passage::Sand, true) => "Go down the sand to",
            (Passage::Sand, false) => "Go up the sand to",
        }
    }
}
