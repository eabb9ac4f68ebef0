//! How long a tomb takes to build and to play with no window.

use std::{sync::Arc, time::Instant};

use common::tomb::{
    Shape, View,
    generate::{Difficulty, Recipe},
};
use shapes::tomb::Built;
use sim::{TICK, World, bot};

fn main() {
    println!(
        "{:<28} {:>24} {:>30} {:>22}",
        "Mean of seeds from 1,001",
        "build (goal 20 ms)",
        "replay (goal 200 × real time)",
        "the bot's whole go"
    );
    for (difficulty, shape, view, count) in [
        (Difficulty::Easy, Shape::Axis, View::Side, 30),
        (Difficulty::Hard, Shape::Axis, View::Side, 30),
        (Difficulty::Hard, Shape::Branching, View::Walked, 30),
        (Difficulty::Vast, Shape::Branching, View::Walked, 4),
    ] {
        let (mut building, mut playing, mut replaying, mut played_for) = (0.0, 0.0, 0.0, 0.0);
        for seed in 1001..1001 + count {
            let tomb = Recipe {
                seed,
                difficulty,
                shape,
            }
            .generate()
            .tomb;
            let built = || Arc::new(Built::of(&tomb, view).expect("generated tombs can be built"));
            let mut world = timed(&mut building, || World::in_tomb(built()));
            let played = timed(&mut playing, || bot::play(world.clone()));
            timed(&mut replaying, || {
                played.inputs.iter().for_each(|&input| world.step(input))
            });
            played_for += played.inputs.len() as f32 * TICK;
        }
        let mean = |seconds: f32| 1000.0 * seconds / count as f32;
        let name = format!("{difficulty:?}, {shape:?}, {}", view.word());
        println!(
            "{name:<28} {:>21.1} ms {:>28.0} × {:>19.0} ms",
            mean(building),
            played_for / replaying,
            mean(playing)
        );
    }
}

fn timed<T>(total: &mut f32, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *total += began.elapsed().as_secs_f32();
    result
}
