//! Signs given outright, in the Manuel de Codage.

use super::{Sign, Square, Surround, Writing};

impl Writing {
    /// Squares part at `-` or a space, tiers at `:`, and neighbours at `*`. `<…>` is a cartouche
    /// and `[…]` a serekh.
    pub(super) fn add_codage(&mut self, codage: &str) {
        let mut rest = codage;
        while let Some(start) = rest.find(['<', '[']) {
            self.add_squares(&rest[..start]);
            let (opener, closer, surround) = match rest.as_bytes()[start] {
                b'<' => ('<', '>', Surround::Cartouche),
                _ => ('[', ']', Surround::Serekh),
            };
            let inside;
            (inside, rest) = self.up_to(&rest[start + 1..], opener, closer);
            let squares = self.squares(inside);
            self.surround(squares, surround);
        }
        self.add_squares(rest);
    }

    fn add_squares(&mut self, codage: &str) {
        let squares = self.squares(codage);
        self.add(squares);
    }

    pub(super) fn squares(&mut self, codage: &str) -> Vec<Square> {
        let mut squares = Vec::new();
        for square in codage.split(|letter: char| letter == '-' || letter.is_whitespace()) {
            let tiers = square.split(':').map(|tier| {
                let names = tier.split('*').filter(|name| !name.is_empty());
                names.filter_map(|name| self.sign(name)).collect::<Vec<_>>()
            });
            let tiers: Vec<_> = tiers.filter(|tier| !tier.is_empty()).collect();
            if !tiers.is_empty() {
                squares.push(Square(tiers));
            }
        }
        squares
    }

    pub(super) fn sign(&mut self, name: &str) -> Option<&'static Sign> {
        let sign = Sign::find(name);
        if sign.is_none() {
            self.fault(format!("There is no sign “{name}”."));
        }
        sign
    }
}

/// A capital, or `Aa`, then digits and perhaps a last capital.
pub(super) fn is_gardiner_number(word: &str) -> bool {
    let capital = |letter: char| letter.is_ascii_uppercase();
    let digits = (word.strip_prefix("Aa")).or_else(|| word.strip_prefix(capital));
    let digits = digits.map(|digits| digits.strip_suffix(capital).unwrap_or(digits));
    digits.is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|d| d.is_ascii_digit()))
}
