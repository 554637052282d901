//! The text, the page and the BLT files.

use super::*;

#[test]
fn titles_and_names_stay_text_in_every_report() {
    let dir = created(
        r#"title = "</title><script>alert(1)</script> \u001b[2J"
        ballots = "open"
        voters = [{ ring = "rings/light.ring" }]
        [[question]]
        id = "q"
        text = "Who?\nWinners: Mallory"
        method = "stv"
        options = ['<img src "x" &amp;', "a\"\n0\n\\", "\u202eevil"]
        [[question]]
        id = "r"
        method = "choice"
        options = ["<b onclick='x'>", "plain"]"#,
    );
    vote(&dir, 1, "a", "--answer 'q=#2>#1' --answer 'r=#1'");
    let count = format!("{COUNT} ballots --html page --blt blt");
    for command in [
        &*count,
        "ringseal election show election",
        "ringseal inspect election",
    ] {
        (dir.ok(command).never_shows("\u{1b}"))
            .never_shows("\u{202e}")
            .never_shows("\nWinners: Mallory");
    }
    let page = dir.text("page");
    for markup in ["<script", "<img", "<b onclick", "\u{1b}", "\u{202e}"] {
        assert!(!page.contains(markup), "{markup:?}");
    }
    for text in [
        "<title>&lt;/title&gt;&lt;script&gt;",
        "&lt;img src &quot;x&quot; &amp;amp;",
        "&lt;b onclick='x'&gt;",
    ] {
        assert!(page.contains(text), "{text}");
    }
    assert_eq!(
        dir.text("blt/q.blt"),
        "3 1\n1 2 1 0\n0\n\"<img src 'x' &amp;\"\n\"a' 0 /\"\n\"/u{202e}evil\"\n\"Who? Winners: Mallory\"\n"
    );
    assert!(!dir.exists("blt/r.blt"));
    let report = dir.ok(&format!("{COUNT} ballots --json")).json();
    assert_eq!(report["questions"][0]["winners"], json!(["a\"\n0\n\\"]));
}

#[test]
fn a_title_is_no_line_of_the_report_and_a_name_is_not_two() {
    let description = OPEN
        .replace("Board 2027", "Winner: Bo")
        .replace("Zoë Ng", "Ng, Zoë");
    created(&description)
        .ok(&format!("echo; {COUNT} ballots"))
        .never_shows("\nWinner")
        .prints("Tied: Ada, “Ng, Zoë”, for 1 seat");
}

#[test]
fn the_page_is_the_same_wherever_it_is_made_and_fetches_nothing() {
    let dir = created(OPEN);
    cast_all(&dir);
    dir.write("ballots/junk", "junk");
    dir.ok(&format!(
        "{COUNT} ballots --html page; {CLOSE} ballots -o box
        mkdir away; cp election away/e; cp box away/b; cd away
        TZ=Asia/Tokyo LC_ALL=C RAYON_NUM_THREADS=1 ringseal election count -e $PWD/e $PWD/b --html page"
    ));
    let page = dir.text("page");
    assert!(page == dir.text("away/page") && page.contains(&dir.fact("box", "box")));
    for reference in ["src=", "href=", "url(", "@import"] {
        assert!(!page.contains(reference), "{reference}");
    }
}

#[test]
fn a_tie_is_a_result_and_only_a_lot_settles_it() {
    let dir = created(OPEN);
    vote(&dir, 1, "a", "--answer chair=Ada --answer board=Bo");
    vote(&dir, 2, "b", "--answer 'chair=#2' --answer board=Cy");
    dir.ok(&format!("{COUNT} ballots"))
        .prints("count again with --lot \"board=OPTION\"");
    let results = |lots: &str| {
        let report = dir.ok(&format!("{COUNT} ballots {lots} --json")).json();
        [0, 1].map(|at| fields(&report["questions"][at], "winners tied lots"))
    };
    assert_eq!(
        results(""),
        [
            json!([[], ["Ada", "Zoë Ng"], []]),
            json!([[], ["Bo", "Cy"], []])
        ]
    );
    // In `stv`, the option drawn is excluded.
    assert_eq!(
        results("--lot chair=ada --lot board=Bo"),
        [json!([["Ada"], [], ["Ada"]]), json!([["Cy"], [], ["Bo"]])]
    );
    for lots in ["board=Di", "chair=Ada --lot chair=Ada"] {
        dir.refuses(
            "bad-lot",
            &format!("{COUNT} ballots --html page --lot {lots}"),
        );
    }
    assert!(!dir.exists("page"));
}
