//! The BLT format, which other counters read.

use std::collections::BTreeSet;

use crate::{count::methods::Outcome, names::on_one_line, vote::answers::ranks};

/// The format has no way to escape a quotation mark, and some readers take a backslash for one.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"\n",
        on_one_line(text).replace('"', "'").replace('\\', "/")
    )
}

/// If quoting makes two names the same, every name gets its number.
fn names(options: &[String]) -> String {
    let distinct: BTreeSet<_> = options.iter().map(|name| quoted(name)).collect();
    let line = |(name, number): (&String, usize)| match distinct.len() == options.len() {
        true => quoted(name),
        false => quoted(&format!("#{number} {name}")),
    };
    options.iter().zip(1..).map(line).collect()
}

impl Outcome {
    /// The counted rankings in the BLT format, if the question is ranked. Equal rankings share a
    /// line, whose first number is their weight, and `=` joins options of equal rank.
    pub fn blt(&self) -> Option<String> {
        let question = &self.contest;
        if !question.method.is_ranked() {
            return None;
        }
        let mut rankings: Vec<_> = self
            .papers
            .iter()
            .map(|(marks, weight)| (ranks(marks), weight))
            .collect();
        rankings.sort_unstable();
        let mut blt = format!("{} {}\n", question.options.len(), question.seats);
        for (ranking, weight) in rankings {
            blt += &weight.to_string();
            for rank in ranking {
                let numbers: Vec<_> = rank.iter().map(|option| (option + 1).to_string()).collect();
                blt += &format!(" {}", numbers.join("="));
            }
            blt += " 0\n";
        }
        Some(blt + "0\n" + &names(&question.options) + &quoted(&question.text))
    }
}
