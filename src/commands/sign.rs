//! `ringseal sign`. Nothing that it prints may say who the signer is.

use std::{
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{
    Document, Error, FileName, LinkBy, Message, Pin, Reliance, Ring, SecretKey, SignOptions,
    Signature, scope_field,
};
use serde_json::json;

use crate::{
    context::Context,
    files::{
        Batch, Named, Output, Report, SIGNATURE_SUFFIX, Syncing, ToSign, directory_of, is_dash,
        same_file, signature_of,
    },
    flags::{DigestFlag, ScopeFlags, SignerFlags, WriteFlags},
    keys::{KeyFile, PASSPHRASE_ROLE, SIGNING_KEY},
    process::keep_freed_memory,
    rings::open_ring,
    threads,
    ui::{At, Exit, Failure, Label, Progress},
};

/// Sign files as one of a ring, without showing which
///
/// Writes FILE.sig. To replace a signature, add --force. Two signatures link when one key made both in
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
    #[arg(long)]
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

impl Sign {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        let named = Named::new(&self.files, SIGNATURE_SUFFIX);
        let files = named.to_sign(self.output.as_deref(), &cx.console)?;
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

    fn sign_all(&self, cx: &Context, signer: &Signer, jobs: &[ToSign]) -> Result<Exit> {
        // All are read first, so that no signature can replace a file that is yet to be signed.
        let messages: Vec<_> = jobs.iter().map(|job| self.message(cx, job.file)).collect();
        let progress = (jobs.len() > 1).then(|| cx.console.progress("signing", jobs.len() as u64));
        keep_freed_memory();
        let mut batch = Batch::new(&cx.console);
        for (job, read) in jobs.iter().zip(messages) {
            progress.iter().for_each(|progress| progress.advance(1));
            let permitted =
                read.and_then(|(message, time)| Ok((message, self.permit(cx, job, time)?)));
            let Ok((message, output)) = permitted.map_err(|error| batch.fail(error)) else {
                continue;
            };
            // No signal may be held back while a reader keeps the process waiting.
            if output.is_stdout() {
                batch.settle();
            }
            // A fault of the key or the ring would be the same for every file.
            let signed = self.sign(cx, signer, &message, progress.is_none());
            let reported = signed.and_then(|made| Ok((self.report(cx, signer, job, &made)?, made)));
            let (report, signature) = reported.inspect_err(|_| batch.settle())?;
            let (document, form) = (Document::Signature(signature), self.write.format);
            batch.add(
                || output.clone().stage(&document, form, Syncing::Later),
                report,
            );
        }
        batch.settle();
        if batch.written > 0 && signer.pin == Pin::Any {
            cx.console.advise(
                "All that you sign this way in this ring links: anyone can see that one member signed it.\n\
                 With --link-by none a signature links with nothing.",
            );
        }
        Ok(batch.exit)
    }

    /// `FILE.sig` beside `FILE` takes that file's time, so that `make` finds it up to date.
    fn permit(&self, cx: &Context, job: &ToSign, time: Option<SystemTime>) -> Result<Output> {
        let output = cx.output(job.target(self.write.force))?;
        let usual = signature_of(job.file);
        let is_beside = job.output == usual
            || job.output.file_name() == usual.file_name()
                && same_file(directory_of(&job.output), directory_of(&usual)).at(job.file)?;
        Ok(output.dated(time.filter(|_| is_beside)))
    }

    /// What is to be signed, and its file's time. A signed message travels alone, so it takes none.
    fn message(&self, cx: &Context, file: &Path) -> Result<(Message, Option<SystemTime>)> {
        let input = cx.inputs.open(file)?;
        // A signature holds its message's digest, against which a passphrase can be guessed.
        let passphrase = self.signer.unlock.passphrase_file.as_ref();
        let passphrase = passphrase.map(|path| (path, Label::Role(PASSPHRASE_ROLE)));
        let key = self.attach.then_some((&self.key, SIGNING_KEY));
        for (secret, role) in passphrase.into_iter().chain(key) {
            if !is_dash(file) && same_file(file, secret).at(&role)? {
                bail!(
                    Failure::usage("it is also a file to sign, which would give it away").at(role)
                );
            }
        }
        if !self.attach {
            let digest = input.message(&cx.console)?.digest();
            return Ok((digest.into(), input.modified()?));
        }
        let (mut content, too_many) = (Vec::new(), Message::MAX_KEPT_LEN as u64 + 1);
        let len = input.stream(|reader| reader.take(too_many).read_to_end(&mut content))?;
        (Message::check_attachable(len).at(file))
            .hint("sign it without --attach, and send the two files")?;
        Ok((content.into(), None))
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

    fn report(
        &self,
        cx: &Context,
        signer: &Signer,
        job: &ToSign,
        signature: &Signature,
    ) -> Result<Report> {
        let (ring, scope) = (&signer.ring, signature.scope());
        let [file, output] = [job.file, &job.output].map(FileName::new);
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
        Ok((json!(cx.marked(ring.scheme(), json)), text))
    }
}
