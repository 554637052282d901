//! One page to publish. It has no script, and fetches nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use ringseal_core::ballots::MERGED;

use super::words::{beaten, by_score, change, has_fractions, is_excluded, votes};
use crate::{
    count::{
        methods::{
            Outcome, Working,
            stv::{ONE, Sheet, Stage},
        },
        results::Results,
    },
    names::on_one_line,
};

/// Puts a name between two line ends, which it cannot hold itself, for [`sentence`] to find.
fn name(name: &str) -> String {
    format!("\n{}\n", on_one_line(name))
}

/// Isolates each name, so that one that runs from right to left does not reorder its neighbours.
fn sentence(text: &str) -> Markup {
    html! {
        @for (at, piece) in text.split('\n').enumerate() {
            @if at % 2 == 0 { (piece) } @else { bdi { (piece) } }
        }
    }
}

/// In integers, so that no machine rounds differently.
fn percent(part: u64, whole: u64) -> String {
    let hundredths = u128::from(part) * 10_000 / u128::from(whole.max(1));
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}

fn segment(part: u64, whole: u64) -> Markup {
    html! { i style={ "width:" (percent(part, whole)) } {} }
}

/// A table that is wider than a phone scrolls on its own, by keyboard too.
fn table(heading: &str, columns: usize, rows: Markup) -> Markup {
    html! {
        .scroll tabindex="0" {
            table {
                tr {
                    th scope="col" { "Option" }
                    @for number in 1..=columns { th scope="col" { (heading) (number) } }
                }
                (rows)
            }
        }
    }
}

impl Results {
    /// The report as one HTML page with charts. It holds no path or time, and does not say which
    /// trustees released the box, so everyone who counts a box gets the same bytes. A
    /// [merged](Results::is_merged) count adds one paragraph, which says so.
    pub fn html(&self) -> String {
        let title = on_one_line(self.election.title());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (title) }
                    style { (PreEscaped(include_str!("page.css").replace('\r', ""))) }
                }
                body {
                    h1 { bdi { (title) } }
                    @for alarm in self.alarms() { .verdict { p { b { (alarm) } } } }
                    p.note { "The result of an election among " (self.election.voters()) " voters." }
                    @if self.is_merged() { p.merged { (MERGED) } }
                    ul.figures {
                        @for (number, what) in self.figures(self.invalid_in_box()) {
                            li { b { (number) } " " (what) }
                        }
                    }
                    @for note in self.notes(self.invalid_in_box(), name) { p.note { (sentence(&note)) } }
                    @for outcome in self.outcomes() { section { (outcome.section()) } }
                    section { (self.record()) }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn record(&self) -> Markup {
        let election = &self.election;
        html! {
            h2 { "The record" }
            p {
                "This page proves nothing on its own. To check it, run " code { "ringseal election count" }
                " on the published files, which verifies every ballot and makes this page again."
            }
            dl {
                dt { "Election digest" } dd { code { (election.digest()) } }
                dt { "Box digest" } dd { code { (self.ballot_box()) } }
                @for ((ring, turnout), number) in election.rings().iter().zip(&self.turnout).zip(1..) {
                    dt { "Ring " (number) ": " (turnout) " of " (ring.members()) " counted, weight " (ring.weight()) }
                    dd { code { (ring.digest()) } }
                }
                @for trustee in election.trustees() {
                    dt { "Trustee " bdi { (on_one_line(trustee.name())) } }
                    dd { code { (trustee.fingerprint()) } }
                }
            }
            p.note {
                @match election.threshold() {
                    Some(least) => { "Opening the ballots took " (least) " of the trustees." }
                    None => "The ballots were not sealed.",
                }
                @if election.is_shuffled() { " The trustees shuffled them first, so that no answer can be traced to a ballot." }
            }
        }
    }
}

impl Outcome {
    fn section(&self) -> Markup {
        html! {
            h2 {
                @for (at, line) in self.contest.text.lines().enumerate() {
                    @if at > 0 { br; }
                    bdi { (on_one_line(line)) }
                }
            }
            p.note { (self.summary()) }
            @let verdict = self.verdict(name);
            @if !verdict.is_empty() {
                .verdict { @for (heading, rest) in verdict { p { b { (heading) ":" } " " (sentence(&rest)) } } }
            }
            @match &self.working {
                Working::Listed => { ul { @for answer in self.answers() { li { bdi { (on_one_line(answer)) } } } } }
                Working::Totals(totals) => (self.chart(totals, self.voted())),
                Working::Pairs { pairs, paths } => {
                    h3 { "Options that each is above" }
                    (self.chart(&beaten(paths), paths.len() as u64 - 1))
                    h3 { "Votes that prefer the row to the column" }
                    (self.matrix(pairs))
                    h3 { "Strongest path from the row to the column" }
                    (self.matrix(paths))
                    p.note {
                        "A path is a chain of head-to-head wins, and is as strong as its smallest winning vote."
                        " An option is above another if its path to it is stronger than the path back."
                    }
                }
                Working::Stages(sheet) => { (self.stv_chart(sheet)) (self.stages(&sheet.stages)) }
            }
        }
    }

    fn option(&self, option: usize) -> Markup {
        html! { bdi { (on_one_line(&self.contest.options[option])) } }
    }

    fn bar(&self, option: usize, figure: &str, track: Markup) -> Markup {
        let standing = self.standing_of(option);
        html! {
            .row.(standing) {
                .label { span { (self.option(option)) " " em { (standing) } } span { (figure) } }
                .track aria-hidden="true" { (track) }
            }
        }
    }

    fn chart(&self, scores: &[u64], whole: u64) -> Markup {
        html! {
            @for option in by_score(scores) {
                (self.bar(option, &scores[option].to_string(), segment(scores[option], whole)))
            }
        }
    }

    fn matrix(&self, cells: &[Vec<u64>]) -> Markup {
        let rows = html! {
            @for (a, row) in cells.iter().enumerate() {
                tr {
                    th scope="row" { "#" (a + 1) " " (self.option(a)) }
                    @for (b, cell) in row.iter().enumerate() {
                        @if a == b { td { "–" } }
                        @else if *cell > cells[b][a] { td.wins { (cell) } }
                        @else { td { (cell) } }
                    }
                }
            }
        };
        table("#", cells.len(), rows)
    }

    fn stv_chart(&self, Sheet { quota, stages, .. }: &Sheet) -> Markup {
        let peak = |option: usize| stages.iter().map(|stage| stage.votes[option]).max();
        let peaks: Vec<_> = (0..self.contest.options.len()).filter_map(peak).collect();
        let whole = peaks.iter().copied().fold(quota * ONE, u64::max) / 20 * 21;
        html! {
            h3 { "The most votes that each option held" }
            @for option in by_score(&peaks) {
                @let first = stages[0].votes[option];
                (self.bar(option, &votes(peaks[option], false), html! {
                    (segment(first, whole))
                    (segment(peaks[option] - first, whole))
                    u style={ "left:" (percent(quota * ONE, whole)) } {}
                }))
            }
            p.note { "A bar starts with first preferences, and its fainter part is transfers. The line is the quota." }
        }
    }

    fn stages(&self, stages: &[Stage]) -> Markup {
        let exact = has_fractions(stages);
        let cell =
            |before, now| html! { (votes(now, exact)) small { (change(before, now, exact)) } };
        let steps = || (0..stages.len()).map(|at| (at, &stages[at.saturating_sub(1)], &stages[at]));
        let rows = html! {
            @for option in 0..self.contest.options.len() {
                tr {
                    th scope="row" { (self.option(option)) }
                    @for (at, before, stage) in steps() {
                        @let cell = cell(before.votes[option], stage.votes[option]);
                        @if is_excluded(&stages[..at], option) { td {} }
                        @else if is_excluded(&stages[at..=at], option) { td { (cell) em { "excluded" } } }
                        @else if stage.elected.contains(&option) { td.wins { (cell) em { "elected" } } }
                        @else { td { (cell) } }
                    }
                }
            }
            tr {
                th.note scope="row" { "Non-transferable" }
                @for (_, before, stage) in steps() { td { (cell(before.non_transferable, stage.non_transferable)) } }
            }
        };
        html! {
            h3 { "The stages" }
            ol {
                @for stage in stages {
                    li {
                        (sentence(&self.step(stage, name)))
                        @if !stage.elected.is_empty() { "; elected: " (sentence(&self.list(&stage.elected, name))) }
                    }
                }
            }
            (table("Stage ", stages.len(), rows))
        }
    }
}
