//! `ringseal link`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use ringseal_core::{Error, FileName, Pin, Reliance, Verified, scope_field};
use serde_json::json;

use super::signed::read_signed;
use crate::{
    context::Context,
    flags::ScopeFlags,
    rings::{RingsFlags, verifying},
    ui::{At, Code, Exit, Failure},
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
        let ([first, second], files_checked) = self.verify_both(cx)?;
        let linked = first.links_with(&second).map_err(|error| match error {
            Error::NotComparable(cause) => {
                let first = FileName::new(&self.first);
                Error::NotComparable(format!("cannot be compared with {first}: {cause}"))
            }
            other => other,
        });
        let (linked, scope) = (linked.at(&self.second)?, first.scope());
        let messages = [&first, &second].map(|verified| verified.message().to_string());
        let json = json!({
            "linked": linked, "messages": messages, "files_checked": files_checked,
            "link_by": scope.link_by().name(), "scope": scope_field(scope),
        });
        let answer = match linked {
            true => "linked: one key",
            false => "not linked: two keys",
        };
        let signed = match messages[0] == messages[1] {
            true => "the same message",
            false => "different messages",
        };
        let files = files_checked.iter().map(FileName::to_string);
        let files = files.reduce(|first, second| format!("{first}, {second}"));
        let (scope, files) = (Pin::from(scope), files.unwrap_or("none".into()));
        let text = format!("{answer} signed {signed}, {scope}\nfiles checked: {files}");
        cx.report(first.scheme(), json, || text);
        Ok((linked == (self.expect == Answer::Linked)).into())
    }

    /// With the signed files that were checked too.
    fn verify_both(&self, cx: &Context) -> Result<([Verified; 2], Vec<FileName>)> {
        let mut shelf = self.rings.open(cx, Reliance::Linking, self.scope.pin()?)?;
        let both = [
            read_signed(cx, &self.first)?,
            read_signed(cx, &self.second)?,
        ];
        let signed = both
            .each_ref()
            .map(|(signature, likeness, _)| (signature, *likeness));
        let outcomes = verifying(cx, &mut shelf, |shelf| shelf.judge(&signed))?;
        let (mut verified, mut errors) = (Vec::new(), Vec::new());
        for (outcome, path) in outcomes.into_iter().zip([&self.first, &self.second]) {
            match outcome.map(|judged| judged.verdict) {
                Ok(Ok(each)) => verified.push(each),
                Ok(Err(objection)) => {
                    let detail = format!("the signature is invalid: {objection}");
                    errors.push(Failure::new(Code::InvalidSignature, detail).at(path).into());
                }
                Err(cause) => errors.push(anyhow::Error::from(cause)),
            }
        }
        cx.console.fail_all(errors)?;
        let files = both.into_iter().filter_map(|(_, _, file)| file).collect();
        Ok((verified.try_into().expect("both are valid"), files))
    }
}
