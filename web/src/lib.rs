//! What the playground's scripts can call.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};
use wasm_bindgen::prelude::wasm_bindgen;

/// The most characters of one text that a link holds. Many servers and chat programs take no more.
const MOST_PACKED_CHARACTERS: usize = 8_000;
/// And no text longer than this, however well it packs, so that a link cannot swamp whoever opens it.
const MOST_TEXT_BYTES: usize = 1 << 20;
/// zlib's usual balance of size and speed.
const COMPRESSION_LEVEL: u8 = 6;

#[wasm_bindgen]
pub fn ask(request: &str, input: &str) -> Result<String, String> {
    pecking::playground::ask(request, input)
}

/// A text as part of a link, unless it is too large for one.
#[wasm_bindgen]
pub fn pack(text: &str) -> Option<String> {
    let bytes = (text.len() <= MOST_TEXT_BYTES)
        .then(|| deflate::compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL))?;
    Some(BASE64_URL_SAFE_NO_PAD.encode(bytes)).filter(|packed| packed.len() <= MOST_PACKED_CHARACTERS)
}

/// Nothing if the link was damaged, which zlib's checksum shows.
#[wasm_bindgen]
pub fn unpack(packed: &str) -> Option<String> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).ok()?;
    String::from_utf8(inflate::decompress_to_vec_zlib_with_limit(&bytes, MOST_TEXT_BYTES).ok()?).ok()
}
