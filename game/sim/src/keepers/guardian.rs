//! A keeper of a gate, who asks its own name. The world puts the question and takes the answer.

use common::{
    boy,
    id::Id,
    keepers::THRESHOLD,
    level::kind::{self, Name},
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Phase, Scene};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guardian {
    pub phase: Phase<GuardianPhase>,
    wrong_answers: u32,
    /// He stood on the threshold in the last tick, and so is not asked again.
    was_crossed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum GuardianPhase {
    #[default]
    Seated,
    /// The world stands still until he answers.
    Asking,
    /// He cannot move until it has landed.
    Striking,
    /// It bows, and stays named.
    Named,
}

impl Guardian {
    /// When its knives land, and when it is seated again.
    pub const STRIKE_LANDS: f32 = 0.6;
    pub const STRIKE_TIME: f32 = 1.6;

    /// Its own and two others. The deal goes by the level, and by the wrong answers so far.
    pub(crate) fn deal(&self, own: Name, id: Id, seed: u32) -> [Name; 3] {
        let shuffled = |names: &mut [Name], salt: u8| {
            names.sort_by_cached_key(|name| {
                let key = format!("{seed} {id} {} {salt} {name:?}", self.wrong_answers);
                xxhash_rust::xxh3::xxh3_64(key.as_bytes())
            });
        };
        let mut others: Vec<_> = Name::ALL
            .iter()
            .copied()
            .filter(|&name| name != own)
            .collect();
        shuffled(&mut others, 0);
        let mut hand = [own, others[0], others[1]];
        shuffled(&mut hand, 1);
        hand
    }

    pub(crate) fn ask(&mut self) {
        self.phase = Phase::new(GuardianPhase::Asking);
    }

    /// With no answer, he has stepped back.
    pub(crate) fn hear(&mut self, is_right: Option<bool>) {
        self.wrong_answers += u32::from(is_right == Some(false));
        self.phase = Phase::new(match is_right {
            Some(true) => GuardianPhase::Named,
            Some(false) => GuardianPhase::Striking,
            None => GuardianPhase::Seated,
        });
    }

    pub(crate) fn holds_him(&self) -> bool {
        self.phase.is == GuardianPhase::Striking
            && !self.phase.has_lasted(Self::STRIKE_LANDS + 0.05)
    }

    pub(super) fn step(&mut self, settings: &kind::Guardian, scene: &mut Scene) {
        use GuardianPhase::*;
        let local = scene.home.inverse().point(scene.boy.at) - Vec3::X * settings.gate_at;
        let is_crossed = !scene.calls.is_barred
            && local.x.abs() < settings.gate_width / 2.0
            && local.z.abs() < THRESHOLD
            && (-boy::STEP..settings.gate_height).contains(&local.y);
        let is_new = !std::mem::replace(&mut self.was_crossed, is_crossed) && is_crossed;
        if self.phase.is == Striking && self.phase.is_at(Self::STRIKE_LANDS) {
            scene.catch(scene.home.at);
        }
        self.phase.go_on(match self.phase.is {
            Seated if is_new && settings.challenges && !scene.boy.is_down() => Asking,
            Striking if self.phase.has_lasted(Self::STRIKE_TIME) => Seated,
            phase => phase,
        });
        scene.set("named", self.phase.is == Named);
    }
}
