//! Measurements of the keepers' motion. Each begins north of the boy, facing him.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use common::{
    boy,
    level::{Item, kind::*},
};
use shapes::{Detail, Model, Recipes};
use sim::{ApophisPhase, HunterPhase, Input, Keeper};
use view::{Performance, Pose, ToBevy};

use crate::{item, level};

/// From the crawler's wrist to where its hand bears on the ground.
const PALM: f32 = 0.18;

struct Watch {
    performance: Performance,
    model: Model,
}

impl Watch {
    fn new(kind: impl Into<Kind>, away: f32) -> Self {
        Self::among(kind, away, Vec::new())
    }

    fn among(kind: impl Into<Kind>, away: f32, others: Vec<Item>) -> Self {
        let it = item("it", kind, [0.0, 0.0, -away]);
        let model = Recipes::embedded().unposed(&it.kind, Detail::Full).unwrap();
        let items = [it, item("start", Start {}, [0.0; 3])]
            .into_iter()
            .chain(others);
        let performance = Performance::new(sim::World::new(&level(0.0, items)));
        Self { performance, model }
    }

    fn step(&mut self) {
        self.performance.step(Input::default());
    }

    fn keeper(&self) -> &Keeper {
        self.performance.actors().next().unwrap().1
    }

    fn pose(&self) -> Arc<Pose> {
        self.performance.actors().next().unwrap().2.pose(1.0)
    }

    /// Where its vertices are drawn, of those that are mostly on a bone whose name is wanted.
    fn skin(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Vec3> {
        let (pose, bones) = (self.pose(), &self.model.bones);
        let vertices = self.model.mesh.vertices.iter();
        let wanted = vertices.filter(|vertex| is_wanted(&bones[usize::from(vertex.bones[0])].name));
        let drawn = |vertex: &shapes::Vertex| {
            let pulls = vertex
                .bones
                .map(usize::from)
                .into_iter()
                .zip(vertex.weights);
            (pulls.map(|(bone, pull)| {
                pose.bones[bone] * (vertex.at - bones[bone].at).to_bevy() * pull
            }))
            .sum::<Vec3>()
        };
        wanted.map(drawn).collect()
    }
}

fn hunters() -> Vec<Kind> {
    let mummies = Breed::ALL.iter().map(|&breed| {
        Mummy {
            breed,
            wake: 12.0,
            ..Mummy::default()
        }
        .into()
    });
    let jackal = Jackal {
        wake: 12.0,
        ..default()
    };
    mummies.chain([jackal.into()]).collect()
}

fn all() -> Vec<Kind> {
    let ba = Ba {
        route: vec![glam::vec3(6.0, 0.0, 2.0)],
        near: 10.0,
        ..default()
    };
    let medjed = Medjed {
        sweep: 200.0,
        reach: 4.0,
        ..default()
    };
    let apophis = Apophis {
        wake: 12.0,
        ..default()
    };
    hunters()
        .into_iter()
        .chain([ba.into(), medjed.into(), apophis.into()])
        .collect()
}

/// Prints every figure, and fails if any is over the limit.
fn assert_under(limit: f32, kinds: Vec<Kind>, measure: impl Fn(Kind) -> f32) {
    let figures: Vec<_> = (kinds.into_iter())
        .map(|kind| (measure(kind.clone()), kind))
        .collect();
    let listed: Vec<_> = (figures.iter())
        .map(|(figure, kind)| format!("{figure:.3} {kind:?}"))
        .collect();
    println!("{}", listed.join("\n"));
    assert!(figures.iter().all(|(figure, _)| *figure < limit));
}

#[test]
fn planted_feet_do_not_slide() {
    let walkers = all()
        .into_iter()
        .filter(|kind| !matches!(kind, Kind::Ba(_) | Kind::Apophis(_)));
    assert_under(0.02, walkers.collect(), |kind| {
        let toe = match &kind {
            Kind::Jackal(_) => 0.03,
            Kind::Mummy(Mummy {
                breed: Breed::Crawler,
                ..
            }) => PALM,
            _ => 0.1,
        };
        let mut watch = Watch::new(kind, 9.0);
        let (mut planted, mut worst, mut steps) = (HashMap::new(), 0.0_f32, 0);
        (0..75).for_each(|_| watch.step());
        while watch.performance.world().tick() < 600 && !watch.performance.world().boy().is_down() {
            watch.step();
            let feet = watch.performance.actors().next().unwrap().2.planted_feet();
            planted.retain(|foot, _| feet.contains(foot));
            for foot in feet {
                let height = watch.model.bones[foot].at.y;
                // The crawler's hands are modelled hanging, with their palms behind.
                let sole = if toe == PALM {
                    vec3(0.0, -toe, -height)
                } else {
                    vec3(0.0, -height, toe)
                };
                let at = watch.pose().bones[foot] * sole;
                steps += u32::from(!planted.contains_key(&foot));
                worst = worst.max(at.distance(*planted.entry(foot).or_insert(at)));
            }
        }
        assert!(steps > 6);
        worst
    });
}

#[test]
fn no_bone_jumps_in_waking_hunting_or_striking() {
    assert_under(0.65, all(), |kind| {
        let kerb = Block {
            width: 6.0,
            height: 0.25,
            depth: 1.0,
            ..default()
        };
        let is_stopped_by_kerbs = kind.hunt().is_some_and(|hunt| hunt.build.up < kerb.height);
        let kerb = (!is_stopped_by_kerbs).then(|| item("kerb", kerb, [0.0, 0.0, -4.0]));
        let mut watch = Watch::among(kind, 7.0, kerb.into_iter().collect());
        let mut worst = (0.0, 0, 0);
        for tick in 0..600 {
            let before = watch.pose();
            watch.step();
            if watch.performance.world().boy().restarts > 0 {
                break;
            }
            for (bone, (was, is)) in before.bones.iter().zip(&watch.pose().bones).enumerate() {
                assert!(is.is_finite() && was.translation.distance(is.translation) < 0.6);
                let turn = was.rotation.angle_between(is.rotation);
                if turn > worst.0 {
                    worst = (turn, bone, tick);
                }
            }
        }
        println!("{} at tick {}", watch.model.bones[worst.1].name, worst.2);
        worst.0
    });
}

#[test]
fn a_hand_or_crook_arrives_at_a_boy_who_is_at_the_end_of_its_reach() {
    let standing = [Breed::Shambler, Breed::Priest, Breed::Brute, Breed::Royal];
    let kinds = standing.map(|breed| {
        Mummy {
            breed,
            wake: 12.0,
            ..Mummy::default()
        }
        .into()
    });
    assert_under(boy::RADIUS, kinds.into(), |kind| {
        let reach = kind.hunt().unwrap().reach;
        let mut watch = Watch::new(kind, 3.0);
        let mut misses = Vec::new();
        // He backs off from each blow, so that it comes to its third.
        while misses.len() < 3 {
            let Keeper::Hunter(hunter) = watch.keeper().clone() else {
                panic!()
            };
            assert!(watch.performance.world().tick() < 3000);
            let mut input = Input::default();
            if let HunterPhase::Striking(blow) = hunter.phase.is {
                let since =
                    hunter.phase.ticks as i32 - common::number::ticks(blow.timing().warning) as i32;
                input = Input::towards(glam::Vec2::Y * f32::from(since < 0));
                if since == 2 {
                    let end = (hunter.walker.at + hunter.walker.front() * reach).to_bevy();
                    let limb = watch.skin(|bone| bone.starts_with("hand") || bone == "crook");
                    let gap = |at: &Vec3| at.distance(end.with_y(at.y.clamp(0.2, boy::HEIGHT)));
                    misses.push(limb.iter().map(gap).fold(f32::MAX, f32::min));
                }
            }
            watch.performance.step(input);
        }
        println!("{misses:?}");
        misses.into_iter().fold(0.0, f32::max)
    });
}

#[test]
fn whatever_throws_itself_is_touching_him_when_he_is_caught() {
    let leapers = [Breed::Crawler, Breed::Child].map(|breed| {
        Mummy {
            breed,
            wake: 12.0,
            ..Mummy::default()
        }
        .into()
    });
    let others = [Jackal::default().into(), Apophis::default().into()];
    assert_under(boy::RADIUS, [leapers, others].concat(), |kind| {
        let mut watch = Watch::new(kind, 4.5);
        let feet = watch.performance.boy_at();
        while !watch.performance.world().boy().is_down() {
            assert!(watch.performance.world().tick() < 600);
            watch.step();
        }
        let limb = watch.skin(|bone| ["hand_l", "hand_r", "jaw"].contains(&bone));
        let gap = |at: &Vec3| at.distance(feet.with_y(at.y.clamp(0.0, boy::HEIGHT)));
        limb.iter().map(gap).fold(f32::MAX, f32::min)
    });
}

#[test]
fn a_dormant_keeper_stands_as_the_editor_shows_it_and_is_not_posed_again() {
    let sleepers = hunters().into_iter().chain([Apophis::default().into()]);
    assert_under(0.2, sleepers.collect(), |kind| {
        let shown = Recipes::embedded().model(&kind).unwrap().bounds;
        let mut watch = Watch::new(kind, 30.0);
        (0..130).for_each(|_| watch.step());
        let settled = watch.pose();
        watch.step();
        assert!(Arc::ptr_eq(&settled, &watch.pose()));
        let skin = watch.skin(|_| true).into_iter().map(|at| at - settled.root);
        let (min, max) = skin.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| {
            (min.min(at), max.max(at))
        });
        (min - shown.min.to_bevy())
            .abs()
            .max((max - shown.max.to_bevy()).abs())
            .max_element()
    });
}

#[test]
fn apophis_comes_out_of_his_hole_without_showing_under_its_floor() {
    let mut watch = Watch::new(
        Apophis {
            hole: true,
            wake: 30.0,
            ..default()
        },
        25.0,
    );
    let floor = watch.pose().root.y;
    for _ in 0..40 {
        let lowest = watch
            .skin(|bone| !bone.is_empty())
            .into_iter()
            .map(|at| at.y)
            .fold(f32::MAX, f32::min);
        assert!(lowest > floor - 0.3, "{lowest}");
        (0..8).for_each(|_| watch.step());
    }
    assert!(matches!(watch.keeper(), Keeper::Apophis(it) if it.phase.is == ApophisPhase::Hunting));
    assert!(watch.pose().bones[1].translation.z > -12.0);
}

#[test]
fn apophis_slides_through_a_wave_that_stands_still() {
    let mut watch = Watch::new(
        Apophis {
            wake: 40.0,
            ..default()
        },
        35.0,
    );
    let mut asides = Vec::new();
    (0..320).for_each(|_| watch.step());
    for _ in 0..4 {
        let pose = watch.pose();
        let body: Vec<_> = pose.bones[5..]
            .iter()
            .map(|bone| bone.translation)
            .collect();
        let aside = |z: f32| {
            let pair = body.windows(2).find(|pair| pair[1].z < z).unwrap();
            pair[0]
                .x
                .lerp(pair[1].x, (pair[0].z - z) / (pair[0].z - pair[1].z))
        };
        asides.push(vec4(
            aside(-20.0),
            aside(-20.75),
            aside(-21.5),
            aside(-22.25),
        ));
        (0..11).for_each(|_| watch.step());
    }
    assert!(
        asides[0].max_element() - asides[0].min_element() > 0.3,
        "{asides:?}"
    );
    assert!(
        asides
            .iter()
            .all(|later| later.abs_diff_eq(asides[0], 0.03)),
        "{asides:?}"
    );
}

#[test]
fn figures_are_modest_in_triangles_and_fewer_still_when_low() {
    let largest = [
        Jackal {
            finery: Finery::Mask,
            ..default()
        }
        .into(),
        Apophis {
            length: 30.0,
            ..default()
        }
        .into(),
    ];
    assert_under(8500.0, all().into_iter().chain(largest).collect(), |kind| {
        let [full, low] = [Detail::Full, Detail::Low].map(|detail| {
            Recipes::embedded()
                .unposed(&kind, detail)
                .unwrap()
                .mesh
                .triangles
                .len()
        });
        assert!(2 * low < full, "{kind:?}: {low} of {full}");
        full as f32
    });
}

/// The length of the diagonal of the box round some points.
fn extent(points: &[Vec3]) -> f32 {
    let corner = |pick: fn(Vec3, Vec3) -> Vec3| points.iter().copied().reduce(pick).unwrap();
    corner(Vec3::min).distance(corner(Vec3::max))
}

#[test]
fn an_unseen_medjed_shows_his_shroud_only_when_he_has_smitten() {
    let mut watch = Watch::new(
        Medjed {
            unseen: true,
            sweep: 0.0,
            ..default()
        },
        5.0,
    );
    let shroud = |watch: &Watch| extent(&watch.skin(|bone| bone == "shroud"));
    (0..30).for_each(|_| watch.step());
    assert!(shroud(&watch) < 0.01);
    (0..30).for_each(|_| watch.step());
    assert!(shroud(&watch) > 1.3);
}

#[test]
fn a_ba_that_goes_thins_away_to_nothing() {
    let mut watch = Watch::new(
        Ba {
            leaves: true,
            ..default()
        },
        2.0,
    );
    let size = |watch: &Watch| extent(&watch.skin(|_| true));
    assert!(size(&watch) > 0.5);
    (0..60).for_each(|_| watch.step());
    assert!(size(&watch) < 0.01);
}

#[test]
fn at_a_wall_nothing_puts_its_head_through() {
    let chasers = hunters().into_iter().chain([Apophis {
        wake: 12.0,
        ..default()
    }
    .into()]);
    assert_under(0.12, chasers.collect(), |kind| {
        // It sees him through a slit.
        let half = Block {
            width: 20.0,
            height: 6.0,
            depth: 1.0,
            ..default()
        };
        let halves = [("east", 10.05), ("west", -10.05)]
            .map(|(name, x)| item(name, half.clone(), [x, 0.0, -3.5]));
        let mut watch = Watch::among(kind, 8.0, halves.into());
        (0..420).for_each(|_| watch.step());
        assert!(watch.keeper().is_pursuing());
        let mut deepest = f32::MIN;
        for _ in 0..30 {
            (0..4).for_each(|_| watch.step());
            let head = watch.skin(|bone| bone == "head").into_iter();
            deepest = head.map(|at| at.z + 4.0).fold(deepest, f32::max);
        }
        deepest
    });
}

#[test]
fn a_jackal_that_is_struck_where_it_lies_does_not_snap_to_its_feet() {
    let tool = item("tool", Tool::default(), [0.0, 0.0, -0.4]);
    let mut watch = Watch::among(
        Jackal {
            wake: 0.0,
            ..default()
        },
        1.3,
        vec![tool],
    );
    let mut was_struck = false;
    for tick in 0..200 {
        let before = watch.pose().bones[1].translation.y;
        let stick = Input::towards(glam::Vec2::NEG_Y * 0.2 * f32::from(tick < 15));
        watch.performance.step(Input {
            act: tick == 20 || tick == 110,
            ..stick
        });
        was_struck |=
            matches!(watch.keeper(), Keeper::Hunter(it) if it.phase.is == HunterPhase::Staggered);
        assert!(
            (watch.pose().bones[1].translation.y - before).abs() < 0.08,
            "{tick}"
        );
    }
    assert!(was_struck);
}
