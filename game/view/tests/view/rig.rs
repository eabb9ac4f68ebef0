//! The rig's parts, on a creature that is nothing like the boy.

use bevy::prelude::*;
use shapes::{Bone, Model};
use sim::TICK;
use view::{ToShapes, rig::*};

/// Four legs 0.9 m long, and a tail of three bones.
fn beast() -> Skeleton {
    let mut bones = vec![Bone::default()];
    let mut add = |name: String, parent, at: Vec3| {
        bones.push(Bone {
            name,
            parent,
            at: at.to_shapes(),
            ..default()
        });
        bones.len() - 1
    };
    let hips = add("hips".into(), 0, vec3(0.0, 0.95, 0.0));
    for (end, z) in [("hind", -0.5), ("fore", 0.5)] {
        for (side, x) in [("l", 0.15), ("r", -0.15)] {
            let joints = [("hip", 0.95, 0.0), ("knee", 0.5, 0.05), ("paw", 0.05, 0.0)];
            joints.iter().fold(hips, |parent, (name, y, ahead)| {
                add(
                    format!("{end}_{name}_{side}"),
                    parent,
                    vec3(x, *y, z + ahead),
                )
            });
        }
    }
    (0..3).fold(hips, |parent, link| {
        add(
            format!("tail_{link}"),
            parent,
            vec3(0.0, 0.95, -0.6 - 0.2 * link as f32),
        )
    });
    Skeleton::of(&Model { bones, ..default() })
}

#[test]
fn four_feet_fall_in_order_without_sliding_and_a_tail_hangs_behind() {
    let skeleton = beast();
    let hind = skeleton.limbs(["hind_hip", "hind_knee", "hind_paw"], Vec3::NEG_Z);
    let fore = skeleton.limbs(["fore_hip", "fore_knee", "fore_paw"], Vec3::Z);
    let legs = [hind[0], fore[0], hind[1], fore[1]];
    let tread = |leg: Limb| Tread {
        home: skeleton.rest(leg.bones[2]).with_y(0.0),
        splay: 0.0,
        beat: 0.25,
        lift: 1.0,
    };
    let manner = Manner {
        stride_time: 0.9,
        running: 0.0,
        treads: legs.map(tread),
    };
    let mut walker = Walker {
        at: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        velocity: Vec3::Z * 1.2,
    };
    let mut gait = Gait::new(&skeleton, legs, 0.0, &walker, &manner);
    let links = ["tail_0", "tail_1", "tail_2"].map(|name| skeleton.bone(name));
    let looseness = Looseness {
        pace: 6.0,
        weight: 9.8,
        drag: 1.0,
        bend: 0.6,
    };
    let mut tail = Chain::new(&skeleton, &links, Vec3::NEG_Z * 0.2, looseness);

    let (mut falls, mut planted) = (Vec::new(), [None; 4]);
    let mut pose = skeleton.pose(walker.at);
    for _ in 0..600 {
        walker.at += walker.velocity * TICK;
        gait.walk(&walker, &manner, |_| Some(0.0));
        pose.bones[1].translation = walker.point(skeleton.rest(1));
        pose.bones[1].translation.y -= gait.dip(&skeleton, &pose);
        gait.pose_legs(&skeleton, &mut pose, &walker);
        tail.swing(&skeleton, &mut pose);
        for (index, foot) in gait.feet.iter().enumerate() {
            let paw = pose.bones[legs[index].bones[2]] * (Vec3::NEG_Y * 0.05);
            falls.extend((foot.is_planted() && planted[index].is_none()).then_some(index));
            planted[index] = foot.is_planted().then(|| planted[index].unwrap_or(paw));
            assert!(planted[index].is_none_or(|at: Vec3| at.distance(paw) < 0.02));
        }
    }
    assert!(
        falls.len() > 40
            && falls[12..]
                .windows(2)
                .all(|pair| pair[1] == (pair[0] + 1) % 4),
        "{falls:?}"
    );
    let [root, _, tip] = links.map(|link| pose.bones[link].translation);
    assert!(tip.y < root.y - 0.2 && tip.z < root.z, "{root} to {tip}");
}
