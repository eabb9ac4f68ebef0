//! A player's best times and run of days. Entries are only ever added or bettered, so a wrong
//! clock erases nothing.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Tomb, View, daily::Day};
use crate::{
    store::{self, StoreError},
    text::{ReadError, Source},
};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Times {
    version: u32,
    /// Whether the Ba comes unasked, and whether his best run races along.
    pub hints: bool,
    pub ghost: bool,
    /// The days whose daily tomb he has finished, in any form.
    days: BTreeSet<u32>,
    /// By [`key`].
    best: BTreeMap<String, Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Time {
    pub ticks: u32,
    pub deaths: u32,
}

impl Default for Times {
    fn default() -> Self {
        Self {
            version: VERSION,
            hints: true,
            ghost: true,
            days: BTreeSet::new(),
            best: BTreeMap::new(),
        }
    }
}

/// The same for any two tombs that play alike, seen the same way.
pub fn key(tomb: &Tomb, view: View) -> String {
    format!(
        "{:016x}-{}",
        tomb.fingerprint().unwrap_or_default(),
        view.word()
    )
}

impl Times {
    pub const FILE: &str = "times.ron";
    /// The folder of the runs that set the best times, each named by its [`key`].
    pub const BEST_RUNS: &str = "best";

    fn path(home: &Path) -> PathBuf {
        home.join(Self::FILE)
    }

    pub fn read(home: &Path) -> Result<Self, StoreError> {
        let path = Self::path(home);
        if !store::exists(&path) {
            return Ok(Self::default());
        }
        Self::parse(&store::read(&path)?).map_err(|cause| StoreError::Refused { path, cause })
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        Source::new(bytes, VERSION)?.parse()
    }

    /// Changes what is stored now, so that another window's times are kept. A file that cannot be
    /// read is left as it is.
    pub fn update(home: &Path, change: impl FnOnce(&mut Self)) -> Result<Self, StoreError> {
        let mut times = Self::read(home)?;
        change(&mut times);
        let style = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(2);
        let text = ron::ser::to_string_pretty(&times, style).expect("plain data always serialises");
        store::replace(&Self::path(home), (text + "\n").as_bytes())?;
        Ok(times)
    }

    pub fn best(&self, key: &str) -> Option<Time> {
        self.best.get(key).copied()
    }

    /// `day` is that on which a daily run began.
    pub fn add(&mut self, key: &str, time: Time, day: Option<Day>) {
        let best = self.best.entry(key.to_owned()).or_insert(time);
        *best = time.min(*best);
        self.days.extend(day.map(|day| day.0));
    }

    /// Takes the other's choices and days, and each of its times that is better.
    pub fn absorb(&mut self, other: &Self) {
        (self.hints, self.ghost) = (other.hints, other.ghost);
        self.days.extend(&other.days);
        for (key, &time) in &other.best {
            self.add(key, time, None);
        }
    }

    /// How many days in a row he has finished, up to today or, while today is still open, yesterday.
    pub fn streak(&self, today: Day) -> usize {
        let last = today
            .0
            .saturating_sub(u32::from(!self.days.contains(&today.0)));
        (0..=last)
            .rev()
            .take_while(|day| self.days.contains(day))
            .count()
    }
}
