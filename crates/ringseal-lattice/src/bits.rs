//! Bit streams, least significant bit first, and Rice codes. The time depends on the values.

/// The longest unary run that a decoder accepts.
const MAX_RUN: u32 = 511;

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    /// Fewer than 32 bits that are not in `bytes` yet.
    pending: u64,
    pending_bits: u32,
}

impl Writer {
    /// `value` fits in `width` bits, at most 32.
    pub fn put(&mut self, value: u32, width: u32) {
        self.pending |= u64::from(value) << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
    }

    pub fn put_rice(&mut self, value: i32, width: u32) {
        let folded = (value << 1 ^ value >> 31) as u32;
        self.put(folded & ((1 << width) - 1), width);
        let run = folded >> width;
        (0..run / 32).for_each(|_| self.put(0, 32));
        self.put(1 << (run % 32), run % 32 + 1);
    }

    /// Pads with zeros to `len` bytes, or gives `None` if there are more already.
    pub fn finish(mut self, len: usize) -> Option<Vec<u8>> {
        let last = self.pending.to_le_bytes();
        self.bytes
            .extend(&last[..self.pending_bits.div_ceil(8) as usize]);
        (self.bytes.len() <= len).then(|| {
            self.bytes.resize(len, 0);
            self.bytes
        })
    }
}

pub struct Reader<'b> {
    bytes: &'b [u8],
    position: usize,
}

impl<'b> Reader<'b> {
    pub fn new(bytes: &'b [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// The next 32 bits, with zeros past the end.
    fn peek(&self) -> u32 {
        let rest = &self.bytes[self.position / 8..];
        let window = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut window = [0; 8];
            window[..rest.len()].copy_from_slice(rest);
            window
        });
        (u64::from_le_bytes(window) >> (self.position % 8)) as u32
    }

    fn skip(&mut self, bits: u32) -> Option<()> {
        let end = self.position + bits as usize;
        (end <= 8 * self.bytes.len()).then(|| self.position = end)
    }

    /// `width` is at most 32.
    pub fn take(&mut self, width: u32) -> Option<u32> {
        let value = u64::from(self.peek()) & ((1 << width) - 1);
        self.skip(width).map(|()| value as u32)
    }

    pub fn take_rice(&mut self, width: u32) -> Option<i32> {
        let low = self.take(width)?;
        let mut run = 0;
        while self.peek() == 0 {
            self.skip(32)?;
            run += 32;
        }
        let last = self.peek().trailing_zeros();
        self.skip(last + 1)?;
        run += last;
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
