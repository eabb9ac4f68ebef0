//! Every kind of item, with its settings and ports.
//!
//! A new kind is one entry in `catalogue.rs`, its behaviour in `sim`, and its look in
//! `assets/models`. Editors need nothing.

mod catalogue;
mod choices;
mod landmarks;

pub use catalogue::*;
pub use choices::*;

use crate::{
    settings::{Setting, Settings, Value},
    signal::{Input, Output},
};

/// What is known of a kind apart from its settings.
#[derive(Debug)]
pub struct About {
    /// Its name in files.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub page: Page,
    /// The name of its icon in the Phosphor font.
    pub icon: &'static str,
    inputs: &'static [Input],
    outputs: &'static [Output],
}

macro_rules! kinds {
    ($(
        $(#[doc = $help:literal])+
        $name:ident($label:literal, $page:ident, $icon:literal)
        $(inputs $inputs:tt)? $(outputs $outputs:tt)?
        { $($settings:tt)* }
    )*) => {
        crate::settings! { $($(#[doc = $help])+ pub struct $name { $($settings)* })* }

        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        pub enum Kind { $($name($name)),* }

        $(impl From<$name> for Kind {
            fn from(settings: $name) -> Self {
                Self::$name(settings)
            }
        })*

        impl Kind {
            /// One of each, with default settings.
            pub fn all() -> Vec<Self> {
                vec![$($name::default().into()),*]
            }

            pub fn about(&self) -> &'static About {
                match self {$(
                    Self::$name(_) => const { &About {
                        key: stringify!($name),
                        label: $label,
                        help: concat!($($help),+).trim_ascii(),
                        page: Page::$page,
                        icon: $icon,
                        inputs: kinds!(@ports $($inputs)?),
                        outputs: kinds!(@ports $($outputs)?),
                    } },
                )*}
            }

            pub(super) fn settings(&self) -> &dyn Settings {
                match self { $(Self::$name(settings) => settings),* }
            }

            pub(super) fn settings_mut(&mut self) -> &mut dyn Settings {
                match self { $(Self::$name(settings) => settings),* }
            }
        }
    };
    (@ports) => { &[] };
    (@ports $ports:tt) => { &$ports };
}

use kinds;

impl Kind {
    /// Those that a palette offers.
    pub fn offered() -> Vec<Self> {
        let mut kinds = Self::all();
        kinds.retain(|kind| !matches!(kind, Self::Foreign(_)));
        kinds
    }

    pub fn inputs(&self) -> &'static [Input] {
        let inputs = self.about().inputs;
        match self {
            Self::Sequence(sequence) => inputs.get(..=sequence.steps as usize).unwrap_or(inputs),
            Self::Foreign(foreign) if !foreign.wired => &[],
            _ => inputs,
        }
    }

    pub fn outputs(&self) -> &'static [Output] {
        match self {
            Self::Foreign(foreign) if !foreign.wired => &[],
            _ => self.about().outputs,
        }
    }

    pub fn input_index(&self, key: &str) -> Option<usize> {
        self.inputs().iter().position(|input| input.key == key)
    }

    pub fn output_index(&self, key: &str) -> Option<usize> {
        self.outputs().iter().position(|output| output.key == key)
    }

    pub fn has_ports(&self) -> bool {
        !self.inputs().is_empty() || !self.outputs().is_empty()
    }

    /// Logic has no body in the world; the circuit alone decides its outputs.
    pub fn is_logic(&self) -> bool {
        self.about().page == Page::Logic
    }

    /// Whether only editors draw it.
    pub fn is_unseen(&self) -> bool {
        matches!(self, Self::Start(_) | Self::SideView(_) | Self::Trigger(_))
    }

    /// Whether it is part of the sand, instead of standing on it.
    pub fn shapes_ground(&self) -> bool {
        self.about().page == Page::Ground
    }

    /// Makes it a later one of its sort, if it has a `seed`.
    pub fn reseed(&mut self, by: u32) {
        if let Some(Value::Count(seed)) = self.get("seed") {
            self.set("seed", Value::Count(seed + by));
        }
    }

    /// Whether it has a switch called `key`, and that switch is on.
    pub fn is_switched(&self, key: &str) -> bool {
        self.get(key) == Some(Value::Switch(true))
    }
}

impl Settings for Kind {
    fn described(&self) -> &'static [Setting] {
        self.settings().described()
    }

    fn get(&self, key: &str) -> Option<Value> {
        self.settings().get(key)
    }

    fn default_of(&self, key: &str) -> Option<Value> {
        self.settings().default_of(key)
    }

    fn store(&mut self, key: &str, value: Value) {
        self.settings_mut().store(key, value);
    }
}
