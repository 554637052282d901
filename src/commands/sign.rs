//! `ringseal sign`. Nothing that it prints may say who the signer is.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{
    Document, Error, FileName, LinkBy, Message, Pin, Reliance, Ring, SecretKey, SignOptions,
    Signature, Source, Warning, WarningCode, scope_field,
};
use serde_json::json;

use crate::{
    context::Context,
    files::{
        Batch, Named, Output, Replaces, SIGNATURE_SUFFIX, Target, is_dash, same_file, signature_of,
    },
    flags::{DigestFlag, ScopeFlags, SignerFlags, WriteFlags},
    keys::{KeyFile, PASSPHRASE_ROLE, SIGNING_KEY},
    process::keep_freed_memory,
    rings::open_ring,
    threads,
    ui::{At, Code, Exit, Failure, Label, Progress},
};

/// Sign files as one of a ring, without showing which
///
/// Writes FILE.sig, replacing an earlier signature. Two signatures link when one key made both in
/// one scope. By default the scope is the ring: anyone can see which of a ring's signatures share a
/// signer. With --link-by none a signature links with nothing.
///
/// --scope, --link-by key and --link-by message link across rings, which narrows the signer to the
/// rings' intersection.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal sign -k alice.key -r team.ring report.pdf
  ringseal sign -k alice.key -r team.ring --attach report.txt -o to-paste.txt
  ringseal sign -k alice.key -r voters.ring --scope board-2027 --show-tag ballot.txt")]
pub struct Sign {
    /// The files to sign, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Your secret key, or your private key from OpenSSH or OpenSSL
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
    /// Write one armoured text that holds FILE (up to 4 MiB) and its signature, for `ringseal open`
    #[arg(long)]
    attach: bool,
    /// Show the signature's link tag, by which you, or whoever sees it, can find your ballot
    #[arg(long, alias = "show-link-tag")]
    show_tag: bool,
    #[command(flatten)]
    signer: SignerFlags,
    #[command(flatten)]
    write: WriteFlags,
}

struct Signer {
    key: SecretKey,
    ring: Ring,
    pin: Pin,
}

/// A signature that is yet to be reported.
struct Made<'a> {
    file: &'a Path,
    signature: Signature,
    is_last: bool,
}

impl Sign {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let files = Named::new(&self.files, SIGNATURE_SUFFIX).to_sign(&cx.console);
        if self.output.is_some() && files.len() > 1 {
            bail!(Failure::usage("-o takes one FILE").hint("without it, each gets FILE.sig"));
        }
        if files.iter().any(|file| is_dash(&self.output_for(file))) {
            cx.console.yield_stdout()?;
        }
        let pin = self.scope.pin()?;
        let key = KeyFile::read_for_signing(cx, &self.key)?;
        let reliance = if self.show_tag {
            Reliance::Linking
        } else {
            Reliance::Signatures
        };
        let ring = open_ring(cx, &self.ring, &self.digests, reliance, files.len())?;
        (ring
            .scheme()
            .check_links_by(pin.link_by().unwrap_or(LinkBy::Ring)))
        .at(&self.ring)?;
        let key = key.unlock_for(cx, &self.signer, ring.key_type())?;
        let signer = Signer { key, ring, pin };
        cx.console.heed_warnings()?;

        self.sign_all(cx, &signer, &files)
    }

    fn sign_all(&self, cx: &Context, signer: &Signer, files: &[&Path]) -> Result<Exit> {
        // All are read first, so that no signature can replace a file that is yet to be signed.
        let messages: Vec<_> = files.iter().map(|file| self.message(cx, file)).collect();
        let progress =
            (files.len() > 1).then(|| cx.console.progress("signing", files.len() as u64));
        keep_freed_memory();
        let mut exit = Exit::Yes;
        let mut batch = Batch::new(|made: Result<Made>| {
            if let Err(error) = made.and_then(|made| self.report(cx, signer, made)) {
                exit = exit.max(cx.console.fail(error));
            }
        });
        for (index, (&file, message)) in files.iter().zip(messages).enumerate() {
            let permitted = message.and_then(|message| {
                let is_repeat = |made: &Made| {
                    made.signature.message() == message.digest() && same_file(made.file, file)
                };
                if batch.holds(is_repeat) {
                    batch.settle();
                }
                let (output, warning) =
                    batch.attempt(|| self.permit(cx, signer, file, &message))?;
                if let Some(warning) = warning {
                    // In JSON a warning goes out with the next report.
                    batch.settle();
                    cx.console.warn(warning);
                }
                cx.console.heed_warnings().map(|()| (output, message))
            });
            match permitted {
                Ok((output, message)) => {
                    // A fault of the key or the ring would be the same for every file.
                    let signature = (self.sign(cx, signer, &message, progress.is_none()))
                        .inspect_err(|_| batch.settle())?;
                    let (document, is_last) = (
                        Document::Signature(signature.clone()),
                        index + 1 == files.len(),
                    );
                    batch.write(
                        output,
                        &document,
                        self.write.format,
                        Made {
                            file,
                            signature,
                            is_last,
                        },
                    );
                }
                Err(error) => batch.fail(error),
            }
            progress.iter().for_each(|progress| progress.advance(1));
        }
        batch.settle();
        Ok(exit)
    }

    fn output_for(&self, file: &Path) -> PathBuf {
        match &self.output {
            Some(output) => output.clone(),
            None if is_dash(file) => file.into(),
            None => signature_of(file),
        }
    }

    fn message(&self, cx: &Context, file: &Path) -> Result<Message> {
        // A signature holds its message's digest, against which a passphrase can be guessed.
        let is = |secret: &Path| !is_dash(file) && same_file(file, secret);
        let secret = match &self.signer.unlock.passphrase_file {
            Some(passphrase) if is(passphrase) => Some(Label::Role(PASSPHRASE_ROLE)),
            _ => (self.attach && is(&self.key)).then_some(SIGNING_KEY),
        };
        if let Some(secret) = secret {
            bail!(Failure::usage("it is also a file to sign, which would give it away").at(secret));
        }
        let input = cx.inputs.open(file)?;
        if !self.attach {
            return Ok(input.message(&cx.console)?.digest().into());
        }
        let too_large = Failure::new(
            Code::Limit,
            "an attached message may have at most the limit of 4 MiB",
        )
        .hint("sign it without --attach, and send the two files");
        let content =
            input.stream(|reader| Source::reader(reader)?.at_most(Message::MAX_KEPT_LEN as u64))?;
        Ok(Message::from(&*content.ok_or(too_large.at(file))?))
    }

    fn permit(
        &self,
        cx: &Context,
        signer: &Signer,
        file: &Path,
        message: &Message,
    ) -> Result<(Output, Option<Warning>)> {
        let path = &self.output_for(file);
        let target = Target {
            replaces: Replaces::Signature(message.digest()),
            derived: self.output.is_none(),
            ..Target::new(path, self.write.force)
        };
        let old = target.existing(Signature::read)?;
        let output = cx.output(target)?;
        let (key, ring) = (&signer.key, &signer.ring);
        let made = old.map(|old| match key.seems_to_have_made(ring, &old)? {
            // Valid or not, it is nobody else's, and verifying would read the whole ring.
            true => Ok(Some(true)),
            false => key.made(ring, &old),
        });
        let whose = match made.transpose().at(&self.ring)? {
            None | Some(Some(true)) => return Ok((output, None)),
            Some(Some(false)) => "another key's signature",
            Some(None) => "a signature that is not valid in this ring, and may be another key's",
        };
        let detail = format!("replacing {whose}: to keep both, name another file with -o");
        let warning = Warning::new(WarningCode::ReplacedSignature, detail).about(path);
        Ok((output, Some(warning)))
    }

    fn sign(
        &self,
        cx: &Context,
        signer: &Signer,
        message: &Message,
        is_alone: bool,
    ) -> Result<Signature> {
        let Signer { key, ring, pin } = signer;
        let (scope, is_slow) = (pin.signing_scope()?, ring.scheme().prepares());
        let progress = is_alone.then(|| {
            cx.console
                .progress("signing", u64::from(is_slow) * Progress::SHARES)
        });
        let show = |done, total| {
            progress
                .iter()
                .for_each(|progress| progress.set_share(done, total))
        };
        let signed = threads::install_if(is_slow, || {
            let options = SignOptions::default().progress(&show);
            match message.content() {
                Some(content) => key.sign_attached(ring, content, &scope, options),
                None => key.sign_digest(ring, message.digest(), &scope, options),
            }
        });
        match signed {
            Err(Error::NotMember(_)) => signed
                .at(SIGNING_KEY)
                .hint("ask whoever keeps the ring to add your public key"),
            _ => signed.at(&self.ring),
        }
    }

    fn report(&self, cx: &Context, signer: &Signer, made: Made) -> Result<()> {
        let (ring, signature, scope) = (&signer.ring, &made.signature, made.signature.scope());
        let [file, output] = [made.file, &self.output_for(made.file)].map(FileName::new);
        let mut json = json!({
            "file": file, "signature": output, "ring": ring.digest().to_string(),
            "message": signature.message().to_string(), "link_by": scope.link_by().name(), "scope": scope_field(scope),
        });
        let mut text = format!(
            "wrote {output}: signed as one of {} members, {}",
            ring.members(),
            Pin::from(scope)
        );
        if self.show_tag {
            let tag = signer.key.link_tag(ring, signature.message(), scope)?;
            json["link_tag"] = tag.to_string().into();
            text += &format!(", link tag {tag}");
            cx.console.remark(format_args!("link tag {tag}"));
        }
        if made.is_last && signer.pin == Pin::Any {
            text += "\nAll that you sign this way in this ring links: anyone can see that one member signed it.\n\
                     With --link-by none a signature links with nothing.";
        }
        cx.report(ring.scheme(), json, || text);
        Ok(())
    }
}
