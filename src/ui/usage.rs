//! A usage error's text. It quotes arguments, which a glob may have filled with hostile file names.

use clap::error::ContextValue;
use ringseal_core::escape;

pub fn harmless_text(mut error: clap::Error) -> String {
    let parts = error.context();
    let parts = parts.filter_map(|(kind, value)| Some((kind, escaped(value)?)));
    for (kind, value) in parts.collect::<Vec<_>>() {
        error.insert(kind, value);
    }
    error.to_string()
}

/// A part of the error, if it could hold an argument.
fn escaped(value: &ContextValue) -> Option<ContextValue> {
    Some(match value {
        ContextValue::String(text) => ContextValue::String(escape(text)),
        ContextValue::StyledStrs(tips) => {
            let tips = tips.iter().map(|tip| escape(&tip.to_string()).into());
            ContextValue::StyledStrs(tips.collect())
        }
        _ => return None,
    })
}
