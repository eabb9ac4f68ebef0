//! A whole tomb in the fragment of a link, which a browser never sends to the site.

use std::io::Read;

use data_encoding::BASE64URL_NOPAD;
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};

use crate::{document::Document, text::ReadError, tomb::Tomb};

const MARK: &str = "#tomb=";
/// Many times the text of the largest tomb.
const MOST_UNPACKED_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this is not a level, a tomb, a backup or a link to a tomb")]
    Missing,
    #[error("the link is damaged, or was cut short; ask for it again")]
    Damaged,
    #[error("the link unpacks to more than the limit of {} MB", MOST_UNPACKED_BYTES >> 20)]
    TooLarge,
    #[error("the link's tomb cannot be read: {0}")]
    Refused(ReadError),
}

/// `site` is the address of the game's page.
pub fn of_tomb(site: &str, tomb: &Tomb) -> String {
    let mut packed = Vec::new();
    ZlibEncoder::new(tomb.write().as_bytes(), Compression::best())
        .read_to_end(&mut packed)
        .expect("memory can always be read");
    let page = site.trim().split('#').next().unwrap_or_default();
    format!("{page}{MARK}{}", BASE64URL_NOPAD.encode(&packed))
}

/// The link may stand among other words, and may have been wrapped over several lines.
pub fn tomb_in(text: &str) -> Result<Tomb, LinkError> {
    let (_, fragment) = text.split_once(MARK).ok_or(LinkError::Missing)?;
    let is_code = |letter: &u8| letter.is_ascii_alphanumeric() || b"-_".contains(letter);
    let mut code: Vec<_> = fragment.bytes().filter(is_code).collect();
    // Words that follow it are harmless, since the packed stream says where it ends.
    code.resize(code.len().next_multiple_of(4), b'A');
    let packed = BASE64URL_NOPAD
        .decode(&code)
        .map_err(|_| LinkError::Damaged)?;
    let mut unpacked = Vec::new();
    (ZlibDecoder::new(&packed[..]).take(MOST_UNPACKED_BYTES + 1))
        .read_to_end(&mut unpacked)
        .map_err(|_| LinkError::Damaged)?;
    if unpacked.len() as u64 > MOST_UNPACKED_BYTES {
        return Err(LinkError::TooLarge);
    }
    Tomb::read(&unpacked).map_err(LinkError::Refused)
}
