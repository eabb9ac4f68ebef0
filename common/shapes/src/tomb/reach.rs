//! Every jump, ledge, crawl and swing of a tomb, held against the boy's own numbers. A change to
//! either that breaks one of these does not compile.

use common::boy::*;

use super::{LEVEL, rooms::*, ways::*};

/// A lower bound on a jump's time in the air, since he falls faster than he rises.
const AIR_TIME: f32 = JUMP_TIME * 1.75;
const SHORTEST_JUMP: f32 = RUN_SPEED * AIR_TIME;
/// At a sprint, from the last moment of coyote time, and onto his toes.
const LONGEST_JUMP: f32 = SPRINT_SPEED * (2.0 * JUMP_TIME + COYOTE_TIME) + 2.0 * RADIUS;
const HIGHEST_LEDGE: f32 = JUMP_HEIGHT + HIGHEST_CATCH;

const _: () = {
    // What is in no plan can be passed with full hands.
    assert!(WELL < SHORTEST_JUMP && PIT < SHORTEST_JUMP && TRENCH.0 < SHORTEST_JUMP);
    assert!(TRENCH.1 < JUMP_HEIGHT && KERB < JUMP_HEIGHT && PIER_GAP > 2.0 * RADIUS + 0.2);
    assert!(CRAWL_HEIGHT > DUCKED_HEIGHT && HEAP_SHORT < STEP);
    // A loft or a crypt needs his hands, and he can stand over it and under it.
    assert!(LOFT_HEIGHT > JUMP_HEIGHT + STEP && LOFT_HEIGHT < HIGHEST_LEDGE);
    assert!(LOFT_ROOM > HEIGHT && LOFT_HEIGHT - SLAB > HEIGHT);
    assert!(POOL_DEPTH > SWIM_DEPTH);
    // Only the hook crosses its pit, and only sand gets him up its face. Both have smooth walls.
    assert!(HOOK_PIT > LONGEST_JUMP && 2.0 * LEVEL > HIGHEST_LEDGE);
    let rise = RING_HEIGHT - ROPE_HANG;
    assert!(rise > HOOK_RISE && rise * rise + HOOK_PIT * HOOK_PIT < HOOK_REACH * HOOK_REACH);
    // No shaft or drop kills him, even from the top of a jump.
    assert!(3.0 * LEVEL + JUMP_HEIGHT < FATAL_FALL);
    assert!(2.0 * LEVEL + LOFT_HEIGHT + (LOFT_ROOM - HEIGHT) < FATAL_FALL);
    // Nobody sprints through Medjed's gaze within his warning of 0.6 s.
    assert!(MEDJED_STRETCH - 2.0 > 0.6 * SPRINT_SPEED);
};
