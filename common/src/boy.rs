//! The boy's numbers, in metres and seconds. The simulation moves him by these, and models and
//! layouts are built to fit them.

pub const HEIGHT: f32 = 1.25;
pub const RADIUS: f32 = 0.22;
/// The highest ledge he walks up without jumping.
pub const STEP: f32 = 0.32;
/// The steepest slope he stands on, as the upward part of its normal: 50°.
pub const STEEPEST: f32 = 0.643;

pub const WALK_SPEED: f32 = 1.5;
pub const RUN_SPEED: f32 = 4.0;
pub const PUSH_SPEED: f32 = 1.15;
/// How far the stick is pushed when a walk becomes a run.
pub const RUN_STICK: f32 = 0.55;
pub const ACCELERATION: f32 = 20.0;
pub const BRAKING: f32 = 26.0;
pub const REVERSING: f32 = 36.0;
pub const AIR_ACCELERATION: f32 = 10.0;
/// In radians a second.
pub const TURN_SPEED: f32 = 12.0;

pub const JUMP_HEIGHT: f32 = 1.15;
/// From leaving the ground to the top of a full jump.
pub const JUMP_TIME: f32 = 0.36;
pub const JUMP_SPEED: f32 = 2.0 * JUMP_HEIGHT / JUMP_TIME;
pub const GRAVITY: f32 = JUMP_SPEED / JUMP_TIME;
pub const FALLING_GRAVITY: f32 = 1.7 * GRAVITY;
/// Cuts a jump short once the button is let go.
pub const RELEASED_GRAVITY: f32 = 2.8 * GRAVITY;
pub const FASTEST_FALL: f32 = 30.0;
/// How long after running off an edge he can still jump.
pub const COYOTE_TIME: f32 = 0.12;
/// How long before landing a press of jump still counts.
pub const JUMP_BUFFER: f32 = 0.15;
pub const FATAL_FALL: f32 = 6.5;

pub const LEVER_REACH: f32 = 1.25;
pub const READING_REACH: f32 = 2.2;

pub const SPRINT_SPEED: f32 = 5.6;
/// How long he runs before he sprints.
pub const SPRINT_DELAY: f32 = 0.8;
/// How long a sprint must be for him to stop and pant, and how long he then does.
pub const WINDED_AFTER: f32 = 6.0;
pub const WINDED_TIME: f32 = 3.0;

pub const DUCKED_HEIGHT: f32 = 0.72;
/// Sliding, diving and rolling.
pub const SLIDING_HEIGHT: f32 = 0.6;
/// Under a roof lower than this, a sneak becomes a crawl.
pub const SNEAKING_ROOM: f32 = 1.05;
pub const SNEAK_SPEED: f32 = 1.3;
pub const CRAWL_SPEED: f32 = 0.8;
/// The speed at which ducking becomes a slide, and at which the slide ends.
pub const SLIDE_FROM: f32 = 3.0;
pub const SLIDE_UNTIL: f32 = 1.5;
pub const SLIDE_FRICTION: f32 = 4.5;

/// The falls from which he lands on a knee, sprawls, stumbles into a roll, and rolls.
pub const LANDING_HEIGHTS: [f32; 4] = [1.5, 2.3, 3.0, 4.0];
pub const KNEEL_TIME: f32 = 0.4;
pub const SPRAWL_TIME: f32 = 1.3;
pub const SCRAMBLE_TIME: f32 = 0.45;
pub const STUMBLE_TIME: f32 = 0.25;
pub const ROLL_TIME: f32 = 0.55;
/// The slowest that he rolls.
pub const ROLL_SPEED: f32 = 2.6;

/// How soon after a running jump ducking makes it a dive, and the fastest that a dive rises.
pub const DIVE_WINDOW: f32 = 0.25;
pub const DIVE_RISE: f32 = 3.0;
/// How fast a back tuck drifts backwards.
pub const TUCK_SPEED: f32 = 1.0;
/// How far beyond his body a wall can be kicked, and the shares of a run and a jump that it gives.
pub const WALL_KICK_REACH: f32 = 0.2;
pub const WALL_KICK_OUT: f32 = 0.95;
pub const WALL_KICK_UP: f32 = 0.92;

/// How much of a circle the stick must make for a spin, and within how long. Keys make seven eighths.
pub const SPIN_WINDING: f32 = 0.85;
pub const SPIN_WINDOW: f32 = 0.6;
pub const SPIN_TIME: f32 = 0.6;
/// With more spins than this still in his head, he sits down. One wears off in the time he sits.
pub const DIZZY_SPINS: f32 = 2.0;
pub const DIZZY_TIME: f32 = 3.0;

/// How long duck is held before he sits, and again before he sleeps.
pub const SIT_HOLD: f32 = 2.2;
pub const SLEEP_AFTER: f32 = 40.0;
pub const GET_UP_TIME: f32 = 0.7;

/// How far above his feet a ledge can be caught, and how far beyond his body.
pub const LOWEST_CATCH: f32 = 0.55;
pub const HIGHEST_CATCH: f32 = 1.6;
pub const CATCH_REACH: f32 = 0.15;
/// From a ledge caught lower than this he goes straight on up.
pub const LOW_CATCH: f32 = 0.9;
/// From a ledge down to his feet as he hangs.
pub const HANG_DEPTH: f32 = 1.15;
pub const SHIMMY_SPEED: f32 = 0.8;
pub const CLAMBER_TIME: f32 = 1.45;
/// How many times as fast he clambers from a low catch, or on and off the top of a ladder.
pub const BRISK_CLAMBER: f32 = 1.5;
/// How long after letting go he catches nothing.
pub const LET_GO_TIME: f32 = 0.3;

pub const LADDER_SPEED: f32 = 1.5;
/// From one rung to the next, counted down from a ladder's top.
pub const RUNG: f32 = 0.25;

/// From his hands on a rope down to his feet.
pub const ROPE_HANG: f32 = 1.3;
/// How near a rope must be for him to catch it, and how near if he is going its way.
pub const ROPE_CATCH: f32 = 0.45;
pub const ROPE_REACH: f32 = 0.7;
pub const ROPE_UP_SPEED: f32 = 1.5;
pub const ROPE_DOWN_SPEED: f32 = 3.4;
/// The accelerations of throwing his weight with the swing, and against it.
pub const ROPE_PUMP: f32 = 3.2;
pub const ROPE_BRAKE: f32 = 4.5;
/// The share of his speed that a swing left alone loses in a second.
pub const ROPE_DRAG: f32 = 0.3;
/// The highest that he swings, as the cosine of 56°.
pub const SWING_LIMIT: f32 = 0.559;
/// What leaping off adds to the swing: upwards, and the way he steers.
pub const LEAP_UP: f32 = 4.6;
pub const LEAP_OUT: f32 = 2.0;

/// How far above his hands a hook point must be, and how squarely before him, as a cosine.
pub const HOOK_RISE: f32 = 1.0;
pub const HOOK_AIM: f32 = 0.5;
pub const HOOK_SPEED: f32 = 24.0;
/// How fast he winds it in, and how high its rope lifts him over the floor that he threw it from.
pub const REEL_SPEED: f32 = 5.0;
pub const HOOK_LIFT: f32 = 0.45;

/// How fast a slip face carries him down while he treads on it.
pub const SLIP_SPEED: f32 = 0.8;

/// Water slows him from the first depth, and floats him from the second: his chest.
pub const WADE_DEPTH: f32 = 0.2;
pub const SWIM_DEPTH: f32 = 0.95;
/// The share of his speed that is left in water up to his chest.
pub const WADE_SHARE: f32 = 0.45;
/// With a gentle push of the stick, and with a full one.
pub const SWIM_SPEEDS: [f32; 2] = [1.2, 2.6];
pub const UNDERWATER_SPEEDS: [f32; 2] = [1.3, 2.7];
pub const SWIM_ACCELERATION: f32 = 5.0;
/// How fast he dives and comes up, and how fast he drifts up when left alone.
pub const SINK_SPEED: f32 = 1.8;
pub const DRIFT_SPEED: f32 = 0.3;
/// How fast he heaves himself up from the surface.
pub const HEAVE_SPEED: f32 = 4.8;
pub const SHAKE_TIME: f32 = 1.1;

pub const PICK_UP_REACH: f32 = 1.1;
pub const PICK_UP_TIME: f32 = 0.55;
pub const THROW_TIME: f32 = 0.6;
pub const THROW_FORWARD: f32 = 12.0;
pub const THROW_UP: f32 = 4.5;
pub const SWING_TIME: f32 = 0.6;
pub const SWING_REACH: f32 = 1.4;
/// The speed that a swung tool gives what it hits.
pub const SWING_BLOW: f32 = 11.0;

/// The least time that he lies limp, and how quickly he then slides to a stop.
pub const LIMP_TIME: f32 = 0.6;
pub const LIMP_FRICTION: f32 = 9.0;
pub const RISE_TIME: f32 = 1.0;
