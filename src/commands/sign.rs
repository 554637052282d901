//! `ringseal sign`. Nothing that it prints may say who the signer is.

use std::path::{Path, PathBuf};

use clap::Args;
use ringseal_format::internal::{Document, Signature, scope_text};
use ringseal_scheme::{
    Error, LinkBy, Scope,
    internal::{Signer, Statement},
};
use serde_json::json;

use crate::{
    args::{DigestFlag, ScopeFlags, UnlockFlag, WriteFlags},
    check::Pin,
    context::{Context, Need},
    files::{Replaces, Target, is_dash, signature_of, without_signatures},
    rings::{OpenRing, Passes},
    secrets::SigningKey,
    ui::{At, Code, Exit, Failure, PathText, Result, describe_scope},
};

/// Sign files as one of a ring, without showing which
///
/// Writes FILE.sig, replacing an earlier signature. Two signatures link when one key made both in
/// one scope, and by default the scope is the ring.
///
/// --scope, --link-by key and --link-by message link across rings, which narrows the signer to the
/// rings' intersection.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal sign -k alice.key -r team.ring report.pdf
  ringseal sign -k alice.key -r voters.ring --scope board-2027 ballot.txt")]
pub struct Sign {
    /// The files to sign, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Your secret key, or your OpenSSH private key
    #[arg(short, long)]
    key: PathBuf,
    /// A ring that holds your public key
    #[arg(short, long)]
    ring: PathBuf,
    #[command(flatten)]
    digests: DigestFlag,
    #[command(flatten)]
    scope: ScopeFlags,
    /// Where to write the signature of one FILE, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    unlock: UnlockFlag,
    #[command(flatten)]
    write: WriteFlags,
}

impl Sign {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let files = without_signatures(&self.files);
        if self.output.is_some() && files.len() > 1 {
            return Err(Failure::usage("-o takes one FILE").hint("without it, each gets FILE.sig"));
        }
        if files.iter().any(|file| is_dash(&self.output_for(file))) {
            cx.console.yield_stdout()?;
        }
        let pin = self.scope.pin()?;
        let key = SigningKey::read(cx, &self.key)?;
        let ring = OpenRing::open(
            cx,
            &self.ring,
            &self.digests,
            Need::Signatures,
            if files.len() > 1 {
                Passes::Many
            } else {
                Passes::Few
            },
        )?;
        ring.check_links_by(pin.link_by().unwrap_or(LinkBy::Ring))?;
        let signer = key.unlock(cx, &self.unlock, ring.ring.header())?.signer()?;

        // All are read first, so that no signature can replace a file that is yet to be signed.
        let digests = files
            .iter()
            .map(|file| cx.inputs.open(file)?.digest(&cx.console));
        let digests: Vec<_> = digests.collect();
        let progress = cx.console.progress("signing", files.len() as u64);
        let mut exit = Exit::Yes;
        for (file, digest) in files.into_iter().zip(digests) {
            let path = self.output_for(file);
            let target = Target {
                replaces: Replaces::Signature,
                derived: self.output.is_none(),
                ..Target::new(&path, self.write.force)
            };
            let done = match digest.and_then(|message| Ok((message, target.claim(cx)?))) {
                Ok((message, output)) => {
                    let statement = Statement {
                        scope: scope_for(&pin)?,
                        message,
                    };
                    // A fault of the key or the ring would be the same for every file.
                    let signature = sign(&*signer, &ring, statement.clone())?;
                    output
                        .write(&signature, self.write.format)
                        .map(|()| statement)
                }
                Err(failure) => Err(failure),
            };
            match done {
                Ok(statement) => report(cx, &ring, file, &path, &statement),
                Err(failure) => exit = cx.console.fail(&failure),
            }
            progress.advance(1);
        }
        Ok(exit)
    }

    fn output_for(&self, file: &Path) -> PathBuf {
        match &self.output {
            Some(output) => output.clone(),
            None if is_dash(file) => file.into(),
            None => signature_of(file),
        }
    }
}

fn scope_for(pin: &Pin) -> Result<Scope> {
    Ok(match pin {
        Pin::Any => Scope::ring(),
        Pin::To(scope) => scope.clone(),
        Pin::Unlinkable => Scope::none()?,
    })
}

fn sign(signer: &dyn Signer, open: &OpenRing, statement: Statement) -> Result<Document> {
    let proof = match signer.sign(&open.ring, &statement) {
        Err(Error::NotMember) => Err(Failure::new(Code::NotMember, "not a member of the ring")
            .hint("ask whoever keeps the ring to add your public key")
            .at(SigningKey::LABEL)),
        outcome => outcome.at(&open.label),
    }?;
    let header = open.ring.header();
    Ok(Document::Signature(Signature {
        scheme: header.scheme,
        ring: header.digest,
        statement,
        proof,
    }))
}

fn report(cx: &Context, open: &OpenRing, file: &Path, output: &Path, statement: &Statement) {
    let (header, Statement { scope, message }) = (open.ring.header(), statement);
    let (file, output) = (PathText::new(file), PathText::new(output));
    let json = json!({
        "file": file, "signature": output, "ring": header.digest.to_string(),
        "message": message.to_string(), "link_by": scope.link_by().name(), "scope": scope_text(scope),
    });
    cx.report(open.info(), json, || {
        format!(
            "wrote {output}: signed as one of {} members, {}",
            header.members,
            describe_scope(scope)
        )
    });
}
