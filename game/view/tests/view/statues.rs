//! The gate guardian and the sphinx, each at the origin and facing south.

use std::sync::Arc;

use bevy::prelude::*;
use common::{
    level::{
        Item,
        kind::{Name, *},
    },
    number::ticks,
};
use shapes::{Model, Recipes};
use sim::{Input, Interlude, Keeper, Reply, SphinxPhase};
use view::{Performance, Pose, ToBevy};

use crate::{item, level};

fn model(kind: impl Into<Kind>) -> Model {
    Recipes::embedded().model(&kind.into()).unwrap()
}

struct Watch(Performance, Model);

impl Watch {
    fn new(kind: impl Into<Kind>, start: [f32; 3], more: Option<Item>) -> Self {
        let it = item("it", kind, [0.0; 3]);
        let model = model(it.kind.clone());
        let items = [it, item("start", Start {}, start)].into_iter().chain(more);
        Self(Performance::new(sim::World::new(&level(0.0, items))), model)
    }

    fn wait(&mut self, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.0.step(Input::default()));
    }

    fn pose(&self) -> Arc<Pose> {
        self.0.actors().next().unwrap().2.pose(1.0)
    }

    fn bone(&self, name: &str) -> Transform {
        self.pose().bones[self.1.bone(name).unwrap()]
    }

    /// Where the vertices of a bone are drawn.
    fn skin(&self, name: &str) -> Vec<Vec3> {
        let (bone, posed) = (self.1.bone(name).unwrap(), self.bone(name));
        let vertices = self.1.mesh.on_bone(bone).vertices.into_iter();
        (vertices.map(|vertex| posed * (vertex.at - self.1.bones[bone].at).to_bevy())).collect()
    }

    fn nearest(&self, name: &str, to: Vec3) -> f32 {
        let distances = self.skin(name).into_iter().map(|at| at.distance(to));
        distances.fold(f32::MAX, f32::min)
    }

    /// He stands in a guardian's gateway, and has just answered.
    fn answered(guardian: Guardian, is_right: bool) -> Self {
        let mut watch = Self::new(guardian.clone(), [guardian.gate_at, 0.0, 0.8], None);
        watch.wait(1.0);
        let Some(Interlude::Question { names, .. }) = watch.0.world().interlude() else {
            panic!("it did not ask");
        };
        let said = (0..3).find(|&place| (names[usize::from(place)] == guardian.name) == is_right);
        watch.0.step(Input {
            reply: said.map(Reply::Name),
            ..default()
        });
        watch
    }
}

#[test]
fn each_name_has_the_head_that_the_rules_give_it_and_fits_a_niche() {
    let points = |name, head| {
        let mesh = model(Guardian {
            name,
            head,
            bars_way: false,
            ..default()
        })
        .mesh;
        assert!(mesh.triangles.len() < 10_000, "{}", mesh.triangles.len());
        Vec::from_iter(mesh.vertices.iter().map(|vertex| vertex.at))
    };
    for &name in Name::ALL {
        let own = points(name, Beast::OfName);
        assert!(own == points(name, name.beast()), "{name:?}");
        assert!(own.iter().all(|at| at.x.abs() < 0.55 && at.z > -0.9));
    }
}

#[test]
fn a_guardians_knives_reach_him_as_the_blow_lands_and_its_feet_stay_put() {
    for gate_at in [-2.0, 2.0] {
        let mut watch = Watch::answered(
            Guardian {
                gate_at,
                ..default()
            },
            false,
        );
        let chest = watch.0.boy_at() + Vec3::Y;
        let foot = watch.bone("foot_l").translation;
        for tick in 1..ticks(sim::Guardian::STRIKE_TIME) {
            watch.0.step(Input::default());
            let slid = watch.bone("foot_l").translation.distance(foot);
            assert!(slid < 0.01, "{slid} at {tick}");
            let gap = watch
                .nearest("fist_r", chest)
                .min(watch.nearest("fist_l", chest));
            assert!(
                tick != ticks(sim::Guardian::STRIKE_LANDS) || gap < 0.5,
                "{gap}"
            );
        }
    }
}

#[test]
fn the_great_knives_cross_any_gateway_and_clear_it_when_named() {
    for (gate_at, gate_width, gate_height) in [(2.0, 2.2, 2.6), (-6.0, 8.0, 1.5), (3.0, 1.5, 9.0)] {
        let guardian = Guardian {
            gate_at,
            gate_width,
            gate_height,
            ..default()
        };
        let mut watch = Watch::answered(guardian, true);
        let is_past_the_middle = |watch: &Watch| {
            [("blade_left", 1.0), ("blade_right", -1.0)].map(|(name, side)| {
                watch
                    .skin(name)
                    .iter()
                    .any(|at| side * (at.x - gate_at) < 0.15)
            })
        };
        assert_eq!(is_past_the_middle(&watch), [true; 2]);
        watch.wait(3.0);
        assert_eq!(is_past_the_middle(&watch), [false; 2], "{gate_width}");
    }
}

#[test]
fn a_sphinxs_eyes_judge_a_gift_and_its_paw_meets_a_wrong_one() {
    for (wants, lit) in [(Want::Stone, "pleased_l"), (Want::Jar, "angry_l")] {
        let sphinx = Sphinx { wants, ..default() };
        let slab = sphinx.slab().with_y(0.2);
        let gift = item("gift", Pebble {}, slab.to_array());
        let mut watch = Watch::new(sphinx, [0.0, 0.0, 4.0], Some(gift));
        let is_judged = |watch: &Watch| {
            let keeper = watch.0.actors().next().unwrap().1;
            matches!(keeper, Keeper::Sphinx(it)
                if !matches!(it.phase.is, SphinxPhase::Asleep | SphinxPhase::Asking))
        };
        for _ in 0..120 {
            if !is_judged(&watch) {
                watch.0.step(Input::default());
            }
        }
        watch.wait(sim::Sphinx::SWEEP[0]);
        for eye in ["asking_l", "pleased_l", "angry_l"] {
            assert_eq!(watch.bone(eye).scale.y > 1.0, eye == lit, "{eye}");
        }
        let gap = watch.nearest("paw", slab.to_bevy());
        assert_eq!(gap < 0.2, wants == Want::Jar, "{gap}");
    }
}

#[test]
fn a_sphinx_loses_a_part_at_each_stage_of_wear_and_is_modest_in_triangles() {
    let head = |wear| {
        let model = model(Sphinx { wear, ..default() });
        model
            .mesh
            .on_bone(model.bone("head").unwrap())
            .triangles
            .len()
    };
    assert_eq!(head(0.0), head(0.3));
    assert!(
        [0.3, 0.4, 0.55, 0.7]
            .map(head)
            .is_sorted_by(|before, after| before != after)
    );
    for &head in SphinxHead::ALL {
        let sphinx = Sphinx {
            head,
            size: 30.0,
            ..default()
        };
        let triangles = model(sphinx).mesh.triangles.len();
        assert!(triangles < 11_000, "{head:?}: {triangles}");
    }
}
