//! The desert that the game opens in.

use common::{
    document::Document,
    level::{Kind, Level},
    library::Library,
    tomb::Tomb,
};
use glam::{Vec3, Vec3Swizzles};
use shapes::landmarks::{self, Destination};
use sim::{Activity, Input, World};

use crate::player::*;

fn desert() -> Player {
    let level = Level::read(include_bytes!("../../../../levels/the-desert.level.ron"));
    Player(World::new(&level.unwrap()))
}

fn place(player: &Player, name: &str) -> Vec3 {
    let item = player.0.level().item(id(name)).unwrap();
    player.0.terrain().place(item).at
}

fn go(player: &mut Player, way: &[(f32, f32)]) {
    way.iter().for_each(|&(x, z)| player.go_to(x, z));
}

fn go_up_to(player: &mut Player, name: &str, within: f32) {
    let to = place(player, name).xz();
    player.steer(
        |player| Input::towards(to - player.at().xz()),
        |player| player.at().xz().distance(to) < within,
    );
    player.wait(0.3);
}

/// Jumps at whatever is in his way, until he is as high as `to`.
fn climb_to(player: &mut Player, to: Vec3, is_there: impl Fn(&Player) -> bool) {
    let jumps = |player: &Player| {
        let boy = player.0.boy();
        let taps = player.0.tick().is_multiple_of(2);
        match boy.activity {
            _ if boy.at.y > to.y - 0.2 => false,
            Activity::Swimming { .. } => taps && boy.at.distance(to) < 2.3,
            _ => taps || !boy.is_standing(),
        }
    };
    player.steer(
        |player| Input {
            jump: jumps(player),
            ..Input::towards((to - player.at()).xz())
        },
        is_there,
    );
}

#[test]
fn the_journal_leads_from_the_start_to_the_pyramids_door() {
    let player = &mut desert();
    go(
        player,
        &[
            (4.0, 186.0),
            (0.0, 172.0),
            (3.0, 156.0),
            (20.0, 122.0),
            (6.0, 82.0),
            (0.0, 62.0),
        ],
    );
    go_up_to(player, "colonnade-torch", 0.6);
    player.act();
    go_up_to(player, "colonnade-torchstand-1", 0.5);
    player.until(still(), |player| player.is_on("colonnade-torch", "burning"));
    go(player, &[(0.0, 58.0), (0.0, 44.0), (7.0, 44.0)]);
    for brazier in ["shrine-brazier-north", "shrine-brazier-south"] {
        go_up_to(player, brazier, 0.8);
        player.until(still(), |player| player.is_on(brazier, "burning"));
    }
    player.until(still(), |player| player.is_on("shrine-door", "opened"));
    player.act();

    go(player, &[(7.0, 44.0), (0.0, 44.0), (0.0, 14.0)]);
    go_up_to(player, "colonnade-pot-1", 0.6);
    player.act();
    go(player, &[(0.0, 12.0), (4.5, -28.0)]);
    let chest = place(player, "sphinx").xz();
    player.steer(
        |player| Input::towards(chest - player.at().xz()),
        |player| player.at().xz().distance(chest) < 8.0,
    );
    player.put_down();
    player.until(still(), |player| player.is_on("sphinx", "answered"));
    go(
        player,
        &[(4.5, -28.0), (-8.0, -28.0), (-12.0, -50.0), (0.0, -84.0)],
    );
    let entrances = landmarks::entrances(player.0.level(), player.0.terrain());
    player.until(north(), |player| {
        entrances.iter().any(|entrance| entrance.holds(player.at()))
    });
    for area in ["start", "camp", "oasis", "colonnade", "sphinx", "pyramid"] {
        assert!(player.is_on(&format!("{area}-area"), "visited"), "{area}");
    }
    assert_eq!(player.0.boy().restarts, 0);
}

#[test]
fn what_is_high_up_or_over_water_can_be_reached() {
    let player = &mut desert();
    let put = |player: &mut Player, at: Vec3| player.0.put_him_at(shapes::Placement::at(at));
    let scaffold = player
        .0
        .level()
        .item(id("camp-scaffold-1"))
        .unwrap()
        .rotation();
    let starts = [
        ("camp-pack", scaffold * Vec3::new(-4.6, -5.0, 0.0)),
        ("oasis-helmet", Vec3::new(-15.0, 1.0, 0.0)),
    ];
    for (prize, offset) in starts {
        let at = place(player, prize);
        put(player, at + offset);
        climb_to(player, at, |player| {
            player.is_standing() && player.at().distance(at) < 0.9
        });
        player.act();
        assert!(player.is_on(prize, "found"), "{prize}");
    }
    let top = place(player, "fallen-top");
    put(player, top + Vec3::new(-22.0, -10.0, 2.0));
    climb_to(player, top + Vec3::Y * 9.0, |player| {
        player.is_on("fallen-top", "visited")
    });
}

#[test]
fn every_doorway_leads_to_a_tomb_and_every_task_can_be_ticked() {
    let world = desert().0;
    let entrances = landmarks::entrances(world.level(), world.terrain());
    assert!(
        entrances
            .iter()
            .any(|entrance| entrance.destination == Destination::Daily)
    );
    for entrance in entrances {
        if let Destination::Named(name) = entrance.destination {
            assert!(Library::at("nowhere").open::<Tomb>(&name).is_ok(), "{name}");
        }
    }
    for item in world.level().items() {
        if let Kind::Trigger(area) = &item.kind {
            assert_eq!(area.task.is_empty(), item.links.is_empty(), "{}", item.id);
        }
    }
}
