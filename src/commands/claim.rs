//! `ringseal claim`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use ringseal_core::{
    Claim, Document, Error, FileName, Likeness, LinkBy, Pin, PublicKey, Reliance, Signature, quote,
    scope_field,
};
use serde_json::json;

use super::verdict::describe;
use crate::{
    context::Context,
    files::{Target, is_dash},
    flags::{ScopeFlags, SignerFlags, WriteFlags},
    keys::{KeyFile, SIGNING_KEY},
    rings::{RingsFlags, verifying},
    threads,
    ui::{At, Exit},
};

/// Show later that a signature was yours
#[derive(Subcommand)]
#[command(after_help = "\
Example:
  ringseal claim make -k me.key -r team.ring report.sig -o report.claim
  ringseal claim verify -r team.ring -p me.pub -s report.sig report.claim")]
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
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    statement: String,
    /// The claim to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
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
        let progress = cx.console.progress("signing", 0);
        let claim = || key.claim(&ring, &signature, &self.statement);
        let made = threads::install_if(ring.scheme().prepares(), claim);
        drop(progress);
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

/// Check that one key made a signature
///
/// It verifies the signature's proof too, which needs no message: `verify` or `open` checks that.
/// Exits 0 if the key made the signature, 1 if the claim does not show that, and 2 if it could not
/// be checked.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal claim verify -r team.ring -p alice.pub -s report.sig report.claim")]
pub struct Verify {
    /// The claim
    claim: PathBuf,
    /// The claimant's public key, as she publishes it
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
        let key = cx.inputs.open(&self.public_key)?.read(PublicKey::read)?;
        let signature = cx.inputs.open(&self.signature)?.read(Signature::read)?;
        let claim = cx.inputs.open(&self.claim)?.read(Claim::read)?;
        let judged = verifying(cx, &mut shelf, |shelf| {
            shelf.judge_claim((&signature, Likeness::Same), &claim, &key)
        })?;

        let file = FileName::new(&self.claim);
        let (mut json, mut text) = describe(&file, &judged);
        if judged.verdict.is_ok() {
            let (fingerprint, statement) = (key.fingerprint(), claim.statement());
            let [owner, signed] = [&self.public_key, &self.signature].map(FileName::new);
            (json["fingerprint"], json["statement"]) = (json!(fingerprint), json!(statement));
            text = format!("{file}: valid: {owner}, fingerprint {fingerprint}, made {signed}");
            if !statement.is_empty() {
                text += &format!("\nstatement: {}", quote(statement));
            }
        }
        cx.report(judged.scheme, json, || text);
        Ok(judged.verdict.is_ok().into())
    }
}
