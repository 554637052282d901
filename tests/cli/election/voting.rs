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
    let dir = of_version_one();
    dir.ok(&format!("{CLOSE} ballots -o box"));
    for command in [vote_command(3, "--abstain"), release("ann", "box")] {
        let unpinned = command.replace(PINNED, "-e election");
        dir.refuses("usage", &format!("{unpinned} -o mine"))
            .never_shows(&dir.text("digest"));
    }
    dir.ok("cp open.election election");
    for command in [vote_command(3, "--abstain"), release("ann", "box")] {
        dir.refuses("election-digest", &format!("{command} -o mine"));
    }
    assert!(!dir.exists("mine"));
}

#[test]
fn a_voter_is_told_her_crowd_and_her_revision() {
    let dir = created(OPEN);
    dir.ok(&vote_command(4, "--abstain -o mine"))
        .prints("you hide among 2 members")
        .prints("This is revision 1")
        .says("ring 2 is small");
}

#[test]
fn a_forgotten_question_is_refused_and_an_empty_answer_abstains() {
    let dir = created(OPEN);
    let command = vote_command(1, "--answer chair=Ada -o ballots/a");
    dir.refuses("bad-answer", &command)
        .prints("no answer to \\\"board\\\"");
    dir.refuses(
        "bad-answer",
        &format!("{command} --answer board= --answer board=Bo"),
    );
    dir.ok(&format!("{command} --answer board="));
    let report = dir.ok(&format!("{COUNT} ballots --json")).json();
    assert_eq!(column(&report["questions"], "abstained"), json!([0, 1]));
}

#[test]
fn an_answer_that_the_shell_has_cut_is_refused() {
    let dir = created(OPEN);
    let command = vote_command(1, "-o mine --answer chair=Ada --answer");
    for cut in [
        "Bo>Cy>Di",
        "Bo>cy",
        "Bo>Cy>Di > /dev/null",
        "Bo>>Di | cat",
        "'Bo>Cy'>Di",
        ">Bo",
    ] {
        dir.run(&format!("rm -f Bo [Cc]y Di; {command} board={cut}"))
            .says("put the whole of ID=ANSWER in quotes");
        assert!(!dir.exists("mine"));
    }
    // The files that the mistake left do not stop the answer that was meant.
    dir.ok(&format!("touch Cy Di; {command} 'board=Bo>Cy>Di' > voted"));
}

#[test]
fn a_file_of_answers_is_read_as_people_save_it() {
    let dir = created(OPEN);
    let expected = vote(&dir, 1, "a", "--answer 'chair=#2' --answer 'board=Cy>Bo'");
    let command = vote_command(1, "--answers answers.txt -o -");
    let typed = "\u{feff}# Mine\r\n\r\n Board = cy > Bo\t\r\nchair\u{a0}=Zoe\u{308} Ng";
    for saved in [
        "chair=Zoë Ng\nboard=Cy>Bo\n".into(),
        typed.replace('\n', "").into_bytes(),
        typed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        dir.write("answers.txt", saved);
        dir.ok(&format!("rm *.votes; {command}")).says(&expected);
    }
    for (saved, words) in [
        (&b""[..], "no answer to \"chair\", \"board\""),
        (
            b"chair=Ada\r\nboard=Cy\r\n>Bo",
            "line 3: an answer starts with",
        ),
        (b"chair=Zo\xeb Ng\nboard=", "save it as UTF-8"),
    ] {
        dir.write("answers.txt", saved);
        dir.exits(2, &command).says(words);
    }
}

#[test]
fn a_name_is_an_answer_as_it_is_printed() {
    let names = r#"["Luc\u00a0Ng", "a\u200bb", "c\\d", "e\tf", "\u202eg"]"#;
    let dir = created(&OPEN.replace(r#"["Bo", "Cy", "Di"]"#, names));
    let shown = dir.ok("ringseal election show election").out;
    let printed = shown
        .lines()
        .rev()
        .take(5)
        .map(|line| &line["  #1 ".len()..]);
    let copied = printed.collect::<Vec<_>>().join(">");
    let [by_name, by_number] = [("a", &*copied), ("b", "#5>#4>#3>#2>#1")].map(|(name, answer)| {
        vote(
            &dir,
            1,
            name,
            &format!("--answer chair= --answer 'board={answer}'"),
        )
    });
    assert_eq!(by_name, by_number);
}

#[test]
fn an_election_with_unsafe_terms_is_usable_once_they_are_accepted() {
    let dir = Dir::copy_of(&in_repository(
        "crates/ringseal-election/tests/frozen/unsafe-terms",
    ));
    dir.ok("mv unsafe.election election; mv voter-0001.key v-0001.key");
    dir.write("digest", dir.fact("election", "election"));
    let command = vote_command(1, "--answer chair=Bo -o mine");
    dir.refuses("unsafe-terms", &command)
        .prints("is no majority")
        .prints("trustees #1")
        .prints("options #1");
    let (code, shown) = converse(&dir, &command, &[("all the same? [y/N] ", "n\n")]);
    assert!(code == Some(2) && shown.contains("no majority") && !dir.exists("mine"));
    let dialogue = &[("all the same? [y/N] ", "y\n"), ("Sign it? [y/N] ", "y\n")];
    assert_eq!(converse(&dir, &command, dialogue).0, Some(0));
    dir.ok(&format!(
        "{command} --force --accept-terms; {CLOSE} mine -o box; {}; {COUNT} box --release ann",
        release("ann", "box -o ann")
    ))
    .prints("Winner: Bo");
}

#[test]
fn a_terminal_shows_the_answers_that_flags_gave_before_signing() {
    let dir = created(OPEN);
    let command = vote_command(1, "--answer chair= --answer 'board=#2>bo' -o mine");
    let (code, shown) = converse(&dir, &command, &[("Sign it? [y/N] ", "\n")]);
    assert!(
        shown.contains("chair: (abstain)") && shown.contains("board: Cy > Bo"),
        "{shown}"
    );
    assert!(code == Some(2) && !dir.exists("mine") && !dir.exists("v-0001.key.votes"));
    assert_eq!(converse(&dir, &format!("{command} -q"), &[]).0, Some(0));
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
