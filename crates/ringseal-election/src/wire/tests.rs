//! Lists and files at their limits, and past the pieces in which they are read.

use std::{
    io::{self, Read},
    sync::{Arc, OnceLock},
};

use ringseal_scheme::internal::ReadAt;

use super::*;

struct InMemory(Vec<u8>);

impl ReadAt for InMemory {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        (&self.0[offset as usize..]).read_exact(buffer)
    }
}

/// A count, and then the numbers below it.
fn list_of(count: usize) -> (Vec<u8>, Stored) {
    let mut bytes = Vec::new();
    put_list(&mut bytes, &Vec::from_iter(0..count), |n, out| {
        put_u32(out, *n)
    });
    let (file, len) = (Arc::new(InMemory(bytes.clone())), bytes.len() as u64);
    (bytes, Stored { file, len })
}

fn reading<T>(file: &Stored, take: impl FnOnce(Reader) -> T) -> T {
    let read = &mut |offset, len| file.read(offset, len);
    take(Reader { read, offset: 0 })
}

#[test]
fn a_count_may_reach_its_limit_and_not_pass_it() {
    let (bytes, file) = list_of(3);
    for (most, count) in [(3, Some(3)), (2, None)] {
        let list = take_list(&mut Cursor(&bytes), most, take_usize);
        assert_eq!(list.ok().map(|list| list.len()), count);
        assert_eq!(reading(&file, |mut reader| reader.number(most)).ok(), count);
    }
}

#[test]
fn a_long_list_gives_each_item_once() {
    let (mut items, (_, file)) = (Vec::new(), list_of(2500));
    let keep = |cursor: &mut Cursor| take_usize(cursor).map(|item| items.push(item));
    reading(&file, |mut reader| reader.each_of_list(4, keep)).unwrap();
    assert!(items.into_iter().eq(0..2500));
}

#[test]
fn a_large_file_is_copied_as_far_as_asked_and_read_from_any_place() {
    let (mut copy, (bytes, file)) = (Vec::new(), list_of(300_000));
    file.copy(1_100_000, &mut copy).unwrap();
    assert!(copy == bytes[..1_100_000]);

    let refusal = file.read(file.len - 1, usize::MAX).unwrap_err();
    assert_eq!(refusal.to_string(), "the file is cut short");

    let (tail, mut piece) = (Tail(Arc::new(OnceLock::from(file)), 400), [0; 8]);
    tail.read_exact_at(&mut piece, 40).unwrap();
    assert_eq!(piece, bytes[440..448]);
}
