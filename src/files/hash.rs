//! Hashing messages of any size in little memory.

use std::{
    fs::File,
    io::{self, Read},
};

use blake3::{
    Hasher,
    hazmat::{self, ChainingValue, HasherExt, Mode},
};
use ringseal_scheme::MessageDigest;

use super::{Input, platform::read_exact_at};
use crate::{
    threads,
    ui::{At, Console, Progress, Result},
};

/// Below this, starting threads costs more than it saves.
const PARALLEL_LEN: u64 = 8 << 20;
/// The subtree that one thread reads and hashes.
const TASK_LEN: u64 = 4 << 20;
/// Small enough to be hashed from the cache that reading it filled.
const BUFFER_LEN: usize = 256 << 10;
/// The longest message that a report shows.
const MAX_SHOWN_LEN: usize = 256;

type Message = (MessageDigest, Option<String>);

impl Input {
    pub fn digest(self, console: &Console) -> Result<MessageDigest> {
        match self.len {
            Some(len @ PARALLEL_LEN..) => {
                let progress = console.progress("hashing", len);
                threads::pool().install(|| hash_in_parallel(&self.file, len, &progress))
            }
            Some(_) => MessageDigest::of_reader(&self.file),
            None => {
                let _progress = console.progress("reading", 0);
                MessageDigest::of_reader(&self.file)
            }
        }
        .at(self.label)
    }

    /// The digest, and the message itself if it is short text.
    pub fn digest_and_text(self, console: &Console) -> Result<Message> {
        if self.len >= Some(PARALLEL_LEN) {
            return Ok((self.digest(console)?, None));
        }
        Ok(self
            .digest_and_text_within(u64::MAX)?
            .expect("no file is that long"))
    }

    /// The same on this thread alone, or `None` if the message is longer than `most`.
    pub fn digest_and_text_within(self, most: u64) -> Result<Option<Message>> {
        if self.len > Some(most) {
            return Ok(None);
        }
        // The file may grow while it is read.
        let mut reader = self.file.take(most.saturating_add(1));
        let mut start = Vec::with_capacity(MAX_SHOWN_LEN + 1);
        (&mut reader)
            .take(MAX_SHOWN_LEN as u64 + 1)
            .read_to_end(&mut start)
            .at(&self.label)?;
        let message = if start.len() <= MAX_SHOWN_LEN {
            (MessageDigest::of(&start), String::from_utf8(start).ok())
        } else {
            (
                MessageDigest::of_reader(start.chain(&mut reader)).at(self.label)?,
                None,
            )
        };
        Ok((reader.limit() > 0).then_some(message))
    }
}

/// Each thread reads its own parts of BLAKE3's tree. A map would do the same, but a file that
/// shrank would then kill the process.
fn hash_in_parallel(file: &File, len: u64, progress: &Progress) -> io::Result<MessageDigest> {
    let changed = || io::Error::other("the file changed while it was being read");
    let (left, right) = children(file, 0, len, progress).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => changed(),
        _ => cause,
    })?;
    if file.metadata()?.len() != len {
        return Err(changed());
    }
    Ok(MessageDigest::from_bytes(
        hazmat::merge_subtrees_root(&left, &right, Mode::Hash).into(),
    ))
}

fn children(
    file: &File,
    offset: u64,
    len: u64,
    progress: &Progress,
) -> io::Result<(ChainingValue, ChainingValue)> {
    let left_len = hazmat::left_subtree_len(len);
    let (left, right) = rayon::join(
        || subtree(file, offset, left_len, progress),
        || subtree(file, offset + left_len, len - left_len, progress),
    );
    Ok((left?, right?))
}

fn subtree(file: &File, offset: u64, len: u64, progress: &Progress) -> io::Result<ChainingValue> {
    if len > TASK_LEN {
        let (left, right) = children(file, offset, len, progress)?;
        return Ok(hazmat::merge_subtrees_non_root(&left, &right, Mode::Hash));
    }
    let mut hasher = Hasher::new();
    hasher.set_input_offset(offset);
    let mut buffer = vec![0; BUFFER_LEN];
    for done in (0..len).step_by(BUFFER_LEN) {
        let block = &mut buffer[..BUFFER_LEN.min((len - done) as usize)];
        read_exact_at(file, block, offset + done)?;
        hasher.update(block);
    }
    progress.advance(len as usize);
    Ok(hasher.finalize_non_root())
}
