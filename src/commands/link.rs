//! `ringseal link`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use ringseal_format::internal::{Signature, scope_text};
use ringseal_scheme::LinkBy;
use serde_json::json;

use crate::{
    args::ScopeFlags,
    check::{Checker, Claim},
    context::{Context, Need},
    files::signed_by,
    rings::{Passes, RingsFlags},
    ui::{Code, Exit, Failure, PathText, Result, describe_scope},
};

/// Say whether one key made two signatures
///
/// Verifies both proofs first, which needs no messages; where FILE lies beside FILE.sig it is
/// checked too. Exits 0 if they link and 1 if not. An invalid signature, or two that cannot be
/// compared, is exit 2.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal link -r team.ring report.pdf.sig memo.txt.sig
  ringseal link -r team.ring --expect unlinked author.sig reviewer.sig")]
pub struct Link {
    /// The first signature
    #[arg(value_name = "SIG")]
    first: PathBuf,
    /// The second signature
    #[arg(value_name = "OTHER_SIG")]
    second: PathBuf,
    #[command(flatten)]
    rings: RingsFlags,
    #[command(flatten)]
    scope: ScopeFlags,
    /// Exit 0 on this answer, and 1 on the other
    #[arg(long, value_name = "ANSWER", default_value = "linked")]
    expect: Answer,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Answer {
    Linked,
    Unlinked,
}

impl Link {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let pin = self.scope.pin()?;
        let rings = self.rings.open(cx, Need::Linking, Passes::Few)?;
        let checker = Checker::new(&rings, pin)?;
        let mut files_checked = Vec::new();
        let first = claim(cx, &self.first, &mut files_checked)?;
        let second = claim(cx, &self.second, &mut files_checked)?;

        let progress = cx.console.progress("verifying", 0);
        let verdicts = checker.check(&[&first, &second])?;
        drop(progress);
        let invalid =
            verdicts
                .iter()
                .zip([&self.first, &self.second])
                .filter_map(|(verdict, path)| {
                    let detail = format!("the signature is invalid: {}", verdict.err()?);
                    Some(Failure::new(Code::InvalidSignature, detail).at(path))
                });
        cx.console.fail_all(invalid.collect())?;
        let (first, second) = (&first.signature, &second.signature);
        if let Some(cause) = incomparable(first, second) {
            let detail = format!(
                "cannot be compared with {}: {cause}",
                PathText::new(&self.first)
            );
            return Err(Failure::new(Code::NotComparable, detail)
                .hint("only signatures made with one scheme and in one scope can link")
                .at(&self.second));
        }

        let linked = verdicts[0] == verdicts[1];
        let scope = &first.statement.scope;
        let messages = [first, second].map(|signature| signature.statement.message.to_string());
        let json = json!({
            "linked": linked, "messages": messages, "files_checked": files_checked,
            "link_by": scope.link_by().name(), "scope": scope_text(scope),
        });
        cx.report(first.scheme.info(), json, || {
            let answer = if linked {
                "linked: one key"
            } else {
                "not linked: two keys"
            };
            let signed = if messages[0] == messages[1] {
                "the same message"
            } else {
                "different messages"
            };
            let files: Vec<_> = files_checked.iter().map(PathText::to_string).collect();
            let files = if files.is_empty() {
                "none".into()
            } else {
                files.join(", ")
            };
            format!(
                "{answer} signed {signed}, {}\nfiles checked: {files}",
                describe_scope(scope)
            )
        });
        Ok((linked == (self.expect == Answer::Linked)).into())
    }
}

fn claim(cx: &Context, path: &Path, files_checked: &mut Vec<PathText>) -> Result<Claim> {
    let signature = cx.inputs.open(path)?.signature()?;
    let mut on_message = true;
    if let Some(file) = signed_by(path).filter(|file| file.is_file()) {
        // Beside `-.sig` lies a file, not standard input.
        let input = cx.inputs.open(&Path::new(".").join(&file))?;
        on_message = input.digest(&cx.console)? == signature.statement.message;
        files_checked.push(PathText::new(&file));
    }
    Ok(Claim {
        signature,
        on_message,
    })
}

fn incomparable(first: &Signature, second: &Signature) -> Option<String> {
    let both = [first, second];
    let [a, b] = both.map(|signature| &signature.statement.scope);
    let [bytes_a, bytes_b] = both.map(|signature| signature.statement.scope_bytes(&signature.ring));
    Some(if first.scheme.info().id != second.scheme.info().id {
        "their schemes differ".into()
    } else if a.link_by() == LinkBy::None || b.link_by() == LinkBy::None {
        "a signature made with --link-by none links with nothing".into()
    } else if a != b {
        format!(
            "one has {} and the other {}",
            describe_scope(a),
            describe_scope(b)
        )
    } else if bytes_a != bytes_b {
        format!("they link by {0}, and their {0}s differ", a.link_by())
    } else {
        return None;
    })
}
