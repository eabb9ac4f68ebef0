//! The stone that is drawn round a tomb's air.

use std::sync::Arc;

use bevy::prelude::*;
use common::tomb::{Shape, View, daily::Day};
use shapes::{
    Recipes,
    tomb::{
        Built,
        shell::{Audience, Ornaments, Shell},
    },
};
use view::{Stage, ToBevy};

#[test]
fn every_ray_from_inside_a_tomb_meets_the_front_of_a_face() {
    let ornaments = Ornaments::new(&Recipes::embedded());
    let mut dice = fastrand::Rng::with_seed(1);
    for (day, shape) in [(1, Shape::Axis), (5, Shape::Branching)] {
        let built = Built::of(&Day(day).tomb(shape), View::Walked).unwrap();
        let shell = Shell::of(&built, &ornaments, Audience::Player);
        // Only the stone itself, which is on no bone.
        let faces: Vec<_> = (shell.rooms.iter().flat_map(shapes::Mesh::faces))
            .filter(|[corner, ..]| corner.weights == [0.0; 4])
            .map(|corners| corners.map(|corner| corner.at))
            .collect();
        for air in &shell.air {
            for _ in 0..8 {
                let from = air.bounds.centre();
                let ray = glam::Vec3::from([(); 3].map(|()| dice.f32() - 0.5));
                let is_hit = |&[a, b, c]: &[glam::Vec3; 3]| {
                    let passes =
                        |p: glam::Vec3, q: glam::Vec3| (p - from).cross(q - from).dot(ray) <= 0.0;
                    (b - a).cross(c - a).dot(from - a) > 0.0
                        && passes(a, b)
                        && passes(b, c)
                        && passes(c, a)
                };
                let sees_sky = ray.y > 0.0 && shell.court.raycast(from, ray).is_some();
                assert!(
                    sees_sky || faces.iter().any(is_hit),
                    "from {from} along {ray}"
                );
            }
        }
    }
}

#[test]
fn far_rooms_are_left_out_in_play_and_come_back_in_an_editor() {
    let built = Arc::new(Built::of(&Day(5).tomb(Shape::Axis), View::Walked).unwrap());
    let eye = built.rooms[0].line[0].to_bevy() + Vec3::Y;
    let mut app = view::headless_app();
    (app.world_mut()).spawn((view::camera(), Transform::from_translation(eye)));
    let mut hidden_after = |change: &dyn Fn(&mut Stage)| {
        change(&mut app.world_mut().resource_mut::<Stage>());
        (0..3).for_each(|_| app.update());
        let mut meshes = (app.world_mut()).query_filtered::<&Visibility, With<Mesh3d>>();
        let is_hidden = |shown: &&Visibility| **shown == Visibility::Hidden;
        meshes.iter(app.world()).filter(is_hidden).count()
    };
    let in_editor = hidden_after(&|stage| stage.show_tomb(&built));
    let in_play = hidden_after(&|stage| stage.begin_world(&sim::World::in_tomb(built.clone())));
    assert!(in_play >= in_editor + built.rooms.len() / 2, "{in_play}");
    assert_eq!(hidden_after(&Stage::end_play), in_editor);
}
