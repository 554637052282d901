//! The words and the JSON for a verdict on a signature.

use ringseal_core::{FileName, Judged, Pin};
use serde_json::{Value, json};

pub fn describe(file: &FileName, judged: &Judged) -> (Value, String) {
    let mut json = json!(judged);
    json["file"] = json!(file);
    let verified = match &judged.verdict {
        Ok(verified) => verified,
        Err(objection) => return (json, format!("{file}: INVALID: {objection}")),
    };
    let (members, scope) = (verified.members(), Pin::from(verified.scope()));
    let mut text = format!("{file}: valid, by one of {members} members, {scope}");
    if let Ok(tag) = verified.link_tag() {
        text += &format!(", link tag {tag}");
    }
    (json, text)
}
