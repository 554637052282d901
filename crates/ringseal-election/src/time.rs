//! A moment. The library reads no clock: its caller gives it the time.

use std::{fmt, str::FromStr, time::SystemTime};

use jiff::Timestamp;
use ringseal_core::extend::Cursor;
use serde::{Serialize, Serializer};

use crate::{
    error::{Error, Result, malformed, usage},
    wire::take_u64,
};

/// A moment from 1970 to 9999, to the millisecond. It parses from, displays as and serialises to
/// text such as `2027-03-01T18:00:00Z`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(Timestamp);

impl Time {
    /// So many milliseconds after the start of 1970 in UTC, and at least one.
    pub fn from_millis(millis: u64) -> Result<Self> {
        let signed = i64::try_from(millis).ok().filter(|millis| *millis > 0);
        let moment = signed.and_then(|millis| Timestamp::from_millisecond(millis).ok());
        moment
            .map(Self)
            .ok_or(usage("a time must lie between the years 1970 and 9999"))
    }

    /// The milliseconds since the start of 1970 in UTC.
    pub fn millis(self) -> u64 {
        self.0.as_millisecond() as u64
    }

    /// Such as `1 March 2027, 18:00:00 UTC`.
    pub fn in_words(self) -> String {
        self.0.strftime("%-d %B %Y, %H:%M:%S UTC").to_string()
    }

    /// 0 stands for none.
    pub(crate) fn take(cursor: &mut Cursor) -> ringseal_core::Result<Option<Self>> {
        let millis = Some(take_u64(cursor)?).filter(|millis| *millis != 0);
        let time = millis.map(Self::from_millis).transpose();
        time.map_err(|cause| malformed(cause.to_string()))
    }
}

impl TryFrom<SystemTime> for Time {
    type Error = Error;

    fn try_from(time: SystemTime) -> Result<Self> {
        let since = time.duration_since(SystemTime::UNIX_EPOCH);
        Self::from_millis(since.map_or(0, |since| since.as_millis() as u64))
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let unclear = "a time needs a date, an hour and an offset from UTC, such as 2027-03-01T18:00:00Z or 2027-03-01T19:00:00+01:00";
        let moment: Timestamp = text.trim().parse().map_err(|_| usage(unclear))?;
        Self::from_millis(moment.as_millisecond().try_into().unwrap_or(0))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
