//! `ringseal claim`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use ringseal_core::{
    Claim, Document, Error, FileName, LinkBy, Pin, PublicKey, Reliance, Signature, quote,
    scope_field,
};
use serde_json::json;

use super::verdict::invalid;
use crate::{
    context::Context,
    files::{Target, is_dash},
    flags::{ScopeFlags, SignerFlags, WriteFlags},
    keys::{KeyFile, SIGNING_KEY},
    rings::RingsFlags,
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
        let mut shelf = self.rings.open(cx, Reliance::Signatures, Pin::Any, 1)?;
        let signature = cx.inputs.open(&self.signature)?.read(Signature::read)?;
        let key_type = shelf.with_ring(&signature, |ring, _| Ok(ring.key_type()))?;
        let key = key.unlock_for(cx, &self.signer, key_type)?;
        let output = cx.output(Target::new(&self.output, self.write.force))?;
        let progress = cx.console.progress("signing", 0);
        let made = shelf.with_ring(&signature, |ring, _| {
            match key.claim(ring, &signature, &self.statement) {
                Err(fault @ (Error::Scheme(_) | Error::Io(_))) => Err(fault),
                made => Ok(made),
            }
        })?;
        drop(progress);
        let claim = match made {
            Err(Error::NotSigner | Error::NotMember(_)) => made.at(SIGNING_KEY),
            Err(Error::Limit(_)) => made.map_err(Into::into),
            _ => made.at(&self.signature),
        }?;
        output.write(&Document::Claim(claim), self.write.format)?;

        let (scope, file) = (signature.scope(), FileName::new(&self.output));
        let reach = match scope.link_by() {
            LinkBy::None => {
                "Whoever sees it knows that you made this signature, which links with no other."
                    .into()
            }
            _ => format!(
                "Whoever sees it knows that you made this signature, and every other of yours with {}.",
                Pin::from(scope)
            ),
        };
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
        let mut shelf = self
            .rings
            .open(cx, Reliance::Signatures, self.scope.pin()?, 1)?;
        let key = cx.inputs.open(&self.public_key)?.read(PublicKey::read)?;
        let signature = cx.inputs.open(&self.signature)?.read(Signature::read)?;
        let claim = cx.inputs.open(&self.claim)?.read(Claim::read)?;
        let progress = cx.console.progress("verifying", 0);
        let verdict = shelf.with_ring(&signature, |ring, pin| {
            match ring.verify_claim(&signature, &claim, &key, pin) {
                Err(Error::Invalid(reason)) => Ok(Err(reason)),
                outcome => outcome.map(Ok),
            }
        })?;
        drop(progress);

        let (file, scope) = (FileName::new(&self.claim), signature.scope());
        let (mut json, text) = match &verdict {
            Ok(verified) => {
                let (fingerprint, statement) = (key.fingerprint(), claim.statement());
                let mut json = json!({
                    "valid": true, "fingerprint": fingerprint, "statement": statement,
                    "ring": verified.ring().to_string(), "message": verified.message().to_string(),
                    "link_by": scope.link_by().name(), "scope": scope_field(scope),
                });
                if let Ok(tag) = verified.link_tag() {
                    json["link_tag"] = tag.to_string().into();
                }
                let [owner, signed] = [&self.public_key, &self.signature].map(FileName::new);
                let words =
                    (!statement.is_empty()).then(|| format!("\nstatement: {}", quote(statement)));
                let text = format!("valid: {owner}, fingerprint {fingerprint}, made {signed}");
                (json, text + &words.unwrap_or_default())
            }
            Err(reason) => {
                let (json, why) = invalid(*reason, &signature, None);
                (json, format!("INVALID: {why}"))
            }
        };
        json["file"] = json!(file);
        cx.report(signature.scheme(), json, || format!("{file}: {text}"));
        Ok(verdict.is_ok().into())
    }
}
