//! Counts that can be checked by hand. `reference/compare.py` checks thousands more.

use ringseal_election::{Error, Outcome};
use serde_json::{Value, json};

use crate::question;

const NAMES: [&str; 5] = ["A", "B", "C", "D", "E"];

fn count(method: &str, options: &[&str], seats: usize, answers: &[(&str, u64)]) -> Outcome {
    question(method, options, &format!("seats = {seats}"))
        .count(answers.iter().copied())
        .unwrap()
}

/// The winners and the tied, each sorted, such as `AB|CD`.
fn result(outcome: &Outcome) -> String {
    let sorted = |mut names: Vec<&str>| {
        names.sort();
        names.concat()
    };
    format!("{}|{}", sorted(outcome.winners()), sorted(outcome.tied()))
}

fn stages(outcome: &Outcome, pointer: &str) -> Value {
    let stages = json!(outcome)["stages"].take();
    stages
        .as_array()
        .unwrap()
        .iter()
        .map(|stage| json!(stage.pointer(pointer)))
        .collect()
}

#[test]
fn no_tie_is_settled_by_the_order_of_the_options() {
    let reversed = ["E", "D", "C", "B", "A"];
    for (method, seats, answers, expected) in [
        ("choice", 2, &[("A", 3), ("B", 2), ("C", 2)][..], "A|BC"),
        ("choice", 2, &[("A", 2), ("B", 2), ("C", 1)], "AB|"),
        ("choice", 1, &[], "|ABCDE"),
        ("approval", 1, &[("A,B", 2), ("B,C", 1), ("A", 1)], "|AB"),
        (
            "schulze",
            1,
            &[("A>B>C", 1), ("B>C>A", 1), ("C>A>B", 1)],
            "|ABC",
        ),
        // A is above B, and C is level with both.
        ("schulze", 2, &[("A>B>C", 1), ("C>A>B", 1)], "A|BC"),
        ("stv", 1, &[("A", 2), ("B", 2)], "|AB"),
        // The one of C and D that stays gets the other's papers and B's, and wins.
        (
            "stv",
            1,
            &[("A", 4), ("B>C>D", 3), ("C>D>B", 2), ("D>C>A", 2)],
            "|CD",
        ),
        (
            "stv",
            1,
            &[("A", 5), ("B", 5), ("C>D>B", 1), ("D>C>A", 1)],
            "|AB",
        ),
        (
            "stv",
            1,
            &[("A", 9), ("B", 7), ("C>D>B", 1), ("D>C>A", 1), ("E", 1)],
            "A|",
        ),
        // D wins after any one lot but for a second, which can elect B.
        (
            "stv",
            1,
            &[("A", 2), ("B>D", 2), ("C>A>B", 2), ("D", 3)],
            "|ABC",
        ),
        // A's papers reach B at a value of nothing, and B has no other.
        (
            "stv",
            2,
            &[("A>B", 400_000), ("C", 399_997), ("D", 399_997)],
            "A|CD",
        ),
        ("stv", 3, &[("A", 5), ("B", 5)], "AB|CDE"),
        ("stv", 5, &[], "ABCDE|"),
    ] {
        for options in [NAMES, reversed] {
            assert_eq!(
                result(&count(method, &options, seats, answers)),
                expected,
                "{method} {answers:?}"
            );
        }
    }
}

#[test]
fn schulze_measures_a_defeat_by_its_winning_votes() {
    // B beats C by 10 to 6, C beats A by 9 to 7, and A beats B by 7 to 3. By margins, A would win.
    let outcome = count(
        "schulze",
        &NAMES[..3],
        1,
        &[("A>B>C", 7), ("B>C", 3), ("C", 6)],
    );
    let json = json!(outcome);
    assert_eq!(
        json["pairs"],
        json!({"A": {"B": 7, "C": 7}, "B": {"A": 3, "C": 10}, "C": {"A": 9, "B": 6}})
    );
    assert_eq!(
        (&json["paths"]["B"]["A"], &*result(&outcome)),
        (&json!(9), "B|")
    );
}

#[test]
fn only_a_defeat_makes_a_path() {
    for (for_a, expected) in [(1, 0), (2, 2)] {
        let outcome = count("schulze", &NAMES[..2], 1, &[("A", for_a), ("B", 1)]);
        assert_eq!(
            json!(outcome)["paths"],
            json!({"A": {"B": expected}, "B": {"A": 0}})
        );
    }
}

#[test]
fn the_strongest_winner_is_named_first() {
    for method in ["choice", "schulze", "stv"] {
        let outcome = count(method, &NAMES[..3], 2, &[("A", 4), ("B", 5), ("C", 1)]);
        assert_eq!(outcome.winners(), ["B", "A"], "{method}");
        assert_eq!(outcome.answers().count(), 0);
    }
}

#[test]
fn the_largest_surplus_moves_first_and_only_those_still_in_the_count_can_tie() {
    let outcome = count("stv", &NAMES, 3, &[("A", 8), ("B", 10), ("C", 1)]);
    assert_eq!(
        stages(&outcome, "/option"),
        json!([null, "B", "A", "D", "E"])
    );
    assert_eq!(
        stages(&outcome, "/tie/settled"),
        json!([null, null, null, "cannot-matter", null])
    );
}

#[test]
fn options_without_a_vote_need_no_lot_however_many_they_are() {
    let names: Vec<_> = (1..=40).map(|number| format!("n{number}")).collect();
    let names: Vec<_> = names.iter().map(|name| &**name).collect();
    let outcome = count("stv", &names, 3, &[("n1", 5), ("n2", 5), ("n3", 1)]);
    assert_eq!(outcome.winners(), ["n1", "n2", "n3"]);
}

#[test]
fn a_transfer_value_is_cut_before_the_weight_multiplies_it() {
    // The quota is 3,333,333,334, so each of A's papers passes on 0.44444 and not four ninths.
    let outcome = count(
        "stv",
        &NAMES[..3],
        2,
        &[
            ("A>B", 6_000_000_000),
            ("B", 666_680_001),
            ("C", 3_333_319_998),
        ],
    );
    assert_eq!(
        stages(&outcome, "/totals/B")[1],
        json!(666_680_001u64 + 2_666_640_000)
    );
    assert_eq!(result(&outcome), "AB|");
    let small = count("stv", &NAMES[..3], 2, &[("A>B", 7), ("C", 2)]);
    assert_eq!(stages(&small, "/totals/B")[1].to_string(), "2.99999");
    assert_eq!(stages(&small, "/non_transferable")[1], json!(0.00001));
    let too_heavy = question("stv", &NAMES, "").count([("A", 9_999_999_999), ("B", 1)]);
    assert_eq!(too_heavy.unwrap_err().code(), "limit");
}

#[test]
fn a_tie_goes_by_the_latest_stage_at_which_the_options_differed() {
    // B and C have 7 and 6, then 7 and 8, then 10 each.
    let outcome = count(
        "stv",
        &NAMES,
        1,
        &[
            ("A", 13),
            ("B", 7),
            ("C", 6),
            ("D>B", 3),
            ("D>C", 2),
            ("E>C", 2),
        ],
    );
    assert_eq!(
        stages(&outcome, "/option"),
        json!([null, "E", "D", "B", "C"])
    );
    assert_eq!(stages(&outcome, "/tie/settled")[3], "earlier-stage");
}

#[test]
fn a_lot_is_taken_only_for_the_tie_that_waits() {
    let mut outcome = count("stv", &NAMES[..4], 1, &[("A", 3), ("B>C", 2), ("C>A", 2)]);
    assert_eq!(
        (&*result(&outcome), &json!(outcome)["lot_needed"]),
        ("|BC", &json!("exclusion"))
    );
    assert!(matches!(outcome.draw("A"), Err(Error::BadLot(_))));
    let mut other = outcome.clone();
    outcome.draw("b").unwrap();
    other.draw("#3").unwrap();
    assert_eq!([result(&outcome), result(&other)], ["C|", "A|"]);
    assert!(json!(outcome)["lot_needed"].is_null());
    assert_eq!(stages(&outcome, "/tie/settled"), json!([null, null, "lot"]));
    assert!(
        outcome
            .to_string()
            .contains("B is excluded (tied: B, C; a lot decided)")
    );
    assert!(matches!(outcome.draw("C"), Err(Error::BadLot(_))));

    let mut outcome = count(
        "choice",
        &NAMES,
        3,
        &[("A", 2), ("B", 1), ("C", 1), ("D", 1)],
    );
    outcome.draw("D").unwrap();
    assert_eq!(result(&outcome), "AD|BC");
    outcome.draw("B").unwrap();
    assert!(
        result(&outcome) == "ABD|"
            && outcome
                .to_string()
                .ends_with("Decided by lot: D won a tie\nDecided by lot: B won a tie")
    );
}

#[test]
fn the_largest_question_is_counted_and_millions_of_orders_need_no_lot() {
    let names: Vec<_> = (1..=255).map(|number| format!("n{number}")).collect();
    let (names, all) = (
        names.iter().map(|name| &**name).collect::<Vec<_>>(),
        names.join(">"),
    );
    assert!(
        question("stv", &names, "")
            .read_back(&format!("{all}>n1"))
            .is_err()
    );
    assert_eq!(
        count("stv", &names, 1, &[("n1", 2), ("n255", 2), (&all, 1)]).winners(),
        ["n1"]
    );
    let outcome = count("stv", &names, 1, &[("n9", 3), ("n255", 2), (&all, 1)]);
    assert_eq!(
        (
            outcome.winners(),
            stages(&outcome, "/stage").as_array().unwrap().len()
        ),
        // 252 options have no vote, and then n1's paper elects n9.
        (vec!["n9"], 254)
    );

    let mut answers: Vec<_> = names.iter().map(|name| (*name, 1)).collect();
    answers[0].1 = 5;
    assert_eq!(
        count("stv", &names[..11], 1, &answers[..11]).winners(),
        ["n1"]
    );
}

#[test]
fn names_stay_text_in_a_blt_file() {
    let outcome = count(
        "schulze",
        &["A \"x\"\n0", "B\\", "C\u{1b}\u{202e}"],
        1,
        &[("#2", 1), ("#3>#1=#2", 4), ("#2", 2)],
    );
    assert_eq!(
        outcome.blt().unwrap(),
        "3 1\n3 2 0\n4 3 1=2 0\n0\n\"A 'x' 0\"\n\"B/\"\n\"C/u{1b}/u{202e}\"\n\"q\"\n"
    );
    assert!(!outcome.to_string().contains(['\u{1b}', '\u{202e}']));
    assert!(count("choice", &NAMES, 1, &[]).blt().is_none());
}

#[test]
fn names_stay_apart_in_a_blt_file() {
    let outcome = count("stv", &["A/B", "A\\B", "C"], 1, &[("#2", 1)]);
    assert_eq!(
        outcome.blt().unwrap(),
        "3 1\n1 2 0\n0\n\"#1 A/B\"\n\"#2 A/B\"\n\"#3 C\"\n\"q\"\n"
    );
}

#[test]
fn a_report_says_among_which_of_the_tied_the_lot_is_drawn() {
    let answers = [("A>B>C>D", 1), ("C>D>A>B", 1), ("D", 0)];
    let outcome = count("schulze", &NAMES[..4], 2, &answers);
    assert_eq!(
        (&*result(&outcome), json!(outcome)["drawable"].take()),
        ("|ABCD", json!(["A", "C"]))
    );
    assert!(outcome.to_string().ends_with("The next lot is among: A, C"));
    // A line of weight 0 would end the ballots for other readers.
    assert!(!outcome.blt().unwrap().contains("\n0 "));
}
