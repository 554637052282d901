//! Bit streams, least significant bit first, and Rice codes. The time depends on the values.

use zeroize::Zeroizing;

/// The longest unary run that a decoder accepts.
const MAX_RUN: u32 = 511;
/// What a word holds from any bit of its first byte.
const WINDOW_BITS: u32 = 57;

const fn zigzag(value: i32) -> u32 {
    (value << 1 ^ value >> 31) as u32
}

/// The length of a Rice code. This alone takes constant time.
#[inline(always)]
pub const fn rice_bits(value: i32, width: u32) -> u32 {
    (zigzag(value) >> width).wrapping_add(width + 1)
}

/// Writes into zeros of a fixed length, so no reallocation leaves a copy behind.
pub struct Writer {
    /// One word longer than the result, so that the last values need no care.
    bytes: Zeroizing<Vec<u8>>,
    position: u64,
}

impl Writer {
    pub fn new(len: usize) -> Self {
        let bytes = Zeroizing::new(vec![0; len + 8]);
        Self { bytes, position: 0 }
    }

    /// `value` fits in `width` bits, at most 32.
    pub fn put(&mut self, value: u32, width: u32) {
        let rest = self.bytes.get_mut((self.position / 8) as usize..);
        if let Some(window) = rest.and_then(<[u8]>::first_chunk_mut) {
            let word = u64::from(window[0]) | u64::from(value) << (self.position % 8);
            *window = word.to_le_bytes();
        }
        self.position += u64::from(width);
    }

    pub fn put_rice(&mut self, value: i32, width: u32) {
        let folded = zigzag(value);
        let (low, run) = (folded & ((1 << width) - 1), folded >> width);
        if run < 32 - width {
            return self.put(low | 1 << (width + run), width + run + 1);
        }
        self.put(low, width);
        self.position += u64::from(run);
        self.put(1, 1);
    }

    /// `None` if more was written than fits.
    pub fn finish(mut self) -> Option<Zeroizing<Vec<u8>>> {
        let len = self.bytes.len() - 8;
        self.bytes.truncate(len);
        (self.position <= 8 * len as u64).then_some(self.bytes)
    }
}

#[derive(Clone)]
pub struct Reader<'b> {
    bytes: &'b [u8],
    position: usize,
}

impl<'b> Reader<'b> {
    pub fn new(bytes: &'b [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// At least the next [`WINDOW_BITS`], with zeros past them and past the end.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let rest = &self.bytes[self.position / 8..];
        let window = match rest.first_chunk() {
            Some(window) => u64::from_le_bytes(*window),
            None => last_window(rest),
        };
        window >> (self.position % 8)
    }

    #[inline(always)]
    fn skip(&mut self, bits: u32) -> Option<()> {
        let end = self.position + bits as usize;
        (end <= 8 * self.bytes.len()).then(|| self.position = end)
    }

    /// `width` is at most 32.
    #[inline(always)]
    pub fn take(&mut self, width: u32) -> Option<u32> {
        let value = self.peek() & ((1 << width) - 1);
        self.skip(width).map(|()| value as u32)
    }

    /// Fills `values` with Rice codes of at most 16 low bits.
    #[inline(always)]
    pub fn take_rice(&mut self, width: u32, values: &mut [i32]) -> Option<()> {
        // The next `left` bits are in `window`.
        let (mut window, mut left) = (0u64, 0);
        for value in values.iter_mut() {
            let mut len = width + (window >> width).trailing_zeros() + 1;
            if len > left {
                (window, left) = (self.peek(), WINDOW_BITS);
                len = width + (window >> width).trailing_zeros() + 1;
            }
            let low = window as u32 & ((1 << width) - 1);
            if len > left {
                self.skip(width)?;
                *value = (self.take_long_run()? << width | low) as i32;
                left = 0;
                continue;
            }
            *value = ((len - width - 1) << width | low) as i32;
            // The code ends in a one, so it ends within the bytes.
            (window, left) = (window >> len, left - len);
            self.position += len as usize;
        }
        for value in values {
            *value = *value >> 1 ^ -(*value & 1);
        }
        Some(())
    }

    #[inline(always)]
    fn take_long_run(&mut self) -> Option<u32> {
        let mut run = 0;
        while self.take(1)? == 0 {
            run += 1;
        }
        (run <= MAX_RUN).then_some(run)
    }

    pub fn rest_is_zero(&self) -> bool {
        let whole_bytes = &self.bytes[self.position.div_ceil(8)..];
        self.peek() == 0 && whole_bytes.iter().all(|&byte| byte == 0)
    }
}

#[cold]
fn last_window(rest: &[u8]) -> u64 {
    (rest.iter().rev()).fold(0, |window, &byte| window << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_of_any_length_may_end_the_bytes_and_no_bit_may_follow_it() {
        for value in -100..100 {
            let values = [-1, value, 0, value];
            let bits: u32 = values.iter().map(|&value| rice_bits(value, 0)).sum();
            let mut writer = Writer::new(bits.div_ceil(8) as usize);
            values.iter().for_each(|&value| writer.put_rice(value, 0));
            let bytes = writer.finish().unwrap();
            let is_whole = |bytes: &[u8]| {
                let (mut reader, mut read) = (Reader::new(bytes), [0; 4]);
                reader.take_rice(0, &mut read).unwrap();
                assert_eq!(read, values);
                reader.rest_is_zero()
            };
            assert!(is_whole(&bytes));
            for stray in bits as usize..bits as usize + 80 {
                let mut longer = [&bytes[..], &[0; 10]].concat();
                longer[stray / 8] |= 1 << (stray % 8);
                assert!(!is_whole(&longer));
            }
        }
    }

    #[test]
    fn a_long_code_may_end_with_the_last_bit() {
        let mut value = [0];
        let read = Reader::new(&(1u64 << 63).to_le_bytes()).take_rice(0, &mut value);
        assert_eq!((read, value), (Some(()), [-32]));
    }
}
