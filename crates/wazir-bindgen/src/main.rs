//! Runs wasm-bindgen on a compiled module, and packs the result: `wazir-bindgen MODULE.wasm FOLDER`.
//!
//! The generator must have exactly the version of the `wasm-bindgen` crate in the module. As a member of this
//! workspace it takes that version from the same lock file, and nobody has to install a tool.

mod order;
mod panics;

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::Path;

use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        return Err("usage: wazir-bindgen MODULE.wasm FOLDER".into());
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_producers_section(true)
        .generate_output()?;
    panics::trap_at_once(output.wasm_mut());
    output.emit(folder)?;
    let name = Path::new(module).file_stem().unwrap_or_default().display();
    let emitted = Path::new(folder).join(format!("{name}_bg.wasm"));
    fs::write(&emitted, order::by_name(&fs::read(&emitted)?)?)?;
    pack(&emitted)
}

/// Much of a module is copies of generic code, too far apart for gzip to see. With xz it is a quarter smaller.
fn pack(module: &Path) -> Result<(), Box<dyn Error>> {
    let mut options = XzOptions::with_preset(6);
    // Instructions have no alignment, and depend on the byte before them.
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(&fs::read(module)?)?;
    Ok(fs::write(module.with_extension("wasm.xz"), writer.finish()?)?)
}
