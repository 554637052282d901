//! Bit streams, least significant bit first, and Rice codes. The time depends on the values.

use zeroize::Zeroizing;

/// The longest unary run that a decoder accepts.
const MAX_RUN: u32 = 511;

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
        self.put(folded & ((1 << width) - 1), width);
        self.position += u64::from(folded >> width);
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

    /// At least the next 57 bits, with zeros past them and past the end.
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

    /// `width` is at most 16.
    #[inline(always)]
    pub fn take_rice(&mut self, width: u32) -> Option<i32> {
        let (mut run, mut unary) = (0, self.peek() >> width);
        let low = self.take(width)?;
        while unary == 0 {
            self.skip(32)?;
            (run, unary) = (run + 32, self.peek());
        }
        self.skip(unary.trailing_zeros() + 1)?;
        run += unary.trailing_zeros();
        (run <= MAX_RUN).then(|| {
            let folded = (run << width | low) as i32;
            folded >> 1 ^ -(folded & 1)
        })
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
