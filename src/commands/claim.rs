//! `ringseal claim`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use ringseal_core::{
    Claim, Document, Error, FileName, LinkBy, Pin, Reliance, Signature, Verified, quote,
    scope_field,
};
use serde_json::json;

use super::{signed::read_signed, verdict::describe};
use crate::{
    context::Context,
    files::{Target, is_dash},
    flags::{ScopeFlags, SignerFlags, WriteFlags},
    keys::{KeyFile, SIGNING_KEY},
    rings::{RingsFlags, selector, verifying},
    threads,
    ui::{At, Exit, prompt},
};

/// Show later that a signature was yours
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "\
Example:
  ringseal claim make -k me.key -r team.ring report.sig -o report.claim
  ringseal claim verify -r team.ring -p me.pub -s report.sig report.claim"
)]
pub enum ClaimCommand {
    Make(Make),
    Verify(Verify),
}

impl ClaimCommand {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        match self {
            Self::Make(command) => command.run(cx),
            Self::Verify(command) => command.run(cx),
        }
    }
}

/// Prove that your key made a signature
///
/// This ends your anonymity for that signature, and for every other that you made in its scope.
/// If that scope is the ring or the key, it asks first, or without a terminal needs --all-in-scope.
/// It refuses, and writes nothing, if the key did not make the signature.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal claim make -k me.key -r team.ring report.sig --statement 'I wrote this.' -o report.claim")]
pub struct Make {
    /// The signature, or the signed message
    #[arg(value_name = "SIG")]
    signature: PathBuf,
    /// The key that made it
    #[arg(short, long)]
    key: PathBuf,
    #[command(flatten)]
    rings: RingsFlags,
    /// Words of your own, up to 4,096 bytes, which the claim signs too
    #[arg(long, value_name = "TEXT")]
    statement: Option<String>,
    /// The claim to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Claim it even if that names all your signatures with --link-by ring (the default) or key
    #[arg(long)]
    all_in_scope: bool,
    #[command(flatten)]
    signer: SignerFlags,
    #[command(flatten)]
    write: WriteFlags,
}

impl Make {
    fn run(self, cx: &Context) -> Result<Exit> {
        if is_dash(&self.output) {
            cx.console.yield_stdout()?;
        }
        let key = KeyFile::read_for_signing(cx, &self.key)?;
        let mut shelf = self.rings.open(cx, Reliance::Signatures, Pin::Any)?;
        let signature = cx.inputs.open(&self.signature)?.read(Signature::read)?;
        let (ring, ring_file) = shelf.ring_for(&signature)?;
        let key = key.unlock_for(cx, &self.signer, ring.key_type())?;
        let output = cx.output(Target::new(&self.output, self.write.force))?;
        let statement = self.statement.as_deref().unwrap_or_default();
        let claim = |all_in_scope| {
            let _progress = cx.console.progress("signing", 0);
            threads::install_if(ring.scheme().prepares(), || match all_in_scope {
                true => key.claim_all_in_scope(&ring, &signature, statement),
                false => key.claim(&ring, &signature, statement),
            })
        };
        let made = match claim(self.all_in_scope) {
            Err(reach @ Error::ClaimsAllInScope(_)) if accepts(&reach) => claim(true),
            made => made,
        };
        let claim = match made {
            Err(Error::NotSigner | Error::NotMember(_)) => made.at(SIGNING_KEY),
            Err(Error::Scheme(_) | Error::Io(_)) => made.at(&ring_file),
            Err(Error::Limit(_)) => made.map_err(Into::into),
            _ => made.at(&self.signature),
        }?;
        output.write(&Document::Claim(claim), self.write.format)?;

        let (scope, file) = (signature.scope(), FileName::new(&self.output));
        let others = match scope.link_by() {
            LinkBy::None => "which links with no other".into(),
            _ => format!("and every other of yours with {}", Pin::from(scope)),
        };
        let reach = format!("Whoever sees it knows that you made this signature, {others}.");
        let json = json!({
            "file": file, "signature": FileName::new(&self.signature),
            "link_by": scope.link_by().name(), "scope": scope_field(scope), "reveals": reach,
        });
        cx.console.remark(&reach);
        cx.report(signature.scheme(), json, || {
            format!("wrote {file}\n{reach}")
        });
        Ok(Exit::Yes)
    }
}

/// Whether someone at a terminal says yes to claiming that much.
fn accepts(reach: &Error) -> bool {
    let question = format!("Careful: {reach}.\nThat cannot be undone. Claim them all? [y/N] ");
    match prompt::available().then(|| prompt::line(&question)) {
        Some(Ok(Some(answer))) => ["y", "yes"].contains(&&*answer.to_lowercase()),
        _ => false,
    }
}

/// Check that one key made a signature
///
/// It verifies the signature too. Where FILE lies beside FILE.sig it is checked, and the result says
/// if no message was.
///
/// Exits 0 if the key made the signature, 1 if the claim does not show that, and 2 if it could not
/// be checked.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal claim verify -r team.ring -p alice.pub -s report.sig report.claim")]
pub struct Verify {
    /// The claim
    claim: PathBuf,
    /// The claimant's public key as she publishes it, or her name or fingerprint in the ring
    #[arg(short, long, value_name = "PUB")]
    public_key: PathBuf,
    /// The signature, or the signed message
    #[arg(short, long, value_name = "SIG")]
    signature: PathBuf,
    #[command(flatten)]
    rings: RingsFlags,
    #[command(flatten)]
    scope: ScopeFlags,
}

impl Verify {
    fn run(self, cx: &Context) -> Result<Exit> {
        let pin = self.scope.pin()?;
        let mut shelf = self.rings.open(cx, Reliance::Signatures, pin)?;
        let claimant = selector(cx, &self.public_key)?;
        let (signature, likeness, beside) = read_signed(cx, &self.signature)?;
        let claim = cx.inputs.open(&self.claim)?.read(Claim::read)?;
        let judged = verifying(cx, &mut shelf, |shelf| {
            shelf.judge_claim((&signature, likeness), &claim, &claimant)
        })?;
        let [file, owner, signed] =
            [&self.claim, &self.public_key, &self.signature].map(FileName::new);
        let mut owner = owner.to_string();
        if let Some(warning) = claimant.warning() {
            cx.console.warn(warning);
            owner = format!("the key that this ring's file calls {owner}");
        }
        let (mut json, mut text) = describe(&file, &judged);
        if let Some(fingerprint) = judged.verdict.as_ref().ok().and_then(Verified::claimant) {
            let is_attached = signature.attached_len().is_some();
            json["statement"] = claim.statement().into();
            json["message_checked"] = (is_attached || beside.is_some()).into();
            json["files_checked"] = json!(beside.as_slice());
            text = format!("{file}: valid: {owner}, fingerprint {fingerprint}, made {signed}\n");
            if !claim.statement().is_empty() {
                text += &format!("statement: {}\n", quote(claim.statement()));
            }
            text += &match beside {
                Some(beside) => format!("message checked: {beside}"),
                None if is_attached => {
                    format!("message checked: the one that `open` gives from {signed}")
                }
                None => format!("no message was checked: `verify -s {signed} FILE` checks one"),
            };
        }
        cx.report(judged.scheme, json, || text);
        Ok(judged.verdict.is_ok().into())
    }
}
