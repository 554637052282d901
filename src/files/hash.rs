//! Hashing messages of any size in little memory.

use std::{fs::File, io};

use anyhow::Result;
use blake3::{
    Hasher,
    hazmat::{self, ChainingValue, HasherExt, Mode},
};
use ringseal_core::{Message, MessageDigest};

use super::{input::Input, platform::read_exact_at};
use crate::{
    threads,
    ui::{At, Console, Progress},
};

/// Below this, starting threads costs more than it saves.
const PARALLEL_LEN: u64 = 8 << 20;
/// The subtree that one thread reads and hashes.
const TASK_LEN: u64 = 4 << 20;
/// Small enough to be hashed from the cache that reading it filled.
const BUFFER_LEN: usize = 256 << 10;

impl Input {
    /// The file's digest and, if it is small, its bytes.
    pub fn message(&self, console: &Console) -> Result<Message> {
        let Some(len @ PARALLEL_LEN..) = self.len else {
            let _progress = self.len.is_none().then(|| console.progress("reading", 0));
            return self.stream(|reader| Message::read(reader, self.len));
        };
        let progress = console.progress("hashing", len);
        let digest = threads::pool().install(|| hash_in_parallel(&self.file, len, &progress));
        self.check_unchanged()?;
        Ok(digest.at(&self.label)?.into())
    }
}

/// Each thread reads its own parts of BLAKE3's tree. A map would do the same, but a file that
/// shrank would then kill the process.
fn hash_in_parallel(file: &File, len: u64, progress: &Progress) -> io::Result<MessageDigest> {
    let (left, right) = children(file, 0, len, progress)?;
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
