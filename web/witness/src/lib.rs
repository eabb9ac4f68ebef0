//! The simulation alone as wasm, so that a test can compare it with the native one.
//!
//! Text crosses a byte at a time, which needs no generated glue: [`put`] a question, call a
//! function, and [`take`] its answer.

#![cfg(target_family = "wasm")]
#![expect(unsafe_code, reason = "exports keep their names")]

use std::{cell::RefCell, collections::VecDeque, error::Error, sync::Arc};

use common::tomb::{Shape, View, daily::Day};
use shapes::tomb::Built;
use sim::{World, bot, replay::Replay};

thread_local! {
    static TEXT: RefCell<VecDeque<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn put(byte: u8) {
    TEXT.with_borrow_mut(|text| text.push_back(byte));
}

/// -1 at the end.
#[unsafe(no_mangle)]
extern "C" fn take() -> i32 {
    TEXT.with_borrow_mut(|text| text.pop_front().map_or(-1, i32::from))
}

fn answer(work: impl FnOnce(Vec<u8>) -> Result<String, Box<dyn Error>>) {
    let answer = work(TEXT.take().into()).unwrap_or_else(|error| error.to_string());
    TEXT.set(answer.into_bytes().into());
}

/// From a run to its hash.
#[unsafe(no_mangle)]
extern "C" fn verify() {
    answer(|run| Ok(format!("{:016x}", Replay::read(&run)?.verify()?)));
}

/// The bot's run of a day's tomb.
#[unsafe(no_mangle)]
extern "C" fn play_daily(day: u32, is_branching: bool, is_side_on: bool) {
    let shape = if is_branching {
        Shape::Branching
    } else {
        Shape::Axis
    };
    let view = if is_side_on { View::Side } else { View::Walked };
    answer(|_| {
        let tomb = Day(day).tomb(shape);
        let played = bot::play(World::in_tomb(Arc::new(Built::of(&tomb, view)?)));
        let run = Replay::of(tomb, &played.world, played.inputs, Some(Day(day)));
        Ok(run.ok_or("it is no tomb")?.write())
    });
}
