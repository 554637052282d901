//! A description, and each line after `#:` as an answer to its questions.

use ringseal_election::{Description, Method};

use super::show;

pub fn check(input: &[u8]) {
    let Ok(description) = Description::from_bytes(input).inspect_err(show) else {
        return;
    };
    let text = String::from_utf8_lossy(input);
    for question in description.questions() {
        let answers = text.lines().filter_map(|line| line.strip_prefix("#:"));
        let valid = answers.filter(|answer| question.read_back(answer).inspect_err(show).is_ok());
        let mut outcome = question.count(valid.map(|answer| (answer, 1))).unwrap();
        // Lots fill the seats that ties leave, whatever the answers.
        while !outcome.tied().is_empty() {
            show(&outcome);
            let mut numbers = 1..=question.options().len();
            assert!(numbers.any(|number| outcome.draw(&format!("#{number}")).is_ok()));
        }
        let has_seats = !matches!(question.method(), Method::Motion | Method::Text);
        assert!(!has_seats || outcome.winners().len() == question.seats());
        show(&outcome);
        outcome.blt().iter().for_each(show);
    }
}
