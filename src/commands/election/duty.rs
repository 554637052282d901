//! What `shuffle`, `skip` and `release` share: a trustee's key, the box, and the key's record.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::Error as CoreError;
use ringseal_election::{Act, CheckedBox, Error, Pending, StepOptions, StoredTrusteeKey};

use super::{
    ask,
    flags::{BoxDigestFlag, ElectionFlags, OutputFlags, now, with_progress},
};
use crate::{
    context::Context,
    files::{Lock, Output, Target, is_dash, is_regular_file},
    flags::UnlockFlag,
    keys::passphrase_for,
    threads,
    ui::{At, Exit, Failure},
};

const MUST_RECORD: &str = "the key's file records each step, so it must be a file with one name, in a folder that you can write to";

#[derive(Args)]
pub struct DutyFlags {
    /// The box, as it was last announced
    #[arg(value_name = "BOX")]
    ballot_box: PathBuf,
    /// Your trustee's secret key
    #[arg(short, long)]
    key: PathBuf,
    #[command(flatten)]
    election: ElectionFlags,
    #[command(flatten)]
    digest: BoxDigestFlag,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    unlock: UnlockFlag,
}

/// A trustee's key under its lock, with all that it needs to act.
pub struct Duty<'a> {
    cx: &'a Context,
    flags: &'a DutyFlags,
    key: StoredTrusteeKey,
    key_file: Output,
    options: StepOptions<'a>,
}

impl DutyFlags {
    /// Refuses what it can before it asks for anything, verifies the box, and gives it to `work`.
    pub fn run(
        &self,
        cx: &Context,
        act: Act,
        work: impl FnOnce(Duty, CheckedBox) -> Result<Exit>,
    ) -> Result<Exit> {
        self.output.reserve(cx)?;
        let _lock = Lock::on(&self.key).hint(MUST_RECORD)?;
        let key = (cx.inputs.open(&self.key)?).read_secret(&cx.console, StoredTrusteeKey::read)?;
        let election = self.election.open(cx)?;
        let ballot_box = self.digest.open(cx, &election, &self.ballot_box)?;
        self.named(key.check_may(act, &election, &ballot_box, now()?))?;
        let is_file = !is_dash(&self.key) && is_regular_file(&self.key)?;
        let key_file = is_file.then(|| cx.output(Target::in_place(&self.key)));
        let Some(key_file) = key_file.transpose()?.filter(|file| file.other_links() == 0) else {
            bail!(Failure::usage(MUST_RECORD).at(&self.key));
        };
        cx.output(self.output.target())?;
        ask::confirm_digest(&self.election, &election)?;
        let announced = ask::box_digest(&self.digest)?;
        let passphrase = || passphrase_for(cx, &self.unlock, &(&self.key).into());
        let passphrase = key
            .is_encrypted()
            .then(passphrase)
            .transpose()
            .at(&self.key)?;

        let checked = with_progress(cx, |advance| {
            election.check_box_with(&ballot_box, &announced, advance)
        });
        let checked = checked.at(&self.ballot_box)?;
        let options = StepOptions::at(now()?).passphrase(passphrase.as_ref());
        let duty = Duty {
            cx,
            flags: self,
            key,
            key_file,
            options: options.spooled_to(tempfile::tempfile),
        };
        work(duty, checked)
    }

    /// Names the key or the box, whichever is at fault.
    pub fn named<T>(&self, outcome: Result<T, Error>) -> Result<T> {
        match outcome {
            Err(
                Error::NotTrustee(_)
                | Error::ReleasedKey(_)
                | Error::Core(CoreError::WrongPassphrase),
            ) => outcome.at(&self.key),
            _ => outcome.at(&self.ballot_box),
        }
    }
}

impl Duty<'_> {
    /// Has the key `act` and records that in its file. Only then is there anything to write.
    pub fn perform<T: Send>(
        mut self,
        act: impl for<'k> FnOnce(&'k mut StoredTrusteeKey, StepOptions) -> Result<Pending<'k, T>, Error>
        + Send,
    ) -> Result<(T, Output)> {
        let output = self.cx.output(self.flags.output.target())?;
        let progress = self.cx.console.progress("working", 0);
        let (key, options) = (&mut self.key, self.options);
        let pending = self
            .flags
            .named(threads::pool().install(move || act(key, options)))?;
        drop(progress);
        // Only the main thread can hold back Ctrl-C, which would leave a copy of the key behind.
        let made = pending.record(|bytes| self.key_file.secret().stage_text(bytes)?.commit())?;
        Ok((made, output))
    }
}
