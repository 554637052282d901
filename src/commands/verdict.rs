//! The words and the JSON for a verdict on a signature.

use ringseal_core::{Error, FileName, Judged, Pin};
use serde_json::{Value, json};

/// It names no scope: one that was copied from the signature would pin nothing.
const PIN_HINT: &str = "for a link tag, pin the scope that you expect with --scope or --link-by";

pub fn describe(file: &FileName, judged: &Judged) -> (Value, String) {
    let mut json = json!(judged);
    json["file"] = json!(file);
    let verified = match &judged.verdict {
        Ok(verified) => verified,
        Err(objection) => return (json, format!("{file}: INVALID: {objection}")),
    };
    let (members, scope) = (verified.members(), Pin::from(verified.scope()));
    let ring = judged.ring_file.as_ref().map(|ring| format!(" of {ring}"));
    let ring = ring.unwrap_or_default();
    let mut text = format!("{file}: valid, by one of {members} members{ring}, {scope}");
    match verified.link_tag() {
        Ok(tag) => text += &format!(", link tag {tag}"),
        Err(Error::UnpinnedScope) => {
            json["hint"] = PIN_HINT.into();
            text += &format!(" ({PIN_HINT})");
        }
        Err(_) => {}
    }
    (json, text)
}
