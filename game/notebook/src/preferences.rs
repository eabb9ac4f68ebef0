//! What the player has chosen in the notebook.

use std::ops::RangeInclusive;

use common::wardrobe::{Appearance, Dyed, Dyes};
use serde::{Deserialize, Serialize};

use crate::{bindings::Bindings, filed::Record};

common::choices! {
    pub enum TextSize {
        Usual = "Usual",
        Large = "Large",
        Largest = "Largest",
    }
}

impl TextSize {
    pub fn scale(self) -> f32 {
        [1.0, 1.15, 1.3][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// Both in hundredths of the usual.
    pub volume: u8,
    pub look_speed: u8,
    pub inverts_look: bool,
    pub low_figures: bool,
    pub banded_light: bool,
    pub text_size: TextSize,
    pub reduced_motion: bool,
    pub left_handed: bool,
    pub bindings: Bindings,
    /// With none, he wears what each place dresses him in.
    pub appearance: Option<Appearance>,
    pub dyes: Dyes,
}

impl Preferences {
    pub const VOLUMES: RangeInclusive<u8> = 0..=100;
    pub const LOOK_SPEEDS: RangeInclusive<u8> = 40..=200;
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 100,
            look_speed: 100,
            inverts_look: false,
            low_figures: false,
            banded_light: false,
            text_size: TextSize::Usual,
            reduced_motion: false,
            left_handed: false,
            bindings: Bindings::default(),
            appearance: None,
            dyes: Dyes::new(),
        }
    }
}

impl Record for Preferences {
    const NAME: &str = "settings";

    fn merge(&mut self, was: &Self, now: &Self) {
        // Taken apart, so that a new setting cannot be forgotten here.
        macro_rules! take_changed {
            ($($field:ident)*) => {
                let Self { $($field,)* dyes: _ } = now;
                $(if *$field != was.$field {
                    self.$field.clone_from($field);
                })*
            };
        }
        take_changed!(volume look_speed inverts_look low_figures banded_light text_size reduced_motion left_handed bindings appearance);
        for part in Dyed::ALL
            .iter()
            .filter(|part| was.dyes.get(part) != now.dyes.get(part))
        {
            self.dyes.remove(part);
            self.dyes
                .extend(now.dyes.get(part).map(|dye| (*part, *dye)));
        }
        for (value, range) in [
            (&mut self.volume, Self::VOLUMES),
            (&mut self.look_speed, Self::LOOK_SPEEDS),
        ] {
            *value = (*value).clamp(*range.start(), *range.end());
        }
    }
}
