//! The two versions of the proof format. `docs/spec/aggregation.md` sets them side by side.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// The whole witness is projected at once.
    One,
    /// The witness is cut into blocks that share a projection matrix, so the verifier works on one.
    Two,
}

impl Version {
    /// The projection of `s` falls below this many times `‖s‖²` with chance about `2^−126` in the
    /// first version, and below `2^−127` in the second, however many blocks there are.
    pub const fn projection_floor(self) -> u128 {
        match self {
            Self::One => 30,
            Self::Two => 28,
        }
    }
}
