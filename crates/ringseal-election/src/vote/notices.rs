//! What a voter is told before and after she votes. Every text here is escaped.

use ringseal_core::{escape, quote};
use zeroize::Zeroizing;

use crate::{
    election::Election,
    error::Result,
    names::quoted_list,
    vote::{
        answers::{Answers, is_answered},
        ballot::SignedBallot,
    },
};

impl Election {
    /// A sentence on who can read a ballot, for the voter to see before she answers.
    pub fn secrecy(&self) -> String {
        let Some(least) = self.threshold() else {
            return "The ballots are open: whoever sees one sees its answers.".into();
        };
        let names = quoted_list(self.trustees().iter().map(|each| each.name()));
        match self.is_shuffled() {
            true if least == 1 => format!("The ballots are secret, unless trustee {names} cheats."),
            true => {
                format!("The ballots are secret, unless {least} of these cheat together: {names}.")
            }
            false => format!(
                "The ballots are sealed, and any {least} of these can open them: {names}. They are not shuffled, so whoever knows which ballot is yours can read it after the count."
            ),
        }
    }

    /// A line for each question, with its answer as it was understood, for the voter to confirm.
    pub fn read_back(&self, answers: &Answers) -> Result<Zeroizing<String>> {
        let mut lines = Zeroizing::new(String::new());
        for (question, marks) in self.split(self.marks_of(answers)?) {
            let answer = match is_answered(marks) {
                true => escape(&question.named(marks)),
                false => "(abstain)".into(),
            };
            *lines += &format!("  {}: {answer}\n", escape(question.id()));
        }
        Ok(lines)
    }

    /// What to tell the voter who has just made `ballot`: her crowd, its revision and its receipt.
    pub fn summary(&self, ballot: &SignedBallot) -> String {
        let sealing = self.threshold().map_or("open", |_| "sealed");
        let crowd = self.rings().get(ballot.ring);
        let replacing = match ballot.made() {
            Some(made) => format!(
                "It was made on {}, and replaces any that you made before. You may send it from your own address.",
                made.in_words()
            ),
            None => revision_notice(Some(ballot.revision as u32)),
        };
        format!(
            "Your ballot for {} is {sealing}, and you hide among {} members.\n{}\nreceipt {}",
            quote(self.title()),
            crowd.map_or(0, |ring| ring.members()),
            replacing,
            ballot.receipt()
        )
    }
}

/// What a ballot with this revision, or with none, does to the voter's other ballots.
pub fn revision_notice(revision: Option<u32>) -> String {
    match revision {
        Some(number) => format!(
            "This is revision {number}. If you have voted elsewhere, it must be higher than every revision that you used there."
        ),
        None => "It replaces any ballot that you made before.".into(),
    }
}
