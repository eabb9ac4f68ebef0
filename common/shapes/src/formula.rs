//! The numbers in a recipe: `0.4`, or arithmetic on an item's settings, `"width / 2 - 0.1"`.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};

use crate::noise;

#[derive(Clone, Debug)]
pub enum Formula {
    Number(f32),
    Name(String),
    /// A function of one value ignores its second.
    Apply(Function, Box<[Formula; 2]>),
}

type Function = fn(f32, f32) -> f32;

/// From the loosest to the tightest.
const OPERATORS: &[&[(char, Function)]] = &[
    &[
        ('<', |a, b| f32::from(a < b)),
        ('>', |a, b| f32::from(a > b)),
    ],
    &[('+', |a, b| a + b), ('-', |a, b| a - b)],
    &[
        ('*', |a, b| a * b),
        ('/', |a, b| a / b),
        ('%', |a, b| a % b),
    ],
];

/// Each with how many values it takes.
const FUNCTIONS: &[(&str, usize, Function)] = &[
    ("min", 2, f32::min),
    ("max", 2, f32::max),
    ("abs", 1, |a, _| a.abs()),
    ("ceil", 1, |a, _| a.ceil()),
    ("floor", 1, |a, _| a.floor()),
    ("sqrt", 1, |a, _| a.sqrt()),
    ("sin", 1, |a, _| libm::sinf(a.to_radians())),
    ("cos", 1, |a, _| libm::cosf(a.to_radians())),
    ("random", 2, |a, b| noise::hash(a.to_bits(), b.to_bits(), 0)),
];

impl Default for Formula {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text };
        let formula = parser
            .operations(0)
            .and_then(|formula| match parser.rest.trim() {
                "" => Ok(formula),
                rest => Err(format!("unexpected `{rest}`")),
            });
        formula.map_err(|cause| format!("{cause} in the formula \"{text}\""))
    }

    /// A result that is not a finite number counts as zero, so no setting can spoil a mesh.
    pub fn value(&self, look_up: &impl Fn(&str) -> Option<f32>) -> Result<f32, String> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Name(name) => look_up(name).ok_or_else(|| format!("nothing is called `{name}`")),
            Self::Apply(function, values) => {
                let result = function(values[0].value(look_up)?, values[1].value(look_up)?);
                Ok(if result.is_finite() { result } else { 0.0 })
            }
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn take(&mut self, symbol: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(symbol);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<(), String> {
        self.take(symbol)
            .then_some(())
            .ok_or_else(|| format!("a `{symbol}` is missing"))
    }

    fn operations(&mut self, tightness: usize) -> Result<Formula, String> {
        let Some(operators) = OPERATORS.get(tightness) else {
            return self.term();
        };
        let mut left = self.operations(tightness + 1)?;
        while let Some((_, function)) = operators.iter().find(|(symbol, _)| self.take(*symbol)) {
            left = Formula::Apply(*function, Box::new([left, self.operations(tightness + 1)?]));
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<Formula, String> {
        if self.take('-') {
            return Ok(Formula::Apply(
                |a, _| -a,
                Box::new([self.term()?, Formula::default()]),
            ));
        }
        if self.take('(') {
            let inner = self.operations(0)?;
            return self.expect(')').map(|()| inner);
        }
        let text = self.rest.trim_start();
        let ends_word = |c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '.');
        let word;
        (word, self.rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        if !word.starts_with(char::is_alphabetic) {
            return word
                .parse()
                .map(Formula::Number)
                .map_err(|_| "a value is missing".into());
        }
        if !self.take('(') {
            return Ok(Formula::Name(word.to_owned()));
        }
        let (_, count, function) = (FUNCTIONS.iter().find(|(name, ..)| *name == word))
            .ok_or_else(|| format!("there is no function `{word}`"))?;
        let mut values = [self.operations(0)?, Formula::default()];
        if *count == 2 {
            self.expect(',')?;
            values[1] = self.operations(0)?;
        }
        self.expect(')')?;
        Ok(Formula::Apply(*function, Box::new(values)))
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberOrText)
    }
}

struct NumberOrText;

impl Visitor<'_> for NumberOrText {
    type Value = Formula;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or a formula in quotes")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Formula, E> {
        let number = number as f32;
        let formula = number.is_finite().then_some(Formula::Number(number));
        formula.ok_or_else(|| E::custom("this is not a finite number"))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Formula, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Formula, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Formula, E> {
        Formula::parse(text).map_err(E::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<f32, String> {
        Formula::parse(text)?.value(&|name| (name == "width").then_some(6.0))
    }

    #[test]
    fn arithmetic_binds_as_usual() {
        assert_eq!(value("1 + width / 2 * 3 - 1"), Ok(9.0));
        assert_eq!(value("-(1 - width) * max(2, ceil(2.1))"), Ok(15.0));
        assert_eq!(value("width - 1 > 4"), Ok(1.0));
        assert_eq!(value("1 / (width - 6)"), Ok(0.0));
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("hight", "`hight`"),
            ("min(1)", "`,`"),
            ("tan(1)", "`tan`"),
            ("1 +", "a value is missing"),
            ("1 2", "unexpected `2`"),
        ] {
            assert!(value(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
