//! Sorting more packets than memory holds, without leaving their first order on a disk.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom, Write},
};

use ringseal_core::{Result, extend::zeroed};
use ringseal_scheme::internal::entropy;
use zeroize::{DefaultIsZeroes, Zeroizing};

use crate::{ballot_box::step::List, wire::Secret};

/// Honest packets differ within this many bytes.
const PIECE_LEN: usize = 32;

trait Storage: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Storage for T {}

/// Bytes in a temporary file or in memory, under a key that is wiped with it.
pub struct Spool {
    storage: Box<dyn Storage>,
    key: Secret,
    len: u64,
}

/// A packet in a spool.
#[derive(Clone, Copy, Default)]
pub struct Spooled {
    pub offset: u64,
    pub digest: [u8; 32],
    /// The bytes by which it is being sorted.
    piece: [u8; PIECE_LEN],
}

impl DefaultIsZeroes for Spooled {}

impl Spooled {
    pub fn new(offset: u64, digest: [u8; 32]) -> Self {
        let piece = Default::default();
        Self {
            offset,
            digest,
            piece,
        }
    }
}

impl Spool {
    pub fn new(create: Option<fn() -> io::Result<File>>) -> Result<Self> {
        Ok(Self {
            storage: match create {
                Some(create) => Box::new(create().map_err(failed)?),
                None => Box::new(Cursor::new(Vec::new())),
            },
            key: entropy()?,
            len: 0,
        })
    }

    /// Gives the offset of `bytes`.
    pub fn append(&mut self, bytes: &[u8]) -> Result<u64> {
        let offset = self.len;
        let hidden = self.toggled(offset, bytes)?;
        self.storage.seek(SeekFrom::Start(offset)).map_err(failed)?;
        self.storage.write_all(&hidden).map_err(failed)?;
        self.len += bytes.len() as u64;
        Ok(offset)
    }

    /// A disk that changed a byte must not make her a cheater.
    pub fn packet(&mut self, packet: &Spooled, len: usize) -> Result<Zeroizing<Vec<u8>>> {
        let bytes = self.read(packet.offset, len)?;
        match List::digest_of(&bytes).0 == packet.digest {
            true => Ok(bytes),
            false => Err(changed().into()),
        }
    }

    fn read(&mut self, offset: u64, len: usize) -> Result<Zeroizing<Vec<u8>>> {
        let mut hidden = zeroed(len)?;
        self.storage.seek(SeekFrom::Start(offset)).map_err(failed)?;
        self.storage.read_exact(&mut hidden).map_err(failed)?;
        self.toggled(offset, &hidden)
    }

    /// Encrypts or decrypts, with BLAKE3's keyed output as the pad.
    fn toggled(&self, offset: u64, bytes: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
        let hasher = Zeroizing::new(blake3::Hasher::new_keyed(&self.key));
        let (mut pad, mut out) = (
            Zeroizing::new(hasher.finalize_xof()),
            Zeroizing::new(zeroed(bytes.len())?),
        );
        pad.set_position(offset);
        pad.fill(&mut out);
        out.iter_mut()
            .zip(bytes)
            .for_each(|(pad, byte)| *pad ^= byte);
        Ok(out)
    }

    /// Sorts distinct packets of `len` bytes as bytes. It reads on only among those that start alike.
    pub fn sort(&mut self, packets: &mut [Spooled], len: usize) -> Result<()> {
        let mut unsorted = vec![(&mut *packets, 0)];
        while let Some((alike, from)) = unsorted.pop() {
            let piece_len = PIECE_LEN.min(len - from);
            for packet in alike.iter_mut() {
                let piece = self.read(packet.offset + from as u64, piece_len)?;
                packet.piece[..piece_len].copy_from_slice(&piece);
            }
            alike.sort_unstable_by_key(|packet| packet.piece);
            let groups = alike.chunk_by_mut(|a, b| a.piece == b.piece);
            let open = groups.filter(|group| group.len() > 1 && from + piece_len < len);
            unsorted.extend(open.map(|group| (group, from + piece_len)));
        }
        // Those pieces were read unchecked, and her key is about to record this order for good.
        let mut last = Zeroizing::new(Vec::new());
        for packet in packets {
            let bytes = self.packet(packet, len)?;
            if *bytes <= *last {
                return Err(changed().into());
            }
            last = bytes;
        }
        Ok(())
    }
}

fn changed() -> io::Error {
    io::Error::other("a packet changed in its temporary file")
}

/// The full error would hold the temporary path, unescaped.
fn failed(cause: io::Error) -> io::Error {
    let kind = cause.kind();
    io::Error::other(format!(
        "cannot keep the packets in a temporary file: {kind}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keep(spool: &mut Spool, packet: &[u8]) -> Spooled {
        Spooled::new(spool.append(packet).unwrap(), List::digest_of(packet).0)
    }

    /// Gives one read with its first byte changed.
    struct Misread(Cursor<Vec<u8>>, usize);

    impl Read for Misread {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            let len = self.0.read(out)?;
            out[0] ^= if self.1 == 0 { 4 } else { 0 };
            self.1 = self.1.wrapping_sub(1);
            Ok(len)
        }
    }

    impl Write for Misread {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    impl Seek for Misread {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }

    #[test]
    fn a_misread_gives_an_error_and_never_a_wrong_order() {
        let is_sorted = [0, 2, 3, 4].map(|wrong_read| {
            let mut spool = Spool::new(None).unwrap();
            spool.storage = Box::new(Misread(Cursor::default(), wrong_read));
            let mut kept = [[1; 40], [2; 40]].map(|it| keep(&mut spool, &it));
            spool.sort(&mut kept, 40).is_ok()
        });
        assert_eq!(is_sorted, [false, false, false, true]);
    }

    #[test]
    fn packets_that_start_alike_are_sorted_as_bytes_and_none_is_stored_plain() {
        let packet = |(at, byte): (usize, u8)| {
            let mut bytes = vec![7; 70];
            bytes[at] = byte;
            bytes
        };
        let mut packets =
            [(69, 9), (0, 8), (31, 1), (32, 9), (32, 0), (64, 8), (69, 1)].map(packet);
        let mut spool = Spool::new(None).unwrap();
        let mut kept = packets.each_ref().map(|it| keep(&mut spool, it));
        spool.sort(&mut kept, 70).unwrap();
        packets.sort();
        assert_eq!(
            kept.map(|it| spool.read(it.offset, 70).unwrap().to_vec()),
            packets
        );

        let mut stored = Vec::new();
        spool.storage.rewind().unwrap();
        spool.storage.read_to_end(&mut stored).unwrap();
        let mut pieces: Vec<_> = stored.windows(8).chain([&[7; 8][..]]).collect();
        pieces.sort();
        pieces.dedup();
        assert_eq!(
            pieces.len(),
            7 * 70 - 7 + 1,
            "a pad was used twice, or not at all"
        );
    }
}
