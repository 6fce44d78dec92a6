//! What any folder or zip of a user's may hold.

use zip::CompressionMethod as Method;

/// What a system leaves in folders and archives by itself. macOS adds a `._NAME` beside each file too.
const LITTER: [&str; 5] = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__"];
/// Ways of packing that archivers offer, and that are not built in.
const METHODS: [(Method, &str); 6] = [
    (Method::BZIP2, "bzip2"),
    (Method::DEFLATE64, "Deflate64"),
    (Method::LZMA, "LZMA"),
    (Method::PPMD, "PPMd"),
    (Method::XZ, "XZ"),
    (Method::ZSTD, "Zstandard"),
];

pub fn is_litter(name: &str) -> bool {
    LITTER.contains(&name) || name.starts_with("._")
}

/// Its name, if it cannot be unpacked.
pub fn unknown_packing(method: Method) -> Option<&'static str> {
    let name = METHODS.iter().find(|(known, _)| *known == method).map_or("a rare method", |(_, name)| name);
    (![Method::STORE, Method::DEFLATE].contains(&method)).then_some(name)
}
