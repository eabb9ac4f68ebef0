//! Just enough of RON's tokens to find comments, keys and brackets. `ron` does the parsing, and
//! reports whatever is malformed.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Comment(&'a str),
    /// A name followed by a colon.
    Key(&'a str),
    /// A word, number or string.
    Value(&'a str),
    Open(char),
    Close,
    Comma,
    MergeMarker,
}

/// Yields each token with its byte offset.
pub struct Lexer<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text[self.offset..].trim_start();
        let start = self.text.len() - rest.len();
        let first = rest.chars().next()?;
        let comment = |length| (length, Token::Comment(&rest[..length]));
        let value = |length| (length, Token::Value(&rest[..length]));
        let (length, token) = match first {
            '(' | '[' | '{' => (1, Token::Open(first)),
            ')' | ']' | '}' => (1, Token::Close),
            ',' => (1, Token::Comma),
            '/' if rest.starts_with("//") => comment(rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => comment(block_comment_length(rest)),
            '"' => value(string_length(rest)),
            'r' if rest.starts_with("r\"") || rest.starts_with("r#") => {
                value(raw_string_length(rest))
            }
            '<' | '=' | '>' | '|' if rest.bytes().take(7).eq([first as u8; 7]) => {
                (7, Token::MergeMarker)
            }
            _ => {
                let word = rest.find(|c: char| !c.is_alphanumeric() && !"_.+-".contains(c));
                let length = word.unwrap_or(rest.len()).max(first.len_utf8());
                match rest[length..].trim_start().strip_prefix(':') {
                    Some(after) => (rest.len() - after.len(), Token::Key(&rest[..length])),
                    None => value(length),
                }
            }
        };
        self.offset = start + length;
        Some((start, token))
    }
}

fn string_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => return offset + 1,
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    text.len()
}

fn raw_string_length(text: &str) -> usize {
    let hashes = text[1..].bytes().take_while(|&byte| byte == b'#').count();
    let Some(body) = text[1 + hashes..].strip_prefix('"') else {
        return 1 + hashes;
    };
    let closing = format!("\"{}", "#".repeat(hashes));
    body.find(&closing).map_or(text.len(), |end| {
        text.len() - body.len() + end + closing.len()
    })
}

/// Block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut offset) = (0, 0);
    while let Some(pair) = text.as_bytes().get(offset..offset + 2) {
        offset += 2;
        match pair {
            b"/*" => depth += 1,
            b"*/" if depth == 1 => return offset,
            b"*/" => depth -= 1,
            _ => offset -= 1,
        }
    }
    text.len()
}
