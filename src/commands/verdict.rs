//! The words and the JSON for a verdict on a signature.

use ringseal_core::{FileName, LineEnds, Pin, Reason, Signature, scope_field};
use serde_json::{Value, json};

use crate::rings::Judged;

/// `line_ends` is set where nothing else makes the signature invalid.
pub fn describe(
    file: &FileName,
    signature: &Signature,
    judged: &Judged,
    line_ends: Option<LineEnds>,
) -> (Value, String) {
    let verified = match &judged.verdict {
        Ok(verified) => verified,
        Err(reason) => {
            let (mut json, why) = invalid(*reason, signature, line_ends);
            json["file"] = json!(file);
            return (json, format!("{file}: INVALID: {why}"));
        }
    };
    let scope = verified.scope();
    let mut json = json!({
        "file": file, "valid": true, "ring": verified.ring().to_string(),
        "message": verified.message().to_string(),
        "link_by": scope.link_by().name(), "scope": scope_field(scope),
    });
    let mut text = format!(
        "{file}: valid, by one of {} members, {}",
        judged.members,
        Pin::from(scope)
    );
    if let Ok(tag) = verified.link_tag() {
        json["link_tag"] = tag.to_string().into();
        text += &format!(", link tag {tag}");
    }
    (json, text)
}

/// The reason, with what the signature says in place of what was asked for.
pub fn invalid(
    reason: Reason,
    signature: &Signature,
    line_ends: Option<LineEnds>,
) -> (Value, String) {
    let (scope, mut json) = (signature.scope(), json!({"valid": false, "reason": reason}));
    let (field, value, text) = match (reason, line_ends) {
        (Reason::OtherScheme, _) => {
            let name = signature.scheme().name();
            (
                "found",
                json!({"scheme": name}),
                format!("it names the scheme {name}"),
            )
        }
        (Reason::OtherRing, _) => {
            let digest = signature.ring().to_string();
            (
                "found",
                json!({"ring": digest}),
                format!("it names the ring {digest}"),
            )
        }
        (Reason::OtherScope, _) => {
            let found = json!({"link_by": scope.link_by().name(), "scope": scope_field(scope)});
            ("found", found, format!("it has {}", Pin::from(scope)))
        }
        (Reason::OtherMessage, Some(how)) => ("line_ends", json!(how), how.to_string()),
        _ => return (json, reason.to_string()),
    };
    json[field] = value;
    (json, format!("{reason}: {text}"))
}
