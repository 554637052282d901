//! Motions, quorums, written answers and withdrawals, from the ballots to the reports.

use super::*;

const AGENDA: &str = "question = [
    { id = 'bylaw', method = 'motion', majority = '2/3' },
    { id = 'ideas', method = 'text', max = 12 },
    { id = 'board', method = 'stv', seats = 2, options = ['Di', 'Ed', 'Flo', 'Gus'] },
]";

/// Voters 0 to 2 have weight 1, and the others weight 10.
fn held(rules: &str, answers: &[[&str; 3]]) -> Results {
    let voters = keys(clsag(), 6);
    let rings = voters.chunks(3).map(ring_of).collect();
    let election = create_with(&format!("{rules}\n{AGENDA}"), rings, Vec::new()).unwrap();
    let election = Election::from_bytes(&election.to_bytes().unwrap()).unwrap();
    let vote = |(key, own): (_, &[&str; 3])| {
        let answers = election.answers(["bylaw", "ideas", "board"].into_iter().zip(*own));
        election
            .vote(key, &answers.unwrap(), Some(1), at(1))
            .unwrap()
    };
    let ballots: Vec<_> = voters.iter().zip(answers).map(vote).collect();
    election.count_files(&files(&ballots)).unwrap()
}

const THREE: [[&str; 3]; 3] = [
    ["for", "Tea", "Di>Flo"],
    ["For", "=1+1", "Di>Ed"],
    ["against", "Tea", "Gus"],
];

#[test]
fn a_motion_is_carried_only_with_its_share_of_the_weight() {
    let carried = |majority: &str, in_favour, against| {
        let text = format!("title = 'T'\n[[question]]\nid = 'q'\nmethod = 'motion'\n{majority}");
        let description = Description::from_bytes(text.as_bytes()).unwrap();
        let outcome = description.questions()[0]
            .count([("For", in_favour), ("Against", against), ("", 99)])
            .unwrap();
        let (text, carried) = (outcome.to_string(), outcome.carried().unwrap());
        assert!(!text.contains("seat") && !text.contains("Winner") && outcome.winners().is_empty());
        assert_eq!(
            (
                text.contains("\nCarried: "),
                text.contains("\nNot carried: ")
            ),
            (carried, !carried)
        );
        carried
    };
    for (majority, in_favour, against, expected) in [
        ("majority = '2/3'", 58, 42, false),
        ("majority = '2/3'", 200, 100, true),
        ("majority = '2/3'", 199, 100, false),
        ("majority = '2/3'", 0, 0, false),
        ("majority = '60%'", 3, 2, true),
        ("majority = '1/2'", 5, 5, true),
        ("", 5, 5, false),
        ("", 6, 5, true),
        ("", 0, 0, false),
    ] {
        assert_eq!(
            carried(majority, in_favour, against),
            expected,
            "{majority} {in_favour}"
        );
    }
    let weighted = held("", &[&THREE[..], &[["Against", "", ""]]].concat());
    assert_eq!(
        json!(weighted)["questions"][0]["totals"],
        json!({"For": 2, "Against": 11})
    );
    assert!(
        weighted
            .to_string()
            .contains("These are the weights of 4 voters")
    );
}

#[test]
fn without_a_quorum_nothing_is_decided_and_the_report_says_so_first() {
    let short = held("members = 10\nquorum = '1/3'", &THREE);
    let report = json!(short);
    assert_eq!(
        json!([report["members"], report["quorum"], report["quorum_met"]]),
        json!([10, 4, false])
    );
    assert_eq!(report["questions"][0]["carried"], false);
    assert!(
        short
            .outcomes()
            .iter()
            .all(|it| it.winners().is_empty() && it.tied().is_empty())
    );
    let (text, page) = (short.to_string(), short.html());
    assert!(
        text.starts_with("No quorum: 3 of the 10 members voted, and at least 4 must."),
        "{text}"
    );
    assert!(!text.contains("  elected") && page.find("No quorum") < page.find("<h2>"));

    let tied = held(
        "quorum = 4",
        &["Di", "Ed", "Flo"].map(|option| ["", "", option]),
    );
    assert!(json!(tied)["questions"][2]["lot_needed"].is_null());

    // A blank ballot counts towards it.
    let met = held(
        "members = 10\nquorum = 4",
        &[&THREE[..], &[[""; 3]]].concat(),
    );
    assert!(met.quorum_met() && met.outcomes()[0].carried() == Some(true));
    assert!(met.to_string().contains("There is a quorum"));
}

#[test]
fn written_answers_are_sorted_padded_and_stay_text() {
    let results = held(
        "",
        &[
            &THREE[..],
            &[
                ["", " <b>a\r\n\"b\" ", ""],
                ["", "Zoe\u{308}\u{202e}", ""],
                [""; 3],
            ],
        ]
        .concat(),
    );
    let expected = json!(["<b>a \"b\"", "=1+1", "Tea", "Tea", "Zoë\u{202e}"]);
    assert_eq!(json!(results)["questions"][1]["answers"], expected);
    assert_eq!(results.outcomes()[1].abstained(), 1);
    assert!(!results.to_string().contains('\u{202e}') && results.html().contains("&lt;b&gt;a"));
    let rows = [
        r#""answer","weight""#,
        r#""",10"#,
        r#""'<b>a ""b""",10"#,
        r#""'=1+1",1"#,
        r#""Tea",1"#,
        r#""Tea",1"#,
        r#""Zoë\u{202e}",10"#,
    ];
    let sheet = String::from_utf8(results.outcomes()[1].csv()).unwrap();
    assert_eq!(sheet, format!("\u{feff}{}\r\n", rows.join("\r\n")));

    let election = &results.election;
    let ideas = &election.questions()[1];
    assert_eq!(ideas.read_back("twelve bytes").unwrap(), "twelve bytes");
    refused(ideas.read_back("thirteen byté"), "the answer has 14 bytes");
    refused(ideas.read_back("a\x1b[2J"), "a control character");
    for (start, is_valid) in [
        (&b"ok"[..], true),
        (b"a\0b", false),
        (b"\xff", false),
        (b"a\nb", false),
    ] {
        let mut marks = vec![0; election.marks_len()];
        marks[2..][..start.len()].copy_from_slice(start);
        assert_eq!(election.allows(&marks), is_valid, "{start:?}");
    }
}

#[test]
fn a_withdrawn_option_is_counted_as_if_it_had_not_stood() {
    let mut results = held("", &THREE);
    assert!(
        results
            .to_string()
            .contains("an option with that many votes is elected")
    );
    results.withdraw("board", "di").unwrap();
    assert_eq!(results.outcomes()[2].tied(), ["Ed", "Flo", "Gus"]);
    for (id, option, words) in [
        ("board", "#1", "already"),
        ("board", "Hal", "no option"),
        ("bylaw", "For", "a motion"),
    ] {
        refused(results.withdraw(id, option), words);
    }
    // A number still means what it did on the ballot.
    results.draw("board", "#2").unwrap();
    assert_eq!(results.outcomes()[2].winners(), ["Flo", "Gus"]);
    refused(results.withdraw("board", "Gus"), "a lot has been drawn");
    let text = results.to_string();
    for line in [
        "Withdrawn: Di, and counted as if it had not stood",
        "In the order elected: Flo, Gus at stage 2",
        "Decided by lot: at stage 2, of Ed, Flo, Gus, Ed was excluded",
    ] {
        assert!(text.contains(line), "{text}");
    }

    let mut results = held("", &THREE);
    for option in ["Gus", "Di", "Ed"] {
        results.withdraw("board", option).unwrap();
    }
    assert_eq!(
        (
            results.outcomes()[2].winners(),
            results.outcomes()[2].abstained()
        ),
        (vec!["Flo"], 2)
    );
    assert_eq!(results.outcomes()[2].withdrawn(), ["Di", "Ed", "Gus"]);
    refused(results.withdraw("board", "Flo"), "the last option");
}
