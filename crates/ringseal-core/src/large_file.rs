//! Hashing a large file on all threads, in little memory.

use std::{fs::File, io};

use blake3::{
    Hasher,
    hazmat::{self, ChainingValue, HasherExt, Mode},
};
use ringseal_scheme::{MessageDigest, internal::ReadAt};

use crate::{error::Result, format::OnDisk, message::Message};

/// The subtree that one thread reads and hashes.
const TASK_LEN: u64 = 4 << 20;
/// Small enough to be hashed from the cache that reading it filled.
const BUFFER_LEN: usize = 256 << 10;

type Progress<'a> = &'a (dyn Fn(usize) + Sync);

impl Message {
    /// Below this many bytes, starting threads costs more than it saves.
    pub const LARGE_LEN: u64 = 8 << 20;

    /// [`Message::read`] for a regular file that stands at its start. A large one is hashed in the
    /// caller's rayon pool, and `progress` is told the length of each part that is done.
    pub fn of_file(file: File, progress: &(dyn Fn(usize) + Sync)) -> Result<Self> {
        let len = file.metadata()?.len();
        if len < Self::LARGE_LEN {
            return Self::read(file, Some(len));
        }
        // Each thread reads its own parts of BLAKE3's tree. A map would do the same, but a file
        // that shrank would then kill the process.
        let (left, right) = children(&OnDisk::new(file), 0, len, progress)?;
        let root = hazmat::merge_subtrees_root(&left, &right, Mode::Hash);
        Ok(MessageDigest::from_bytes(root.into()).into())
    }
}

fn children(
    file: &OnDisk,
    offset: u64,
    len: u64,
    progress: Progress,
) -> io::Result<(ChainingValue, ChainingValue)> {
    let left_len = hazmat::left_subtree_len(len);
    let (left, right) = rayon::join(
        || subtree(file, offset, left_len, progress),
        || subtree(file, offset + left_len, len - left_len, progress),
    );
    Ok((left?, right?))
}

fn subtree(file: &OnDisk, offset: u64, len: u64, progress: Progress) -> io::Result<ChainingValue> {
    if len > TASK_LEN {
        let (left, right) = children(file, offset, len, progress)?;
        return Ok(hazmat::merge_subtrees_non_root(&left, &right, Mode::Hash));
    }
    let mut hasher = Hasher::new();
    hasher.set_input_offset(offset);
    let mut buffer = vec![0; BUFFER_LEN];
    for done in (0..len).step_by(BUFFER_LEN) {
        let block = &mut buffer[..BUFFER_LEN.min((len - done) as usize)];
        file.read_exact_at(block, offset + done)?;
        hasher.update(block);
    }
    progress(len as usize);
    Ok(hasher.finalize_non_root())
}
