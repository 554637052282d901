//! What an organiser writes, and what a voter types.

use ringseal_election::{Description, Error};

use crate::question;

const BOARD: &str = r#"title = "Board"
[[voters]]
ring = 'rolls\members.ring'
[[question]]
id = "board"
text = """Who
should sit?"""
method = "stv"
seats = 2
options = [
    "Ada",
    "Zoë",
]
"#;

#[test]
fn a_mistake_is_reported_with_its_line() {
    for (from, to, line, words) in [
        ("title = \"Board\"", "", 1, "the title is empty"),
        ("title", "titel", 1, "unknown field `titel`"),
        ("\"Board\"", "\u{201c}Board\u{201d}", 1, "not curly ones"),
        ("[[voters]]", "[voters]", 2, "double brackets"),
        (
            "'rolls\\members.ring'",
            "\"rolls\\members.ring\"",
            3,
            "write a path with /",
        ),
        (
            "'rolls\\members.ring'",
            "\"rolls\\new.ring\"",
            3,
            "write a path with /",
        ),
        ("seats = 2", "seats\u{a0}= 2", 9, "a no-break space, U+00A0"),
        ("    \"Ada\"", "\u{a0}\u{a0}\"Ada\"", 11, "a no-break space"),
        (
            "\"Ada\"",
            "\u{2018}Ada\u{2019}",
            11,
            "a curly quotation mark",
        ),
        (
            "\"Ada\"",
            "\"Ada\u{201d}",
            12,
            "line 11 has a curly quotation mark",
        ),
        (
            "\"stv\"",
            "\"stv\u{200b}\"",
            8,
            "a zero-width character, U+200B",
        ),
        (
            "[[question]]",
            "\u{feff}[[question]]",
            4,
            "a zero-width character",
        ),
        (
            "\"board\"",
            "\"bo\u{ad}ard\"",
            5,
            "an invisible character, U+00AD",
        ),
        ("\"board\"", "\"the\u{2013}board\"", 5, "a typographic dash"),
        ("Zoë", "\u{410}d\u{ff41}", 12, "cannot be told apart"),
        ("[[question]]", "weight = 0\n[[question]]", 4, "at least 1"),
        (
            "[[question]]",
            "weight = 10000000000\n[[question]]",
            4,
            "the limit",
        ),
        (
            "[[voters]]",
            "trustees = { keys = ['a', 'b'], threshold = 3 }\n[[voters]]",
            2,
            "from 1 to 2",
        ),
        (
            "[[voters]]",
            "trustees = { keys = ['a', 'b'], threshold = 1 }\n[[voters]]",
            2,
            "no majority",
        ),
        ("method = \"stv\"\n", "", 4, "missing field `method`"),
        ("\"board\"", "\"the board\"", 5, "an id is"),
        ("\"board\"", "\"-board\"", 5, "an id is"),
        ("\"board\"", "\"\u{3164}\"", 5, "an id is"),
        ("board", &"b".repeat(65), 5, "an id is"),
        ("Who", &"?".repeat(4096), 6, "the question's text"),
        (
            "stv\"\nseats = 2",
            "approval\"\nmax = 3",
            9,
            "max must be from 1 to 2",
        ),
        (
            &BOARD[BOARD.find("stv").unwrap()..],
            "text\"\nmax = 4097",
            9,
            "from 1 to 4096",
        ),
        ("\"board\"", "\"Nul\"", 5, "for a device"),
        ("\"board\"", "\"com\u{b9}\"", 5, "for a device"),
        (
            "stv",
            "irv",
            8,
            "expected one of `choice`, `approval`, `schulze`, `stv`",
        ),
        ("seats = 2", "seats = 3", 9, "from 1 to 2"),
        ("seats = 2", "seats = -1", 9, "from 1 to 2"),
        ("seats = 2", "seats = 1.5", 9, "a whole number"),
        ("seats = 2", "max = 1", 9, "only an approval or a text"),
        ("seats = 2", "majority = '2/3'", 9, "only a motion has"),
        (
            "seats = 2",
            "majority = 0.66",
            9,
            "a share in quotation marks",
        ),
        (
            "seats = 2",
            "majority = '3/2'",
            9,
            "a share in quotation marks",
        ),
        ("stv\"\nseats = 2", "motion\"", 9, "leave its options out"),
        ("stv\"\nseats = 2", "text\"", 9, "has no options"),
        ("stv", "motion", 9, "has no seats"),
        (
            "[[voters]]",
            "closes = 2027-03-01T18:00:00\n[[voters]]",
            2,
            "an offset from UTC",
        ),
        (
            "[[voters]]",
            "closes = 2027-03-01\n[[voters]]",
            2,
            "an offset from UTC",
        ),
        (
            "[[voters]]",
            "quorum = 0.5\n[[voters]]",
            2,
            "a quorum is a number",
        ),
        (
            "[[voters]]",
            "quorum = '1/0'\n[[voters]]",
            2,
            "a quorum is a number",
        ),
        (
            "[[voters]]",
            "ballots = 'opne'\n[[voters]]",
            2,
            "expected `open` or `sealed`",
        ),
        (
            "[[voters]]",
            "quorum = 0\n[[voters]]",
            2,
            "a quorum is a number",
        ),
        (
            "[[voters]]",
            "quorum = -1\n[[voters]]",
            2,
            "a quorum is a number",
        ),
        (
            &BOARD[BOARD.find("options").unwrap()..],
            "",
            5,
            "this one has 0",
        ),
        ("seats = 2", "seats =", 9, ""),
        ("\"Zoë\",", "", 10, "this one has 1"),
        ("Zoë", " A D A\u{200b}", 12, "are ambiguous"),
        ("Zoë", "\u{2060} ", 12, "is empty"),
        ("Zoë", "# 1", 12, "an option's number"),
        ("Zoë", "Bo＞Cy", 12, "`>` stands between"),
        (
            "\n]\n",
            "\n]\n[[question]]\nid = 'BOARD'\nmethod = 'choice'\noptions = ['a', 'b']",
            15,
            "an earlier question",
        ),
    ] {
        for line_end in ["\n", "\r\n"] {
            let text = BOARD.replacen(from, to, 1).replace('\n', line_end);
            match Description::from_bytes(text.as_bytes()).unwrap_err() {
                Error::BadElection {
                    line: found,
                    detail,
                    ..
                } => {
                    assert!(
                        found == Some(line) && detail.contains(words),
                        "{to}: {found:?} {detail}"
                    )
                }
                other => panic!("{to}: {other}"),
            }
        }
    }
}

#[test]
fn what_only_comes_near_a_rule_is_allowed() {
    let text = BOARD.replace("board", &"a-b_".repeat(16));
    Description::from_bytes(text.as_bytes()).unwrap();
    let question = question("choice", &["#", "#1a", "#b"], "");
    assert_eq!(question.read_back("#1a").unwrap(), "#1a");
}

#[test]
fn a_text_without_a_stated_limit_may_have_500_bytes() {
    assert_eq!(question("text", &[], "").max(), Some(500));
}

#[test]
fn a_finished_election_is_no_description_though_a_comment_may_quote_one() {
    let finished = include_bytes!("../frozen/shuffled/election");
    let refusal = Description::from_bytes(finished).unwrap_err().to_string();
    assert!(refusal.contains("a finished election"), "{refusal}");
    let quoting = format!("# -----BEGIN RINGSEAL ELECTION-----\n{BOARD}");
    Description::from_bytes(quoting.as_bytes()).unwrap();
}

#[test]
fn a_space_at_one_end_of_a_path_is_pointed_out() {
    let cause = |ending| {
        let text = BOARD.replace(".ring", ending);
        Description::from_bytes(text.as_bytes()).unwrap().rings()[0].hidden_cause()
    };
    assert_eq!(cause(".ring"), None);
    assert!(cause(".ring ").unwrap().contains("a space at one end"));
}

#[test]
fn too_many_rings_or_trustees_are_refused_before_any_is_opened() {
    let rings = format!("voters = [{}]", "{ ring = 'a' },".repeat(65537));
    let trustees = format!("trustees = {{ keys = {:?}, threshold = 5 }}", ["a"; 8]);
    for (many, words) in [(rings, "1 to 65536 rings"), (trustees, "1 to 7 trustees")] {
        let text = BOARD.replace("[[voters]]\nring = 'rolls\\members.ring'", &many);
        let refusal = Description::from_bytes(text.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(
            refusal.starts_with("line 2: ") && refusal.contains(words),
            "{refusal}"
        );
    }
}

#[test]
fn a_description_saved_on_windows_is_the_same() {
    let (plain, windows) = (
        Description::from_bytes(BOARD.as_bytes()).unwrap(),
        BOARD.replace('\n', "\r\n"),
    );
    let marked = format!("\u{feff}{}", windows.replace('ë', "e\u{308}"));
    for saved in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let read = Description::from_bytes(&saved).unwrap();
        assert_eq!(
            (read.questions(), &*read.rings()[0].path),
            (plain.questions(), "rolls/members.ring")
        );
    }
    let ansi: Vec<_> = windows.chars().map(|c| c as u8).collect();
    let refusal = Description::from_bytes(&ansi).unwrap_err().to_string();
    assert!(
        refusal.starts_with("line 12: ") && refusal.ends_with("save it as UTF-8"),
        "{refusal}"
    );
}

#[test]
fn an_answer_is_read_as_it_was_meant_or_refused_with_the_options() {
    let options = ["Ada Ng", "Zoë", "7", "C#"];
    for (method, typed, expected) in [
        ("choice", " ada  ng ", Ok("Ada Ng")),
        ("choice", "7", Ok("7")),
        ("choice", "#2", Ok("Zoë")),
        ("choice", "2", Err("\"2\" is not an option")),
        ("choice", "#0", Err("not an option")),
        ("choice", "#5", Err("not an option")),
        ("choice", "Zoe", Err("\"Zoe\" is not an option")),
        ("choice", "7,Zoë", Err("not an option")),
        ("choice", " ", Ok("")),
        ("choice", "#0 2", Err("not an option")),
        ("choice", "# 2", Ok("Zoë")),
        ("approval", "c#，ZOE\u{308}", Ok("Zoë, C#")),
        ("approval", "#1,#2,#3", Err("too many")),
        ("approval", "Ada Ng, #1", Err("\"Ada Ng\" is named twice")),
        ("schulze", "#4 > #3=zoë > #1", Ok("C# > Zoë = 7 > Ada Ng")),
        ("stv", "7>AdaNg", Ok("7 > Ada Ng")),
        ("stv", "7=Zoë", Err("cannot share a rank")),
        ("stv", "7>>Zoë", Err("an option is missing")),
        ("stv", "7>", Err("an option is missing")),
        (
            "stv",
            "7 > Mickey\x1b",
            Err("\"Mickey\\u{1b}\" is not an option"),
        ),
    ] {
        let more = if method == "approval" { "max = 2" } else { "" };
        match (question(method, &options, more).read_back(typed), expected) {
            (Ok(read), Ok(meant)) => assert_eq!(read, meant),
            (Err(Error::BadAnswer(why)), Err(words)) => {
                assert!(
                    why.contains(words) && why.ends_with("#1 Ada Ng, #2 Zoë, #3 7, #4 C#"),
                    "{why}"
                )
            }
            (found, _) => panic!("{typed}: {found:?}"),
        }
    }
    assert_eq!(
        question("stv", &["Ng, Ada", "Bo"], "")
            .read_back("ng,ada>bo")
            .unwrap(),
        "Ng, Ada > Bo"
    );
}
