//! `pecking-pack ENGINE.wasm OUT.html` writes the playground. `web/build` calls it.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pecking::playground::{CAPTIONS, Host};
use wasm_bindgen_cli_support::Bindgen;

/// zlib's level for the smallest result.
const COMPRESSION_LEVEL: u8 = 9;

/// Each imports only the viewer's modules and those before it.
const SCRIPTS: &[&str] = &[
    include_str!("../../page/engine.js"),
    include_str!("../../page/link.js"),
    include_str!("../../page/drafts.js"),
    include_str!("../../page/changes.js"),
    include_str!("../../page/problems.js"),
    include_str!("../../page/desk.js"),
    include_str!("../../page/transfer.js"),
    include_str!("../../page/attempt.js"),
    include_str!("../../page/edit.js"),
    include_str!("../../page/playground.js"),
];

fn main() -> Result<()> {
    let [wasm, out] = &Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("usage: pecking-pack ENGINE.wasm OUT.html");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).no_modules(true)?.remove_name_section(true).remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let engine =
        BASE64_STANDARD.encode(compress_to_vec_zlib(&bound.wasm_mut().emit_wasm(), COMPRESSION_LEVEL));
    let host = Host {
        title: "pecking playground",
        header: include_str!("../../page/header.html"),
        desk: include_str!("../../page/desk.html"),
        footer: include_str!("../../page/footer.html"),
        data: &format!(
            "<script id=\"engine\" type=\"text/plain\">{engine}</script>\n<script>{}</script>",
            bound.js()
        ),
        style: include_str!("../../page/playground.css"),
        scripts: SCRIPTS,
        captions: CAPTIONS,
    };
    fs::write(out, host.page()).with_context(|| format!("cannot write {}", out.display()))
}
