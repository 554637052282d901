//! What a voter or an organiser types, and a voter's record.

use ringseal_core::Source;
use ringseal_election::{Time, VoteRecord};

use super::{OPEN, SHUFFLED, show};

pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    for election in [&OPEN, &SHUFFLED] {
        let from_file = election.read_answers(Source::bytes(input).unwrap());
        let typed = election.parse_answers(&text.lines().collect::<Vec<_>>());
        for answers in [from_file, typed] {
            match answers {
                Ok(answers) => {
                    show(&*election.read_back(&answers).unwrap());
                    election.could_continue(&answers, &text).unwrap();
                }
                Err(cause) => show(&cause),
            }
        }
    }
    if let Ok(time) = text.parse::<Time>().inspect_err(show) {
        assert_eq!(time.to_string().parse::<Time>().unwrap(), time);
    }
    if let Ok(record) = VoteRecord::from_bytes(input).inspect_err(show) {
        let bytes = record.to_bytes();
        assert_eq!(VoteRecord::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    }
}
