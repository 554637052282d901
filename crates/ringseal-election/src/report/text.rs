//! Reports for a terminal. Numbers come first on a line, so no name can disturb the columns.

use std::fmt::{Display, Formatter, Result};

use ringseal_core::{ballots::MERGED, counted, escape, quote};

use super::words::{beaten, by_score, change, has_fractions, is_excluded, method, votes};
use crate::{
    close::Closed,
    count::{
        methods::{Outcome, Working, stv::Sheet},
        results::Results,
    },
    election::{Election, question::Question},
    examine::finding::LeftOut,
};

impl Election {
    /// Two lines that name it: its title, escaped, and its digest.
    pub fn heading(&self) -> String {
        let title = quote(self.title());
        format!("Election {title}\nelection digest {}", self.digest())
    }
}

impl Display for Election {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        writeln!(f, "{}", self.heading())?;
        write!(
            f,
            "\n{} voters, with {} keys",
            self.voters(),
            self.key_type()
        )?;
        for (ring, number) in self.rings().iter().zip(1..) {
            let (members, weight, digest) = (ring.members(), ring.weight(), ring.digest());
            write!(
                f,
                "\n  ring {number}: a voter hides among {members} members, weight {weight}, digest {digest}"
            )?;
        }
        if self.members() != self.voters() {
            write!(
                f,
                "\n{} members are entitled to vote, with or without a key",
                self.members()
            )?;
        }
        if let Some(least) = self.quorum() {
            write!(
                f,
                "\nThe quorum is {least}: if fewer vote, nothing is decided"
            )?;
        }
        if let Some(closes) = self.closes() {
            write!(f, "\nVoting closes on {}", closes.in_words())?;
        }
        match (self.threshold(), self.trustees().len()) {
            (Some(least), all) => {
                let how = match self.is_shuffled() {
                    true => "secret: the trustees shuffle them in this order, and they are sealed",
                    false => "sealed",
                };
                let who = match (least, all) {
                    (_, 1) => "the one trustee releases".into(),
                    (1, _) => format!("1 of {all} trustees releases"),
                    _ => format!("{least} of {all} trustees release"),
                };
                write!(f, "\n\nThe ballots are {how} until {who} the box")
            }
            (None, _) => write!(
                f,
                "\n\nThe ballots are open: whoever sees one sees its answers"
            ),
        }?;
        for trustee in self.trustees() {
            write!(
                f,
                "\n  fingerprint {}  {}",
                trustee.fingerprint(),
                escape(trustee.name())
            )?;
        }
        self.questions()
            .iter()
            .try_for_each(|question| write!(f, "\n\n{question}"))
    }
}

/// The question as it is put to a voter, escaped.
impl Display for Question {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(
            f,
            "{}\n{}. {}.",
            heading(self),
            method(self),
            self.how_to_answer()
        )?;
        let mut numbered = self.options.iter().zip(1..);
        numbered.try_for_each(|(name, number)| write!(f, "\n  #{number} {}", escape(name)))
    }
}

fn heading(question: &Question) -> String {
    // Further lines are indented, so that none can pass for a line of the report.
    let lines: Vec<_> = question.text.lines().map(escape).collect();
    let id = escape(&question.id);
    match question.text == question.id {
        true => format!("Question {id}"),
        false => format!("Question {id}: {}", lines.join("\n  | ")),
    }
}

/// What a close or a count did not take, or took on trust.
fn write_caveats(f: &mut Formatter<'_>, left_out: &[LeftOut], is_merged: bool) -> Result {
    for each in left_out {
        writeln!(f, "left out  {each}")?;
    }
    if is_merged {
        writeln!(f, "{MERGED}")?;
    }
    Ok(())
}

impl Display for Closed {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_caveats(f, self.left_out(), self.is_merged())?;
        let (kept, left) = (
            counted(self.ballots().len(), "ballot"),
            self.left_out().len(),
        );
        write!(
            f,
            "{kept} in the box, {left} left out\nbox digest {}",
            self.digest()
        )?;
        self.due().map_or(Ok(()), |due| {
            write!(f, "\nAnnounce that digest to everyone. Next, {due}.")
        })
    }
}

impl Display for Results {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (election, rings) = (&self.election, self.election.rings());
        self.alarms()
            .iter()
            .try_for_each(|alarm| writeln!(f, "{alarm}"))?;
        write_caveats(f, self.left_out(), self.is_merged())?;
        writeln!(f, "{}", election.heading())?;
        writeln!(f, "box digest      {}", self.ballot_box())?;
        let figures = self.figures(self.invalid()).into_iter();
        let figures: Vec<_> = figures
            .map(|(number, what)| format!("{number} {what}"))
            .collect();
        write!(f, "{} voters: {}", election.voters(), figures.join(", "))?;
        if rings.len() > 1 || rings[0].weight() > 1 {
            for ((ring, turnout), number) in rings.iter().zip(&self.turnout).zip(1..) {
                let (members, weight) = (ring.members(), ring.weight());
                write!(
                    f,
                    "\n  ring {number}: {turnout} of {members} counted, weight {weight}"
                )?;
            }
        }
        (self.notes(self.invalid(), escape).iter()).try_for_each(|note| write!(f, "\n{note}"))?;
        self.outcomes()
            .iter()
            .try_for_each(|outcome| write!(f, "\n\n{outcome}"))
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}\n{}", heading(&self.contest), self.summary())?;
        match &self.working {
            Working::Listed => {
                (self.answers()).try_for_each(|answer| write!(f, "\n  - {}", escape(answer)))?
            }
            Working::Totals(totals) => self.write_scores(f, totals)?,
            Working::Pairs { pairs, paths } => {
                self.write_table(f, "Votes that prefer the row to the column", pairs)?;
                self.write_table(f, "Strongest path from the row to the column", paths)?;
                write!(f, "\nOptions that each is above")?;
                self.write_scores(f, &beaten(paths))?;
            }
            Working::Stages(sheet) => self.write_stages(f, sheet)?,
        }
        let mut lines = self.verdict(escape).into_iter();
        lines.try_for_each(|(heading, rest)| write!(f, "\n{heading}: {rest}"))
    }
}

impl Outcome {
    fn name(&self, option: usize) -> String {
        escape(&self.contest.options[option])
    }

    /// Wide enough for any number of votes, and for an option's number.
    fn width(&self) -> usize {
        self.voted().to_string().len().max(4)
    }

    fn write_scores(&self, f: &mut Formatter<'_>, scores: &[u64]) -> Result {
        let width = self.width();
        by_score(scores).into_iter().try_for_each(|option| {
            let (score, standing) = (scores[option], self.standing_of(option));
            write!(
                f,
                "\n  {score:>width$}  {standing:<4}  {}",
                self.name(option)
            )
        })
    }

    fn write_table(&self, f: &mut Formatter<'_>, title: &str, table: &[Vec<u64>]) -> Result {
        let width = self.width() + 2;
        write!(f, "\n{title}\n")?;
        (1..=table.len()).try_for_each(|number| write!(f, "{:>width$}", format!("#{number}")))?;
        for (option, row) in table.iter().enumerate() {
            writeln!(f)?;
            for (other, cell) in row.iter().enumerate() {
                write!(
                    f,
                    "{:>width$}",
                    if other == option {
                        "-".into()
                    } else {
                        cell.to_string()
                    }
                )?;
            }
            write!(f, "  #{} {}", option + 1, self.name(option))?;
        }
        Ok(())
    }

    fn write_stages(&self, f: &mut Formatter<'_>, Sheet { stages, .. }: &Sheet) -> Result {
        let exact = has_fractions(stages);
        let width = self.width() + if exact { 8 } else { 2 };
        for (at, stage) in stages.iter().enumerate() {
            write!(f, "\nStage {}: {}", at + 1, self.step(stage, escape))?;
            let before = &stages[at.saturating_sub(1)];
            let mut row = |before, now, standing: &str, name: &str| {
                let (total, change) = (votes(now, exact), change(before, now, exact));
                write!(
                    f,
                    "\n{total:>width$} {change:>width$}  {standing:<8}  {name}"
                )
            };
            for option in by_score(&stage.votes) {
                let standing = match &stages[..=at] {
                    _ if is_excluded(&stages[..at], option) => continue,
                    so_far if is_excluded(so_far, option) => "excluded",
                    so_far if so_far.iter().any(|each| each.elected.contains(&option)) => "elected",
                    _ => "",
                };
                row(
                    before.votes[option],
                    stage.votes[option],
                    standing,
                    &self.name(option),
                )?;
            }
            if stage.non_transferable != 0 {
                row(
                    before.non_transferable,
                    stage.non_transferable,
                    "",
                    "(non-transferable)",
                )?;
            }
        }
        Ok(())
    }
}
