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
        ("method = \"stv\"\n", "", 4, "missing field `method`"),
        ("\"board\"", "\"the board\"", 5, "an id is"),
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
        ("seats = 2", "max = 1", 9, "only an approval question"),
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
        ("choice", " ", Err("the answer is empty")),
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
