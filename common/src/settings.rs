//! Each setting is described once, with [`settings!`](crate::settings!).
//!
//! Editors, the file writer, validation, search and the reference page all work from these
//! descriptions, so none of them names a particular setting.

use std::fmt;

use glam::Vec3;

use crate::number;

/// How far from its item a point may be along each axis.
const FARTHEST_POINT: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    /// Its name in files.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub form: Form,
    /// Which of its item's own axes this measures; the scale handle works through these.
    pub axes: Axes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Number {
        min: f32,
        max: f32,
        unit: &'static str,
    },
    Count {
        min: u32,
        max: u32,
    },
    Switch,
    Choice(&'static [Choice]),
    Text {
        max_chars: usize,
        multiline: bool,
        /// It is shown in hieroglyphs.
        in_signs: bool,
    },
    Points {
        max: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub key: &'static str,
    pub label: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Count(u32),
    Switch(bool),
    Choice(Choice),
    Text(String),
    Points(Points),
}

/// Places in an item's own space.
pub type Points = Vec<Vec3>;

pub type Axes = [bool; 3];
pub const X: Axes = [true, false, false];
pub const Y: Axes = [false, true, false];
pub const Z: Axes = [false, false, true];
pub const XZ: Axes = [true, false, true];
pub const XYZ: Axes = [true; 3];

pub const fn amount(label: &'static str, min: f32, max: f32, unit: &'static str) -> Setting {
    Setting::new(label, Form::Number { min, max, unit })
}

pub const fn metres(label: &'static str, min: f32, max: f32) -> Setting {
    amount(label, min, max, "m")
}

pub const fn seconds(label: &'static str, min: f32, max: f32) -> Setting {
    amount(label, min, max, "s")
}

pub const fn degrees(label: &'static str, min: f32, max: f32) -> Setting {
    amount(label, min, max, "°")
}

pub const fn fraction(label: &'static str) -> Setting {
    amount(label, 0.0, 1.0, "")
}

pub const fn count(label: &'static str, min: u32, max: u32) -> Setting {
    Setting::new(label, Form::Count { min, max })
}

pub const fn switch(label: &'static str) -> Setting {
    Setting::new(label, Form::Switch)
}

pub const fn choice(label: &'static str, choices: &'static [Choice]) -> Setting {
    Setting::new(label, Form::Choice(choices))
}

pub const fn line(label: &'static str) -> Setting {
    Setting::new(
        label,
        Form::Text {
            max_chars: 200,
            multiline: false,
            in_signs: false,
        },
    )
}

pub const fn paragraph(label: &'static str) -> Setting {
    text(label, 2000)
}

pub const fn text(label: &'static str, max_chars: usize) -> Setting {
    Setting::new(
        label,
        Form::Text {
            max_chars,
            multiline: true,
            in_signs: false,
        },
    )
}

pub const fn writing(label: &'static str) -> Setting {
    Setting::new(
        label,
        Form::Text {
            max_chars: 600,
            multiline: true,
            in_signs: true,
        },
    )
}

pub const fn points(label: &'static str, max: usize) -> Setting {
    Setting::new(label, Form::Points { max })
}

impl Setting {
    const fn new(label: &'static str, form: Form) -> Self {
        Self {
            key: "",
            label,
            help: "",
            form,
            axes: [false; 3],
        }
    }

    pub const fn named(self, key: &'static str, help: &'static str) -> Self {
        Self {
            key,
            help: help.trim_ascii(),
            ..self
        }
    }

    pub const fn along(self, axes: Axes) -> Self {
        Self { axes, ..self }
    }

    /// Why `value` cannot stand in a file, if it cannot.
    pub fn objection(&self, value: &Value) -> Option<String> {
        let key = self.key;
        let fits = match (self.form, value) {
            (Form::Number { .. }, Value::Number(n)) if !n.is_finite() => {
                return Some(format!("`{key}` is {n}, which is not a finite number"));
            }
            (Form::Text { max_chars, .. }, Value::Text(text)) => {
                return (text.chars().count() > max_chars)
                    .then(|| format!("`{key}` is past the limit of {max_chars} characters"));
            }
            (Form::Points { max }, Value::Points(points)) => {
                let is_near = |point: &Vec3| point.abs().cmple(Vec3::splat(FARTHEST_POINT)).all();
                let fits = points.len() <= max && points.iter().all(is_near);
                return (!fits).then(|| format!("`{key}` is past its limit of {}", self.form));
            }
            (Form::Number { min, max, .. }, Value::Number(n)) => (min..=max).contains(n),
            (Form::Count { min, max }, Value::Count(n)) => (min..=max).contains(n),
            _ => true,
        };
        (!fits).then(|| format!("`{key}` is {value}, outside its limits of {}", self.form))
    }

    /// The nearest value that a file can hold; none for a value of another form, or for NaN.
    pub fn nearest(&self, value: Value) -> Option<Value> {
        match (self.form, value) {
            (Form::Number { min, max, .. }, Value::Number(n)) if !n.is_nan() => {
                Some(Value::Number(number::round(n.clamp(min, max))))
            }
            (Form::Count { min, max }, Value::Count(n)) => Some(Value::Count(n.clamp(min, max))),
            (Form::Text { max_chars, .. }, Value::Text(text)) => {
                Some(Value::Text(text.chars().take(max_chars).collect()))
            }
            (Form::Choice(choices), Value::Choice(choice)) if choices.contains(&choice) => {
                Some(Value::Choice(choice))
            }
            (Form::Points { max }, Value::Points(points)) => {
                let kept = points.into_iter().filter(|point| !point.is_nan()).take(max);
                let tidy = |n: f32| number::round(n.clamp(-FARTHEST_POINT, FARTHEST_POINT));
                Some(Value::Points(kept.map(|point| point.map(tidy)).collect()))
            }
            (Form::Switch, value @ Value::Switch(_)) => Some(value),
            _ => None,
        }
    }
}

/// The values allowed, in words.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number {
                min,
                max,
                unit: unit @ ("" | "°"),
            } => write!(f, "{min} to {max}{unit}"),
            Self::Number { min, max, unit } => write!(f, "{min} to {max} {unit}"),
            Self::Count { min, max } => write!(f, "{min} to {max}"),
            Self::Switch => write!(f, "true, false"),
            Self::Text { max_chars, .. } => write!(f, "up to {max_chars} characters"),
            Self::Points { max } => {
                write!(f, "{max} points at most, each within {FARTHEST_POINT} m")
            }
            Self::Choice(choices) => {
                let keys: Vec<_> = choices.iter().map(|choice| choice.key).collect();
                f.write_str(&keys.join(", "))
            }
        }
    }
}

/// The value as a file holds it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(n) => n.fmt(f),
            Self::Count(n) => n.fmt(f),
            Self::Switch(on) => on.fmt(f),
            Self::Choice(choice) => f.write_str(choice.key),
            Self::Points(points) => {
                let written = |point: &Vec3| format!("({}, {}, {})", point.x, point.y, point.z);
                write!(
                    f,
                    "[{}]",
                    points.iter().map(written).collect::<Vec<_>>().join(", ")
                )
            }
            // RON's strings are Rust's.
            Self::Text(text) => write!(f, "{text:?}"),
        }
    }
}

/// Something made of described settings.
pub trait Settings {
    fn described(&self) -> &'static [Setting];
    fn get(&self, key: &str) -> Option<Value>;
    fn default_of(&self, key: &str) -> Option<Value>;
    /// Stores a value as it is. Editors call [`Settings::set`].
    fn store(&mut self, key: &str, value: Value);

    /// Stores the nearest allowed value. A key it lacks is ignored, so one change can be
    /// offered to things of several kinds.
    fn set(&mut self, key: &str, value: Value) {
        let setting = self.described().iter().find(|setting| setting.key == key);
        if let Some(value) = setting.and_then(|setting| setting.nearest(value)) {
            self.store(key, value);
        }
    }

    fn number(&self, key: &str) -> Option<f32> {
        match self.get(key)? {
            Value::Number(n) => Some(n),
            Value::Count(n) => Some(n as f32),
            _ => None,
        }
    }

    fn values(&self) -> Vec<(&'static Setting, Value)> {
        let with_value = |setting: &'static Setting| Some((setting, self.get(setting.key)?));
        self.described().iter().filter_map(with_value).collect()
    }

    /// The first setting that cannot stand in a file: its key, and why.
    fn objection(&self) -> Option<(&'static str, String)> {
        self.described()
            .iter()
            .find_map(|setting| Some((setting.key, setting.objection(&self.get(setting.key)?)?)))
    }

    /// Brings every value to one that a file can hold.
    fn tidy(&mut self) {
        for (setting, value) in self.values() {
            if let Some(value) = setting
                .nearest(value)
                .or_else(|| self.default_of(setting.key))
            {
                self.store(setting.key, value);
            }
        }
    }
}

/// Reads a choice from its key in any case, as on a command line.
pub fn parse<T: Typed>(choices: &'static [Choice]) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |word| {
        let choice = choices
            .iter()
            .find(|choice| choice.key.eq_ignore_ascii_case(word));
        let keys = || Form::Choice(choices).to_string().to_lowercase();
        (choice.and_then(|&choice| T::from_value(Value::Choice(choice))))
            .ok_or_else(|| format!("give one of {}", keys()))
    }
}

/// A Rust type that a setting can have.
pub trait Typed: Sized {
    fn to_value(&self) -> Value;
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! typed {
    ($($type:ty => $variant:ident),*) => {$(
        impl Typed for $type {
            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            fn from_value(value: Value) -> Option<Self> {
                match value {
                    Value::$variant(inner) => Some(inner),
                    _ => None,
                }
            }
        }
    )*};
}
typed!(f32 => Number, u32 => Count, bool => Switch, String => Text, Points => Points);

/// Declares a struct of settings. Each field's doc comment is its help text.
///
/// ```
/// use common::settings::{Settings, Value, metres};
///
/// common::settings! {
///     pub struct Well {
///         /// How far down the water is.
///         depth: f32 = 4.0 => metres("Depth", 1.0, 20.0),
///     }
/// }
///
/// let mut well = Well::default();
/// well.set("depth", Value::Number(99.0));
/// assert_eq!(well.depth, 20.0);
/// ```
#[macro_export]
macro_rules! settings {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident {$(
            $(#[doc = $help:literal])+
            $key:ident: $type:ty = $default:expr => $setting:expr,
        )*}
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {$(
            $(#[doc = $help])+
            pub $key: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default),* }
            }
        }

        impl $crate::settings::Settings for $name {
            fn described(&self) -> &'static [$crate::settings::Setting] {
                const { &[$($setting.named(stringify!($key), concat!($($help),+))),*] }
            }

            fn get(&self, _key: &str) -> Option<$crate::settings::Value> {
                $(if _key == stringify!($key) {
                    return Some($crate::settings::Typed::to_value(&self.$key));
                })*
                None
            }

            fn default_of(&self, key: &str) -> Option<$crate::settings::Value> {
                Self::default().get(key)
            }

            fn store(&mut self, _key: &str, _value: $crate::settings::Value) {
                $(if _key == stringify!($key)
                    && let Some(value) = $crate::settings::Typed::from_value(_value.clone())
                {
                    self.$key = value;
                })*
            }
        }
    )*};
}

/// Declares an enum that a setting can choose from, with a label for each variant.
#[macro_export]
macro_rules! choices {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $label:literal,)+ }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const CHOICES: &[$crate::settings::Choice] =
                &[$($crate::settings::Choice { key: stringify!($variant), label: $label }),+];

            pub fn label(self) -> &'static str {
                Self::CHOICES[self as usize].label
            }
        }

        impl $crate::settings::Typed for $name {
            fn to_value(&self) -> $crate::settings::Value {
                $crate::settings::Value::Choice(Self::CHOICES[*self as usize])
            }

            fn from_value(value: $crate::settings::Value) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.to_value() == value)
            }
        }
    )*};
}
