//! A run as a file: the tomb, the inputs, and what is claimed of them.

use std::{path::Path, sync::Arc};

use common::{
    document::Document,
    number::TICKS_PER_SECOND,
    store::{self, StoreError},
    text::{ReadError, Source},
    tomb::{Tomb, View, daily::Day},
};
use serde::{Deserialize, Serialize};
use shapes::tomb::{Built, Unbuildable};

use crate::{Input, Reply, World};

/// Raise it with any change that makes the same inputs play differently in a tomb.
pub const RULES: u32 = 1;
/// Of the file.
const VERSION: u32 = 1;
/// Six hours.
const MOST_INPUTS: u64 = 6 * 3600 * TICKS_PER_SECOND as u64;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The [`RULES`] that it was played under.
    pub rules: u32,
    pub tomb: Tomb,
    pub view: View,
    /// For a daily run, the day on which it began.
    pub day: Option<Day>,
    /// Claimed.
    pub ticks: u32,
    pub deaths: u32,
    /// Every one that the world was stepped with, from its start.
    pub inputs: Vec<Input>,
}

/// Why a run is not to be believed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Falsehood {
    #[error("it was played under version {0} of the rules, and this is version {RULES}")]
    OtherRules(u32),
    #[error("its tomb is not the daily tomb of its day")]
    NotTheDaily,
    #[error("its tomb cannot be built: {0}")]
    Unbuildable(#[from] Unbuildable),
    #[error("he does not get out with the falcon")]
    Unfinished,
    #[error("it claims {claimed} ticks, and took {played}")]
    Ticks { claimed: u32, played: u32 },
    #[error("it claims {claimed} deaths, and had {played}")]
    Deaths { claimed: u32, played: u32 },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
struct File {
    version: u32,
    rules: u32,
    view: View,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    day: Option<u32>,
    ticks: u32,
    deaths: u32,
    /// The text of its file.
    tomb: String,
    /// How many ticks in a row, the stick's east and south, and the buttons.
    inputs: Vec<(u32, i8, i8, u16)>,
}

impl Replay {
    pub const ENDING: &str = ".run.ron";

    /// Of a world that has been stepped with `inputs` from the start of `tomb`.
    pub fn of(tomb: Tomb, world: &World, inputs: Vec<Input>, day: Option<Day>) -> Option<Self> {
        let run = world.run()?;
        Some(Self {
            rules: RULES,
            tomb,
            view: world.tomb()?.view,
            day,
            ticks: run.ticks,
            deaths: run.deaths,
            inputs,
        })
    }

    /// The world that its inputs begin in.
    pub fn start(&self) -> Result<World, Falsehood> {
        if self.rules != RULES {
            return Err(Falsehood::OtherRules(self.rules));
        }
        Ok(World::in_tomb(Arc::new(Built::of(&self.tomb, self.view)?)))
    }

    /// Trusts only the tomb and the inputs. Gives the hash of the world that they end in, which is
    /// the same on every platform.
    pub fn verify(&self) -> Result<u64, Falsehood> {
        let mut world = self.start()?;
        let daily = self.day.map(|day| day.tomb(self.tomb.header.shape));
        if daily.is_some_and(|daily| daily.fingerprint() != self.tomb.fingerprint()) {
            return Err(Falsehood::NotTheDaily);
        }
        self.inputs.iter().for_each(|&input| world.step(input));
        let run = world
            .run()
            .filter(|run| run.is_finished)
            .ok_or(Falsehood::Unfinished)?;
        if run.ticks != self.ticks {
            Err(Falsehood::Ticks {
                claimed: self.ticks,
                played: run.ticks,
            })
        } else if run.deaths != self.deaths {
            Err(Falsehood::Deaths {
                claimed: self.deaths,
                played: run.deaths,
            })
        } else {
            Ok(world.hash())
        }
    }

    pub fn write(&self) -> String {
        let runs = self.inputs.chunk_by(PartialEq::eq);
        let file = File {
            version: VERSION,
            rules: self.rules,
            view: self.view,
            day: self.day.map(|day| day.0),
            ticks: self.ticks,
            deaths: self.deaths,
            tomb: self.tomb.write(),
            inputs: runs
                .map(|same| {
                    (
                        same.len() as u32,
                        same[0].east,
                        same[0].south,
                        buttons(same[0]),
                    )
                })
                .collect(),
        };
        let style = ron::ser::PrettyConfig::new()
            .new_line("\n")
            .struct_names(true)
            .depth_limit(1)
            .separator("")
            .escape_strings(false);
        ron::ser::to_string_pretty(&file, style).expect("plain data always serialises") + "\n"
    }

    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::read(&store::read(path)?).map_err(|cause| StoreError::Refused {
            path: path.into(),
            cause,
        })
    }

    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let source = Source::new(bytes, VERSION)?;
        let file: File = source.parse()?;
        if file
            .inputs
            .iter()
            .map(|same| u64::from(same.0))
            .sum::<u64>()
            > MOST_INPUTS
        {
            return Err(source.error(None, "inputs", "the run is past the limit of six hours"));
        }
        let tomb = Tomb::read(file.tomb.as_bytes())
            .map_err(|error| source.error(None, "tomb", format!("in its tomb: {error}")))?;
        let repeated = |(count, east, south, bits): (u32, i8, i8, u16)| {
            std::iter::repeat_n(
                Input {
                    east,
                    south,
                    ..pressed(bits)
                },
                count as usize,
            )
        };
        Ok(Self {
            rules: file.rules,
            tomb,
            view: file.view,
            day: file.day.map(Day),
            ticks: file.ticks,
            deaths: file.deaths,
            inputs: file.inputs.into_iter().flat_map(repeated).collect(),
        })
    }
}

/// Jump, duck, act, limp, restart and hint from the lowest bit, and above them the reply.
fn buttons(input: Input) -> u16 {
    let reply = match input.reply {
        None => 0,
        Some(Reply::Back) => 1,
        Some(Reply::Name(place)) => 2 + u16::from(place),
    };
    let held = [
        input.hint,
        input.restart,
        input.limp,
        input.act,
        input.duck,
        input.jump,
    ];
    held.into_iter()
        .fold(reply, |bits, is_held| bits << 1 | u16::from(is_held))
}

fn pressed(bits: u16) -> Input {
    let [jump, duck, act, limp, restart, hint] = std::array::from_fn(|bit| bits >> bit & 1 == 1);
    let reply = match bits >> 6 {
        0 => None,
        1 => Some(Reply::Back),
        place => Some(Reply::Name((place - 2) as u8)),
    };
    Input {
        jump,
        duck,
        act,
        limp,
        restart,
        hint,
        reply,
        ..Input::default()
    }
}
