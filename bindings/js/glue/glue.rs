//! Does what the `wasm-bindgen` command does, in the version that Cargo.lock names.
//! Usage: glue INPUT.wasm OUTPUT-FOLDER

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, input, output] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: glue INPUT.wasm OUTPUT-FOLDER");
    };
    Bindgen::new()
        .input_path(input)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(output)
}
