//! A signature's file, held against the file beside it.

use std::path::Path;

use anyhow::Result;
use ringseal_core::{FileName, Likeness, Signature};

use crate::{
    context::Context,
    files::{is_regular_file, signed_by},
};

/// Reads `FILE.sig`, and names `FILE` if that is there. Without it, only the proof will be checked.
pub fn read_signed(cx: &Context, path: &Path) -> Result<(Signature, Likeness, Option<FileName>)> {
    let signature = cx.inputs.open(path)?.read(Signature::read)?;
    match signed_by(path) {
        Some(file) if is_regular_file(&file)? => {
            // Beside `-.sig` lies a file, not standard input.
            let input = cx.inputs.open(&Path::new(".").join(&file))?;
            let likeness = input.message(&cx.console)?.likeness(signature.message());
            Ok((signature, likeness, Some(FileName::new(&file))))
        }
        _ => Ok((signature, Likeness::Same, None)),
    }
}
