//! Counts answers that are not ballots, for the scripts in `reference/`.
//!
//! Each line of input is one question, and each line of output its result:
//! `{"method": "stv", "seats": 1, "options": 3, "answers": [["#2>#1", 5]], "lots": ["#3"]}`.
//! The options are named `1`, `2` and so on.

use std::{error::Error, io};

use ringseal_election::Description;
use serde::Deserialize;

#[derive(Deserialize)]
struct Job {
    method: String,
    seats: usize,
    options: usize,
    answers: Vec<(String, u64)>,
    lots: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let job: Job = serde_json::from_str(&line?)?;
        let names: Vec<_> = (1..=job.options).map(|number| number.to_string()).collect();
        let description = format!(
            "title = 'Recount'\n[[question]]\nid = 'q'\nmethod = {:?}\nseats = {}\noptions = {names:?}",
            job.method, job.seats
        );
        let description = Description::from_bytes(description.as_bytes())?;
        let answers = job
            .answers
            .iter()
            .map(|(answer, weight)| (&**answer, *weight));
        let mut outcome = description.questions()[0].count(answers)?;
        job.lots.iter().try_for_each(|lot| outcome.draw(lot))?;
        let mut json = serde_json::to_value(&outcome)?;
        json["blt"] = outcome.blt().into();
        println!("{json}");
    }
    Ok(())
}
