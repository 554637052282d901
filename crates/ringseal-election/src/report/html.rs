//! One page to publish. It has no script, and fetches nothing.

use std::fmt::{self, Formatter, Result};

use super::words::{beaten, by_score, change, has_fractions, is_excluded, votes};
use crate::{
    count::Results,
    methods::{
        Outcome, Working,
        stv::{ONE, Sheet},
    },
    names::on_one_line,
};

fn text(text: &str) -> String {
    let marked_up = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\"", "&quot;"),
        ("'", "&#39;"),
    ];
    (marked_up.iter()).fold(on_one_line(text), |text, (sign, entity)| {
        text.replace(sign, entity)
    })
}

/// A name in a script that runs from right to left does not reorder its neighbours.
fn isolated(name: &str) -> String {
    format!("<bdi>{}</bdi>", text(name))
}

/// In integers, so that no machine rounds differently.
fn percent(part: u64, whole: u64) -> String {
    let hundredths = u128::from(part) * 10_000 / u128::from(whole.max(1));
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}

impl Results {
    /// The report as one HTML page with charts. It holds no path or time, and does not say which
    /// trustees released the box, so everyone who counts a box gets the same bytes.
    pub fn html(&self) -> String {
        fmt::from_fn(|f| self.write_page(f)).to_string()
    }

    fn write_page(&self, f: &mut Formatter<'_>) -> Result {
        let (election, style) = (&self.election, include_str!("page.css").replace('\r', ""));
        let title = text(election.title());
        write!(
            f,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
             <h1><bdi>{title}</bdi></h1>\n<p class=\"note\">The result of an election among {} voters.</p>\n\
             <ul class=\"figures\">\n",
            election.voters()
        )?;
        for (number, what) in self.figures(self.invalid_in_box()) {
            writeln!(f, "<li><b>{number}</b> {what}</li>")?;
        }
        writeln!(f, "</ul>")?;
        self.outcomes()
            .iter()
            .try_for_each(|outcome| outcome.write_section(f))?;
        self.write_record(f)?;
        writeln!(f, "</body>\n</html>")
    }

    fn write_record(&self, f: &mut Formatter<'_>) -> Result {
        let election = &self.election;
        writeln!(
            f,
            "<section>\n<h2>The record</h2>\n\
             <p>This page proves nothing on its own. To check it, run <code>ringseal election count</code> \
             on the published files, which verifies every ballot and makes this page again.</p>\n\
             <dl>\n<dt>Election digest</dt><dd><code>{}</code></dd>\n<dt>Box digest</dt><dd><code>{}</code></dd>",
            election.digest(),
            self.ballot_box()
        )?;
        for ((ring, turnout), number) in election.rings().iter().zip(&self.turnout).zip(1..) {
            let (members, weight, digest) = (ring.members(), ring.weight(), ring.digest());
            writeln!(
                f,
                "<dt>Ring {number}: {turnout} of {members} counted, weight {weight}</dt><dd><code>{digest}</code></dd>"
            )?;
        }
        for trustee in election.trustees() {
            let (name, fingerprint) = (isolated(trustee.name()), trustee.fingerprint());
            writeln!(
                f,
                "<dt>Trustee {name}</dt><dd><code>{fingerprint}</code></dd>"
            )?;
        }
        let sealing = match election.threshold() {
            Some(least) => format!("Opening the ballots took {least} of the trustees."),
            None => "The ballots were not sealed.".into(),
        };
        writeln!(
            f,
            "</dl>\n<p class=\"note\">{sealing} A ballot is superseded when its voter cast a later revision. \
             A key is in conflict when it cast two different ballots at its last revision, and neither counts. \
             A spoiled ballot is a voter's, but breaks the rules. An invalid one is no voter's ballot in this election.</p>\n</section>"
        )
    }
}

impl Outcome {
    fn write_section(&self, f: &mut Formatter<'_>) -> Result {
        let lines: Vec<_> = self.question.text.lines().map(isolated).collect();
        writeln!(f, "<section>\n<h2>{}</h2>", lines.join("<br>"))?;
        writeln!(
            f,
            "<p class=\"note\">{}</p>\n<div class=\"verdict\">",
            self.summary()
        )?;
        for (heading, rest) in self.verdict(isolated) {
            writeln!(f, "<p><b>{heading}:</b> {rest}</p>")?;
        }
        writeln!(f, "</div>")?;
        match &self.working {
            Working::Totals(totals) => self.write_chart(f, totals, self.voted())?,
            Working::Pairs { pairs, paths } => {
                writeln!(f, "<h3>Options that each is above</h3>")?;
                self.write_chart(f, &beaten(paths), paths.len() as u64 - 1)?;
                self.write_matrix(f, "Votes that prefer the row to the column", pairs)?;
                self.write_matrix(f, "Strongest path from the row to the column", paths)?;
                writeln!(
                    f,
                    "<p class=\"note\">A path is a chain of head-to-head wins, and is as strong as its smallest \
                             winning vote. An option is above another if its path to it is stronger than the path back.</p>"
                )?;
            }
            Working::Stages(sheet) => {
                self.write_stv_chart(f, sheet)?;
                self.write_stage_table(f, sheet)?;
            }
        }
        writeln!(f, "</section>")
    }

    fn write_bar(&self, f: &mut Formatter<'_>, option: usize, figure: &str, track: &str) -> Result {
        let (name, standing) = (self.list(&[option], isolated), self.standing_of(option));
        writeln!(
            f,
            "<div class=\"row {standing}\"><div class=\"label\"><span>{name} <em>{standing}</em></span>\
             <span>{figure}</span></div><div class=\"track\" aria-hidden=\"true\">{track}</div></div>"
        )
    }

    fn write_chart(&self, f: &mut Formatter<'_>, scores: &[u64], whole: u64) -> Result {
        by_score(scores).into_iter().try_for_each(|option| {
            self.write_bar(
                f,
                option,
                &scores[option].to_string(),
                &segment(scores[option], whole),
            )
        })
    }

    fn write_matrix(&self, f: &mut Formatter<'_>, title: &str, table: &[Vec<u64>]) -> Result {
        writeln!(f, "<h3>{title}</h3>")?;
        start_table(f, (1..=table.len()).map(|number| format!("#{number}")))?;
        for (a, row) in table.iter().enumerate() {
            write!(
                f,
                "<tr><th scope=\"row\">#{} {}</th>",
                a + 1,
                self.list(&[a], isolated)
            )?;
            row.iter()
                .enumerate()
                .try_for_each(|(b, cell)| match cell {
                    _ if a == b => write!(f, "<td>–</td>"),
                    _ if *cell > table[b][a] => write!(f, "<td class=\"wins\">{cell}</td>"),
                    _ => write!(f, "<td>{cell}</td>"),
                })?;
            writeln!(f, "</tr>")?;
        }
        writeln!(f, "</table></div>")
    }

    fn write_stv_chart(
        &self,
        f: &mut Formatter<'_>,
        Sheet { quota, stages, .. }: &Sheet,
    ) -> Result {
        let peak = |option: usize| {
            stages
                .iter()
                .map(|stage| stage.votes[option])
                .max()
                .unwrap_or(0)
        };
        let peaks: Vec<_> = (0..self.question.options.len()).map(peak).collect();
        let whole = peaks.iter().copied().fold(quota * ONE, u64::max) / 20 * 21;
        let line = format!("<u style=\"left:{}\"></u>", percent(quota * ONE, whole));
        writeln!(f, "<h3>The most votes that each option held</h3>")?;
        for option in by_score(&peaks) {
            let first = stages[0].votes[option];
            let track = segment(first, whole) + &segment(peaks[option] - first, whole) + &line;
            self.write_bar(f, option, &votes(peaks[option], false), &track)?;
        }
        writeln!(
            f,
            "<p class=\"note\">A bar starts with first preferences, and its fainter part is transfers. The line is the quota.</p>"
        )
    }

    fn write_stage_table(&self, f: &mut Formatter<'_>, Sheet { stages, .. }: &Sheet) -> Result {
        writeln!(f, "<h3>The stages</h3>\n<ol>")?;
        for stage in stages {
            let elected = (!stage.elected.is_empty())
                .then(|| format!("; elected: {}", self.list(&stage.elected, isolated)));
            writeln!(
                f,
                "<li>{}{}</li>",
                self.step(stage, isolated),
                elected.unwrap_or_default()
            )?;
        }
        writeln!(f, "</ol>")?;
        start_table(
            f,
            (1..=stages.len()).map(|number| format!("Stage {number}")),
        )?;
        let exact = has_fractions(stages);
        let cell = |before, now| {
            format!(
                "{}<small>{}</small>",
                votes(now, exact),
                change(before, now, exact)
            )
        };
        let steps = || (0..stages.len()).map(|at| (at, &stages[at.saturating_sub(1)], &stages[at]));
        for option in 0..self.question.options.len() {
            write!(
                f,
                "<tr><th scope=\"row\">{}</th>",
                self.list(&[option], isolated)
            )?;
            for (at, before, stage) in steps() {
                let cell = cell(before.votes[option], stage.votes[option]);
                match stage {
                    _ if is_excluded(&stages[..at], option) => write!(f, "<td></td>"),
                    _ if is_excluded(&stages[at..=at], option) => {
                        write!(f, "<td>{cell}<em>excluded</em></td>")
                    }
                    _ if stage.elected.contains(&option) => {
                        write!(f, "<td class=\"wins\">{cell}<em>elected</em></td>")
                    }
                    _ => write!(f, "<td>{cell}</td>"),
                }?;
            }
            writeln!(f, "</tr>")?;
        }
        write!(
            f,
            "<tr><th scope=\"row\" class=\"note\">Non-transferable</th>"
        )?;
        for (_, before, stage) in steps() {
            write!(
                f,
                "<td>{}</td>",
                cell(before.non_transferable, stage.non_transferable)
            )?;
        }
        writeln!(f, "</tr>\n</table></div>")
    }
}

fn segment(part: u64, whole: u64) -> String {
    format!("<i style=\"width:{}\"></i>", percent(part, whole))
}

/// A table that is wider than a phone scrolls on its own, by keyboard too.
fn start_table(f: &mut Formatter<'_>, columns: impl Iterator<Item = String>) -> Result {
    let columns: String = columns
        .map(|name| format!("<th scope=\"col\">{name}</th>"))
        .collect();
    writeln!(
        f,
        "<div class=\"scroll\" tabindex=\"0\"><table>\n<tr><th scope=\"col\">Option</th>{columns}</tr>"
    )
}
