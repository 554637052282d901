//! The list of people, in any of its three forms.

use std::{ops::Deref, time::SystemTime};

use super::{
    index::Index,
    person::Person,
    sheet::Sheet,
    signers::{SignerLists, Signers},
};
use crate::{
    error::{Error, Result},
    foreign::MAX_FAULTS,
    format::{Source, Text},
    shown::FileName,
};

const MAX_FILE_LEN: u64 = 1 << 30;
const TOO_LARGE: Error =
    Error::Limit("the file is larger than the limit of 1 GiB for a list of people");

/// Who may be in a ring, and how each one's key is known.
pub struct People {
    pub(super) persons: Vec<Person>,
    pub(super) index: Index,
    /// `None` for a spreadsheet, whose keys need no voucher.
    pub(super) signers: Option<Signers>,
    pub(super) key_cells: Vec<(usize, String)>,
    /// These wait for the build, so that one run lists them with those of the keys.
    pub(super) faults: Vec<Error>,
}

impl People {
    /// Reads one `allowed_signers` file, one CSV file, or any number of `NAME.keys` files, each given
    /// as its name and its bytes. `now` decides which lines of `allowed_signers` are in force.
    ///
    /// A file that is named `*.csv` or `*.tsv`, or holds no SSH key, is CSV.
    pub fn read(
        files: impl IntoIterator<Item = (impl Into<FileName>, impl AsRef<[u8]>)>,
        now: SystemTime,
    ) -> Result<Self> {
        let (mut lists, mut files) = (SignerLists::new(now), files.into_iter().peekable());
        while let Some((file, bytes)) = files.next() {
            let (file, bytes): (FileName, _) = (file.into(), bytes.as_ref());
            let in_file = |cause: Error| cause.in_file(file.clone());
            if bytes.len() as u64 > MAX_FILE_LEN {
                return Err(in_file(TOO_LARGE));
            }
            let is_alone = lists.persons.is_empty() && files.peek().is_none();
            let text = Text::decode_lossy(bytes).map_err(in_file)?;
            if file.has_extension("keys") {
                lists.read_forge_keys(&file, &text)?;
            } else if !is_alone {
                return Err(in_file(Error::Usage(
                    "a list of several files takes only those named NAME.keys",
                )));
            } else if text.trim().is_empty() {
                return Err(in_file(Error::Empty));
            } else if is_sheet(&file, &text) {
                let sheet = Sheet::read(&file, bytes).map_err(in_file)?;
                return Self::new(sheet.persons, None, sheet.key_cells, sheet.faults);
            } else {
                lists.read_allowed_signers(&file, &text)?;
            }
        }
        Self::new(lists.persons, Some(lists.signers), Vec::new(), lists.faults)
    }

    /// The bytes of one file of a list, which may have 1 GiB.
    pub fn file_of(source: Source) -> Result<impl Deref<Target = [u8]> + use<>> {
        source.at_most(MAX_FILE_LEN)?.ok_or(TOO_LARGE)
    }

    fn new(
        persons: Vec<Person>,
        signers: Option<Signers>,
        key_cells: Vec<(usize, String)>,
        faults: Vec<Error>,
    ) -> Result<Self> {
        let can_wait =
            |fault: &Error| matches!(fault.root(), Error::People(..) | Error::OtherKeyType(_));
        let (mut faults, mut damaged): (Vec<_>, Vec<_>) = faults.into_iter().partition(can_wait);
        damaged.truncate(MAX_FAULTS);
        Error::all(damaged)?;
        if persons.is_empty() {
            Error::all(faults)?;
            return Err(Error::malformed("the list has no people"));
        }
        let mut index = Index::new(&persons, &mut faults);
        // A file's name gives nobody a vouched key and can only stop a build, so more may count as hers.
        for (at, person) in persons.iter().enumerate().filter(|_| signers.is_some()) {
            for (user, _) in person
                .addresses
                .iter()
                .filter_map(|address| address.split_once('@'))
            {
                index.add_handle(user, at);
            }
        }
        Ok(Self {
            persons,
            index,
            signers,
            key_cells,
            faults,
        })
    }
}

/// A header does not decide, or one among the comments of `allowed_signers` would waive its vouchers.
fn is_sheet(file: &FileName, text: &str) -> bool {
    let has_ssh_key = || text.split_whitespace().any(|word| word.starts_with("AAAA"));
    file.has_extension("csv") || file.has_extension("tsv") || !has_ssh_key()
}
