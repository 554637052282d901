//! `ringseal link`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use ringseal_core::{Error, FileName, Pin, Reliance, Signature, Verified, scope_field};
use serde_json::json;

use super::{signed::Signed, verdict::invalid};
use crate::{
    context::Context,
    files::signed_by,
    flags::ScopeFlags,
    rings::RingsFlags,
    ui::{Code, Exit, Failure},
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
        let mut files_checked = Vec::new();
        let [first, second] = self.verify_both(cx, &mut files_checked)?;
        let linked = match first.links_with(&second) {
            Err(Error::NotComparable(cause)) => {
                let detail = format!(
                    "cannot be compared with {}: {cause}",
                    FileName::new(&self.first)
                );
                bail!(
                    Failure::new(Code::NotComparable, detail)
                        .hint("only signatures made with one scheme and in one scope can link")
                        .at(&self.second)
                )
            }
            outcome => outcome?,
        };
        let scope = first.scope();
        let messages = [&first, &second].map(|verified| verified.message().to_string());
        let json = json!({
            "linked": linked, "messages": messages, "files_checked": files_checked,
            "link_by": scope.link_by().name(), "scope": scope_field(scope),
        });
        cx.report(first.scheme(), json, || {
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
            let files: Vec<_> = files_checked.iter().map(FileName::to_string).collect();
            let files = if files.is_empty() {
                "none".into()
            } else {
                files.join(", ")
            };
            format!(
                "{answer} signed {signed}, {}\nfiles checked: {files}",
                Pin::from(scope)
            )
        });
        Ok((linked == (self.expect == Answer::Linked)).into())
    }

    fn verify_both(
        &self,
        cx: &Context,
        files_checked: &mut Vec<FileName>,
    ) -> Result<[Verified; 2]> {
        let mut shelf = self
            .rings
            .open(cx, Reliance::Linking, self.scope.pin()?, 1)?;
        let both = [
            read(cx, &self.first, files_checked)?,
            read(cx, &self.second, files_checked)?,
        ];
        let outcomes = {
            let _progress = cx.console.progress("verifying", 0);
            Signed::verify_all(&mut shelf, &both.each_ref())?
        };
        let (mut verified, mut errors) = (Vec::new(), Vec::new());
        for ((outcome, signed), path) in outcomes
            .into_iter()
            .zip(&both)
            .zip([&self.first, &self.second])
        {
            let outcome = outcome.and_then(|(judged, line_ends)| {
                judged.verdict.map_err(|reason| {
                    let (_, why) = invalid(reason, &signed.signature, line_ends);
                    Failure::new(
                        Code::InvalidSignature,
                        format!("the signature is invalid: {why}"),
                    )
                    .at(path)
                })
            });
            match outcome {
                Ok(each) => verified.push(each),
                Err(failure) => errors.push(failure.into()),
            }
        }
        cx.console.fail_all(errors)?;
        Ok(verified.try_into().expect("both are valid"))
    }
}

fn read(cx: &Context, path: &Path, files_checked: &mut Vec<FileName>) -> Result<Signed> {
    let signature = cx.inputs.open(path)?.read(Signature::read)?;
    let mut message = None;
    if let Some(file) = signed_by(path).filter(|file| file.is_file()) {
        // Beside `-.sig` lies a file, not standard input.
        message = Some(
            cx.inputs
                .open(&Path::new(".").join(&file))?
                .message(&cx.console)?,
        );
        files_checked.push(FileName::new(&file));
    }
    Ok(Signed::new(signature, message))
}
