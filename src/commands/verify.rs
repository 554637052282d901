//! `ringseal verify`.

use std::path::{Path, PathBuf};

use clap::Args;
use ringseal_format::internal::{Signature, scope_text};
use serde_json::json;

use crate::{
    args::ScopeFlags,
    check::{BATCH_LEN, Checker, Claim, Verdict, next_batch},
    context::{Context, Need},
    files::{is_dash, signature_of, without_signatures},
    rings::{OpenRing, Passes, RingsFlags},
    ui::{Exit, Failure, PathText, Result, describe_scope},
};

/// Check that a member of the ring signed each file
///
/// Reads FILE.sig. Exits 0 if every signature is valid, 1 if one is invalid, and 2 if one could not
/// be checked. With --scope or --link-by, a signature made in another scope is invalid.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal verify -r team.ring report.pdf
  ringseal verify -r rings/ --json dist/*")]
pub struct Verify {
    /// The signed files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rings: RingsFlags,
    /// The signature of one FILE, if it is not FILE.sig
    #[arg(short, long, value_name = "SIG")]
    signature: Option<PathBuf>,
    #[command(flatten)]
    scope: ScopeFlags,
}

impl Verify {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let files = without_signatures(&self.files);
        if self.signature.is_some() && files.len() > 1 {
            return Err(Failure::usage("-s takes one FILE").hint("without it, each needs FILE.sig"));
        }
        if self.signature.is_none() && files.iter().any(|file| is_dash(file)) {
            return Err(Failure::usage("standard input has no FILE.sig").hint("name it with -s"));
        }
        let pin = self.scope.pin()?;
        let passes = if files.len() > BATCH_LEN {
            Passes::Many
        } else {
            Passes::Few
        };
        let rings = self.rings.open(cx, Need::Signatures, passes)?;
        let checker = Checker::new(&rings, pin)?;

        let mut exit = Exit::Yes;
        let progress =
            (files.len() > 1).then(|| cx.console.progress("verifying", files.len() as u64));
        let mut claims = files.iter().map(|file| (file, self.claim(cx, file)));
        loop {
            let batch = next_batch(&mut claims, |(_, claim)| claim.as_ref().ok());
            if batch.is_empty() {
                return Ok(exit);
            }
            let read: Vec<_> = batch
                .iter()
                .filter_map(|(_, claim)| claim.as_ref().ok())
                .collect();
            let mut verdicts = {
                let _progress = cx.console.progress("verifying", 0);
                checker.check(&read)?.into_iter()
            };
            for (file, claim) in &batch {
                exit = exit.max(match claim {
                    Ok(Claim { signature, .. }) => {
                        let verdict = verdicts.next().expect("one verdict for each claim");
                        report(cx, &rings, file, signature, verdict)
                    }
                    Err(failure) => cx.console.fail(failure),
                });
            }
            progress
                .iter()
                .for_each(|progress| progress.advance(batch.len()));
        }
    }

    fn claim(&self, cx: &Context, file: &Path) -> Result<Claim> {
        let message = cx.inputs.open(file)?;
        let signature = match &self.signature {
            Some(path) => cx.inputs.open(path),
            None => cx.inputs.open(&signature_of(file)).map_err(|failure| {
                failure
                    .hint("name the signed FILE, with FILE.sig beside it or its signature after -s")
            }),
        };
        let signature = signature?.signature()?;
        let on_message = message.digest(&cx.console)? == signature.statement.message;
        Ok(Claim {
            signature,
            on_message,
        })
    }
}

fn report(
    cx: &Context,
    rings: &[OpenRing],
    file: &Path,
    signature: &Signature,
    verdict: Verdict,
) -> Exit {
    let file = PathText::new(file);
    // The ring decides the scheme, whatever the signature claims.
    let its_ring = rings.iter().find(|open| {
        open.ring.header().digest == signature.ring && open.info().id == signature.scheme.info().id
    });
    let open = its_ring.unwrap_or(&rings[0]);
    match verdict {
        Ok(tag) => {
            let scope = &signature.statement.scope;
            let mut json = json!({
                "file": file, "valid": true, "ring": signature.ring.to_string(),
                "message": signature.statement.message.to_string(),
                "link_by": scope.link_by().name(), "scope": scope_text(scope),
            });
            let members = open.ring.header().members;
            let mut text = format!(
                "{file}: valid, by one of {members} members, {}",
                describe_scope(scope)
            );
            if cx.permits(open.info(), Need::Linking) {
                json["link_tag"] = tag.to_string().into();
                text += &format!(", link tag {tag}");
            }
            cx.report(open.info(), json, || text);
        }
        Err(reason) => {
            let json = json!({"file": file, "valid": false, "reason": reason});
            cx.report(open.info(), json, || format!("{file}: INVALID: {reason}"));
        }
    }
    verdict.is_ok().into()
}
