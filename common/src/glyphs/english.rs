//! English words and numbers, by the dictionary or else by their sound.

use super::{Lexicon, Square, Writing};

/// Egyptian had no such words.
const UNWRITTEN: &[&str] = &["a", "an", "the", "is", "are", "am"];
/// From units to millions.
const NUMERALS: [&str; 7] = ["Z1", "V20", "V1", "M12", "D50", "I8", "C11"];
const LARGEST: u32 = 9_999_999;

/// The first that matches is used.
#[rustfmt::skip]
const SOUNDS: &[(&str, &str)] = &[
    ("tch", "T"), ("sh", "S"), ("ch", "T"), ("kh", "x"), ("th", "t"), ("ph", "f"), ("qu", "q"),
    ("ck", "k"), ("wh", "w"), ("dj", "D"), ("oo", "w"), ("ce", "s i"), ("ci", "s i"), ("cy", "s i i"),
    ("a", "A"), ("b", "b"), ("c", "k"), ("d", "d"), ("e", "i"), ("f", "f"), ("g", "g"), ("h", "h"),
    ("i", "i"), ("j", "D"), ("k", "k"), ("l", "rw"), ("m", "m"), ("n", "n"), ("o", "wA"), ("p", "p"),
    ("q", "q"), ("r", "r"), ("s", "s"), ("t", "t"), ("u", "w"), ("v", "f"), ("w", "w"), ("x", "k s"),
    ("y", "i i"), ("z", "z"),
];

impl Writing {
    /// Names are spelled by sound, unless they are kings'. Other words are looked up first.
    pub(super) fn english(&mut self, text: &str, is_name: bool) -> Vec<Square> {
        let lexicon = Lexicon::get();
        let mut squares = Vec::new();
        for word in self.words(text) {
            let known = |word: &str| lexicon.words.get(word);
            let king = lexicon.kings.get(&word);
            let is_dropped = !is_name && UNWRITTEN.contains(&word.as_str());
            let listed = (known(&word).or_else(|| stems(&word).find_map(known)))
                .filter(|_| !is_name)
                .or(king);
            squares.extend(match listed {
                _ if is_dropped => Vec::new(),
                Some(codage) => self.squares(codage),
                None if word.starts_with(|first: char| first.is_ascii_digit()) => {
                    self.numeral(&word)
                }
                None => Square::pack(sounds(&word).filter_map(|name| self.sign(name))),
            });
        }
        squares
    }

    /// Runs of plain small letters, and runs of digits.
    fn words(&mut self, text: &str) -> Vec<String> {
        let mut plain = String::new();
        for letter in text.chars() {
            match letter {
                '\'' | '‘' | '’' | 'ʼ' | '\u{300}'..='\u{36f}' => {}
                _ if letter.is_ascii_alphanumeric() || letter == ',' => plain.push(letter),
                'À'..='ɏ' | 'Ḁ'..='ỿ' if letter.is_alphabetic() => {
                    let spelled = deunicode::deunicode_char(letter).unwrap_or_default();
                    plain.extend(spelled.chars().filter(char::is_ascii_alphabetic));
                }
                '&' => plain.push_str(" and "),
                '>' | ']' | ')' | '}' => self.fault(format!("A “{letter}” closes nothing.")),
                _ if letter.is_whitespace() || ".;:!?-\"“”„«»‹›–—…¿¡/".contains(letter) =>
                {
                    plain.push(' ');
                }
                _ => self.fault(format!("“{}” has no sign.", letter.escape_debug())),
            }
        }
        let plain = plain.to_ascii_lowercase().into_bytes();
        // A comma between digits parts thousands.
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b',';
        (plain.chunk_by(|a, b| {
            (is_numeric(a) && is_numeric(b)) || (a.is_ascii_lowercase() && b.is_ascii_lowercase())
        }))
        .map(|run| String::from_utf8_lossy(run).replace([',', ' '], ""))
        .filter(|word| !word.is_empty())
        .collect()
    }

    /// Each power of ten is drawn as many times as it counts.
    fn numeral(&mut self, digits: &str) -> Vec<Square> {
        let number = digits.parse::<u32>().ok();
        let Some(number) = number.filter(|number| (1..=LARGEST).contains(number)) else {
            self.fault(format!(
                "“{digits}” has no numeral: they run from 1 to 9,999,999."
            ));
            return Vec::new();
        };
        let mut squares = Vec::new();
        for (power, name) in NUMERALS.iter().enumerate().rev() {
            let count = (number / 10_u32.pow(power as u32) % 10) as usize;
            let signs: Vec<_> = self.sign(name).into_iter().cycle().take(count).collect();
            if power > 2 {
                let abreast = if power > 4 { 1 } else { 3 };
                squares.extend(
                    signs
                        .chunks(abreast)
                        .map(|some| Square(vec![some.to_vec()])),
                );
            } else if count > 0 {
                let tiers = signs.chunks(count.div_ceil(count.div_ceil(3)));
                squares.push(Square(tiers.map(<[_]>::to_vec).collect()));
            }
        }
        squares
    }
}

/// What a word may be with its ending taken off. Short ones would match by chance.
fn stems(word: &str) -> impl Iterator<Item = &str> {
    let endings = [("s", 3), ("ed", 4), ("ing", 4)].into_iter();
    endings
        .filter_map(|(ending, least)| word.strip_suffix(ending).filter(|stem| stem.len() >= least))
}

fn sounds(word: &str) -> impl Iterator<Item = &'static str> {
    let mut names = Vec::new();
    let mut rest = word;
    while let Some((letters, sound)) = SOUNDS.iter().find(|sound| rest.starts_with(sound.0)) {
        names.extend(sound.split(' '));
        rest = rest.trim_start_matches(letters);
    }
    let before_last = word.strip_suffix('e').filter(|stem| !stem.ends_with('e'));
    if before_last.is_some_and(|stem| stem.contains(['a', 'e', 'i', 'o', 'u', 'y'])) {
        names.pop();
    }
    names.into_iter()
}
