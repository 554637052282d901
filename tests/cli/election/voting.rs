//! What a voter meets.

use super::*;
use crate::terminal::converse;

#[test]
fn a_wrong_answer_is_refused_with_the_options_and_nothing_is_signed() {
    let dir = created(OPEN);
    for (answer, words) in [
        ("board=Bo>Mickey", "\"Mickey\" is not an option"),
        ("board=Bo>Bo>Bo", "\"Bo\" is named twice"),
        ("board=Bo=Cy", "cannot share a rank"),
        ("board=#4", "\"#4\" is not an option"),
        ("board=", "the answer is empty"),
    ] {
        let command = vote_command(1, &format!("--answer '{answer}' -o mine"));
        dir.refuses("bad-answer", &command);
        dir.exits(2, &command)
            .says(words)
            .says("The options are #1 Bo, #2 Cy, #3 Di");
    }
    dir.exits(2, &vote_command(1, "--answer bored=Bo -o mine"))
        .says("The questions are \"chair\", \"board\"");
    dir.refuses("usage", &vote_command(1, "-o mine"));
    dir.refuses("not-member", &vote_command(6, "--abstain -o mine"))
        .never_shows("v-0006");
    assert!(!dir.exists("mine"));
}

#[test]
fn one_answer_however_spelt_makes_copies_and_no_conflict() {
    let dir = created(OPEN);
    let [first, others @ ..] = [("a", "Zoë Ng"), ("b", " ZOE\u{308}NG "), ("c", "#2")]
        .map(|(name, option)| vote(&dir, 4, name, &format!("--answer 'Chair={option}'")));
    assert_eq!(others, [&*first; 2]);
    let report = dir.ok(&format!("{COUNT} ballots --json")).json();
    assert_eq!(
        fields(&report, "counted conflicts invalid"),
        json!([1, 0, 0])
    );
    assert_eq!(
        column(&report["left_out"], "reason"),
        json!(["copy", "copy"])
    );
    assert_eq!(column(&report["questions"], "abstained"), json!([0, 3]));
}

#[test]
fn an_election_made_for_one_voter_fails_the_pin_and_there_is_no_vote_without_one() {
    let dir = created(&format!("{OPEN}{TRUSTEES}"));
    dir.ok(&format!("{CLOSE} ballots -o box"));
    for command in [vote_command(1, "--abstain"), release("ann", "box")] {
        let unpinned = command.replace(PINNED, "-e election");
        dir.refuses("usage", &format!("{unpinned} -o mine"))
            .never_shows(&dir.text("digest"));
    }
    dir.ok(&format!("{CREATE} --force"));
    for command in [vote_command(1, "--abstain"), release("ann", "box")] {
        dir.refuses("election-digest", &format!("{command} -o mine"));
    }
    assert!(!dir.exists("mine"));
}

#[test]
fn a_voter_is_told_her_crowd_and_how_to_change_her_vote() {
    let dir = created(OPEN);
    dir.ok(&vote_command(4, "--answer chair=Ada -o mine"))
        .prints("you hide among 2 members")
        .says("ring 2 is small");
    let again = |flags| vote_command(4, &format!("--answer 'chair=#2' -o mine {flags}"));
    dir.exits(2, &again("")).says("--force and --revision 2");
    dir.ok(&again("--force")).says("the two cancel each other");
    dir.ok(&again("--force --revision 2")).never_shows("cancel");
}

#[test]
fn a_terminal_confirms_the_digest_and_asks_until_each_answer_is_valid() {
    let dir = created(OPEN);
    let command = "ringseal vote -k v-0001.key -e election -o mine";
    let (code, shown) = converse(&dir, command, &[("[y/N] ", "\n")]);
    assert!(code == Some(2) && shown.contains(&dir.text("digest")) && !dir.exists("mine"));
    let dialogue = &[
        ("[y/N] ", "y\n"),
        ("to abstain: ", "\n"),
        ("to abstain: ", "Mickey\n"),
        ("to abstain: ", "di > #1\n"),
        ("Sign it? [y/N] ", "y\n"),
    ];
    let (code, shown) = converse(&dir, command, dialogue);
    assert!(
        code == Some(0) && shown.contains("board: Di > Bo"),
        "{shown}"
    );
    let receipt = vote(&dir, 1, "a", "--answer 'board=Di>Bo'");
    assert_eq!(dir.fact("mine", "receipt"), receipt);
}
