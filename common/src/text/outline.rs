//! The shape of a document's text: its version, its lists, and whose each comment is.

use std::{collections::BTreeMap, mem, ops::Range};

use super::{
    MAX_ENTRIES, ReadError,
    lexer::{Lexer, Token},
};

/// Comments as they were typed, with their `//` or `/* */`.
pub type Comments = Vec<String>;

/// The comments that belong to no entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileComments {
    /// Those outside the lists, written back at the top.
    pub opening: Comments,
    /// Those after everything else, written back at the end.
    pub closing: Comments,
}

/// One entry of a top-level list.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) span: Range<usize>,
    /// Those above it, inside it, and after it on its last line.
    pub comments: Comments,
}

#[derive(Default)]
pub struct Outline {
    /// The version's offset and value.
    pub version: Option<(usize, u32)>,
    pub lists: BTreeMap<String, Vec<Entry>>,
    pub comments: FileComments,
    pub is_unclosed: bool,
}

/// How many brackets are open among the document's fields, and among a list's entries.
const IN_DOCUMENT: usize = 1;
const IN_LIST: usize = 2;

impl Outline {
    pub fn of(text: &str) -> Result<Self, ReadError> {
        let mut outline = Self::default();
        let mut depth = 0_usize;
        let mut field = "";
        let mut list: Option<Vec<Entry>> = None;
        let mut in_entry = false;
        let mut unclaimed = Comments::new();
        // Where a comment would still be on the line of the entry before it.
        let mut trailing_from = None;

        for (offset, token) in Lexer::new(text) {
            match token {
                Token::MergeMarker => {
                    let cause = "this is a merge conflict marker; finish the merge first";
                    return Err(ReadError::at(text, offset, cause));
                }
                Token::Comment(comment) => {
                    trailing_from = trailing_from
                        .filter(|&from| !text[from..offset].contains('\n'))
                        .map(|_| offset + comment.len());
                    let owner = match list.as_mut().and_then(|list| list.last_mut()) {
                        Some(entry) if in_entry || trailing_from.is_some() => &mut entry.comments,
                        _ => &mut unclaimed,
                    };
                    owner.push(comment.trim_end().to_owned());
                }
                Token::Key(key) if depth == IN_DOCUMENT => {
                    field = key;
                    outline.comments.opening.append(&mut unclaimed);
                }
                Token::Value(value) if depth == IN_DOCUMENT && field == "version" => {
                    outline.version = ron::from_str::<u32>(value)
                        .ok()
                        .map(|version| (offset, version));
                }
                Token::Open('[') if depth == IN_DOCUMENT => {
                    list = Some(Vec::new());
                    depth += 1;
                }
                Token::Close if depth == IN_LIST => {
                    if let Some(entries) = list.take() {
                        outline.lists.insert(field.to_owned(), entries);
                    }
                    (in_entry, trailing_from) = (false, None);
                    depth -= 1;
                }
                Token::Comma if depth == IN_LIST => in_entry = false,
                Token::Comma => {}
                Token::Key(_) | Token::Value(_) | Token::Open(_) | Token::Close => {
                    if let Some(entries) = &mut list {
                        if !mem::replace(&mut in_entry, true) {
                            if entries.len() == MAX_ENTRIES {
                                let cause =
                                    format!("`{field}` is past the limit of {MAX_ENTRIES} entries");
                                return Err(ReadError::at(text, offset, cause));
                            }
                            entries.push(Entry {
                                span: offset..offset,
                                comments: mem::take(&mut unclaimed),
                            });
                        }
                        if let Some(entry) = entries.last_mut() {
                            entry.span.end = offset;
                        }
                        trailing_from = Some(offset);
                    }
                    match token {
                        Token::Open(_) => depth += 1,
                        Token::Close => depth = depth.saturating_sub(1),
                        _ => {}
                    }
                }
            }
        }
        outline.comments.closing = unclaimed;
        outline.is_unclosed = depth > 0;
        Ok(outline)
    }
}
