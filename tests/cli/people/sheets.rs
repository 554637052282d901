//! A CSV list: how it may be saved, its key cells, files named after people, and weights.

use serde_json::json;

use super::*;

const BUILD: &str = "ringseal ring build --people list.csv";
const CLEAN: &str = "name,email,town\nZoë Müller,zoe@example.org,Ulm\n\"O'Neil, Ben\",ben@example.org,Cork\nCy Long,cy@example.org,Bath\n";

fn cell(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

#[test]
fn a_sheet_gives_one_ring_however_it_was_saved() {
    let dir = club();
    dir.ok("mkdir keys; cp ann.pub keys/zoe@example.org.pub; cp ben.pub keys/oneil_ben.pub.txt");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let separated = |by: &str| CLEAN.replace(", ", "~").replace(',', by).replace('~', ", ");
    let rows = CLEAN.split_once('\n').unwrap().1;
    let texts = [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r").replace('\'', "’"),
        CLEAN.replace('\n', ",,\n\n  \n,,,\n"),
        CLEAN.replace('ë', "e\u{308}").replace("y L", "y\u{a0} L"),
        format!("sep=;\nMembers 2027\nName;The club\n\n{}", separated(";")),
        format!("```\n{CLEAN}Total,,3\n```"),
        format!(" Full Name *,E-Mail Address,Emergency contact email\n{rows}"),
        CLEAN.replace("Cy Long", "name,email,town\nCy Long"),
        CLEAN.replace("Cy Long", "\u{feff}Name,E-mail,Town\nCy Long"),
        CLEAN.replace("cy@example.org", "Cy <mailto:cy@example.org>; cy@example.net"),
        CLEAN.replace("Ulm", "\"a \"\"long\"\"\nnote\""),
        separated("\t"),
        "Email, Name\nzoe@example.org, Zoë Müller\nn/a, \"O'Neil, Ben\"\ncy@example.org, Cy Long".into(),
        "Last name;First name;Mail\nMüller;Zoë;zoe@example.org\nBen;O'Neil,;\nLong;Cy;cy@example.org".into(),
        "Name;Vorname;E-Mail\nMüller;Zoë;zoe@example.org\nO'Neil, Ben;Ben;\nLong;Cy;cy@example.org".into(),
    ];
    let encoded = [
        utf16(&format!("\u{feff}{}", separated("\t"))),
        CLEAN.chars().map(|c| c as u8).collect(),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain(encoded) {
        dir.write("list.csv", &saved);
        let built = dir.run(&format!("{BUILD} keys -o r.ring --strict --json"));
        let missing = json!([{"name": "Cy Long", "email": "cy@example.org"}]);
        assert_eq!(
            built.lines()[0]["missing"],
            missing,
            "{built:#?} {}",
            saved.escape_ascii()
        );
        assert_eq!(names(&dir, "r.ring"), ["O'Neil, Ben", "Zoë Müller"]);
    }
    dir.write("list.csv", "Name\nAnn\nBen\nLong, Cy\n");
    dir.ok("ringseal ring build --people - ann.pub ben.pub -o r.ring < list.csv")
        .prints("missing  Long, Cy\n");
}

#[test]
fn a_sheet_that_could_be_misread_is_refused_with_the_cause() {
    let dir = club();
    for (sheet, cause) in [
        (
            &b"email\nann@example.org\n"[..],
            "no column is headed \"name\"",
        ),
        (b"name,email\n", "no people"),
        (
            b"name,email\nCy,\nname,email,phone\nAnn,,\nBen,,\n",
            "row 3: it looks like a header, and so does row 1",
        ),
        (
            b"name,email\nAnn,\nBen,\nemail,name\ncy@example.org,Cy\n",
            "row 4: it looks like a header, and so does row 1",
        ),
        (b"", "empty"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (
            b"name,member\nAnn,x\n",
            "\"name\" and \"member\" mean the same",
        ),
        (b"name,note\nAnn,\"open\nBen,\n", "row 2: a quotation mark"),
        (
            b"name,note\nAnn,\"open\nBen,\"x\"\n",
            "row 2: a quotation mark",
        ),
        (
            b"name,email\n\nLee, Ann,ann@example.org\n",
            "row 3: it has more cells",
        ),
        (b"name,email\n,ann@example.org\n", "row 2: it has no name"),
        (b"name\n\xc8\xe2\xe0\xed\n", "CSV UTF-8"),
        (
            b"name\nZo\xeb\nStrau\xc3\x9f\n",
            "row 3: the file is not UTF-8",
        ),
        (b"n\0a\0m\0e\0", "zero byte"),
        (b"name\nAnn\x1b[0m\n", "control character"),
        (b"name,weight\nAnn,1.200\n", "thousands or decimals"),
        (b"name,weight\nAnn,\n", "not a whole number"),
    ] {
        dir.write("list.csv", sheet);
        stops(&dir, &format!("{BUILD} ann.pub ben.pub"), &["malformed"]).says(cause);
    }
}

#[test]
fn people_who_cannot_be_told_apart_stop_the_build() {
    let dir = club();
    for row in [
        "ANN,",
        "\u{410}nn,",
        "\u{412}en,",
        "A\u{200b}nn,",
        "Cy,Ann@Example.org",
    ] {
        dir.write(
            "list.csv",
            format!("name,email\nAnn,ann@example.org\nBen,\n{row}\n"),
        );
        stops(&dir, &format!("{BUILD} ann.pub ben.pub"), &["alike-people"]).says("row 4");
    }
}

#[test]
fn a_key_may_be_in_a_cell_or_in_a_file_named_after_its_owner() {
    let dir = club();
    let armoured = dir.ok("ringseal convert ben.pub --format armor -o -").out;
    let (ann, ben) = (cell(&dir.text("ann.pub")), armoured.replace('\n', " "));
    let sheet = format!("Name,Public key\nAnn Lee,{ann}\nBen,{ben}\nCy Long,\nCylong,\n");
    dir.write("list.csv", &sheet);
    dir.ok(&format!(
        "{BUILD} -o r.ring; ringseal ring contains r.ring ben.pub"
    ))
    .prints("  Ben\n");
    let check = dir
        .ok("ringseal ring check r.ring --people list.csv --json")
        .json();
    assert_eq!(check["vouched"], false);

    dir.ok("cp spare.pub ann-lee.pub; cp spare.pub ben.lee.pub; cp cy.pub cy-long.pub; cp cy.pub 'Cy Long.pub'");
    stops(&dir, &format!("{BUILD} ann-lee.pub"), &["two-keys"]);
    stops(&dir, &format!("{BUILD} ben.lee.pub"), &["no-owner"]);
    stops(&dir, &format!("{BUILD} cy-long.pub"), &["no-owner"]);
    stops(&dir, &format!("{BUILD} r.ring"), &["wrong-kind"]);
    dir.ok(&format!("{BUILD} 'Cy Long.pub' ann.pub -o 3.ring"))
        .prints("3 members");

    for (text, error) in [
        (ann, "shared-key"),
        (cell(&dir.text("spare.key")), "wrong-kind"),
        ("to follow".into(), "malformed"),
    ] {
        dir.write("list.csv", format!("{sheet}Di,{text}\n"));
        stops(&dir, BUILD, &[error]).says("list.csv: row 6");
    }
}

#[test]
fn other_tools_keys_make_no_classical_ring_unasked() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    dir.write(
        "list.csv",
        format!("name,key\nAnn,{}bob,\n", dir.text("alice.pub")),
    );
    stops(&dir, &format!("{BUILD} bob.pub"), &["mixed-keys"]).says("--scheme");
    dir.ok(&format!("{BUILD} bob.pub --scheme lsag -o r.ring"));
    dir.ok("ringseal ring check r.ring --people list.csv bob.pub");
}

#[test]
fn a_ring_is_of_one_weight_that_several_people_have() {
    let dir = club();
    dir.write(
        "list.csv",
        "name,weight\nAnn,1\nBen,1.0\nDi,1\nCy,5\nEd,5\nSpare,9\n",
    );
    let build = format!("{BUILD} ann.pub ben.pub cy.pub spare.pub");
    stops(&dir, &build, &["weight"])
        .says("1 (3 people), 5 (2 people), 9 (one person")
        .says("--weight");
    let built = dir
        .ok(&format!("{build} --weight 1 -o r.ring --json"))
        .json();
    assert_eq!(column(&built["missing"], "name"), json!(["Di"]));
    assert_eq!(names(&dir, "r.ring"), ["Ann", "Ben"]);
    dir.ok("ringseal ring check r.ring --people list.csv --weight 1 ann.pub ben.pub");

    stops(&dir, &format!("{build} --weight 9"), &["weight"])
        .says("only one person has the weight 9");
    stops(&dir, &format!("{build} --weight 5"), &["too-few-keys"])
        .says("only one of the 2 members of weight 5");
    stops(&dir, &format!("{build} --weight 2"), &["weight"]).says("nobody has");
    stops(
        &dir,
        "ringseal ring add r.ring --people list.csv --weight 5 cy.pub",
        &["weight"; 2],
    );
    // Otherwise one key would vote in two rings.
    dir.ok("cp ann.pub ed.pub");
    stops(&dir, &format!("{build} ed.pub --weight 1"), &["shared-key"]);
    stops(
        &dir,
        "ringseal ring build ann.pub ben.pub --weight 1",
        &["usage"],
    );
    stops(&dir, &format!("{build} --dedupe"), &["usage"]);
}

#[test]
fn a_link_to_anothers_key_does_not_take_it_from_her() {
    let dir = club();
    dir.write("list.csv", "name\nAnn\nBen\nCy\n");
    dir.ok("mkdir keys; cp ben.pub cy.pub keys; ln -s ben.pub keys/ann.pub");
    stops(&dir, &format!("{BUILD} keys"), &["shared-key"]);
}

#[test]
fn a_key_that_her_saved_reply_only_quotes_is_not_hers() {
    let dir = club();
    dir.write("list.csv", "name\nAnn\nBen\nCy\n");
    dir.ok("mkdir keys; cp ann.pub ben.pub keys; echo 'Like this?' > keys/cy.txt");
    dir.ok("sed 's/^/> /' spare.pub >> keys/cy.txt");
    dir.ok(&format!("{BUILD} keys -o r.ring"))
        .prints("missing  Cy")
        .says("a key that is only quoted");
    dir.ok(&format!(
        "cat cy.pub >> keys/cy.txt; {BUILD} keys -o 3.ring"
    ));
    dir.ok("ringseal ring contains 3.ring cy.pub");
}
