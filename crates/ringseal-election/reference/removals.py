"""Removes one check of an election at a time, and sees that the test meant for it fails.

Usage: `python removals.py [NAME...]`, with all removals by default.

It builds a copy of the crate once, in which the variable REMOVED turns off the check that it names.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
WORK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "election-removals"

# A condition that must hold, one that refuses, and a statement that can fail.
HOLDS, REFUSES, STEP = "({off} || ({code}))", "(!{off} && ({code}))", "if !{off} {{ {code} }}"

LIST = "a_list_that_breaks_a_rule"
SIGNED = "a_step_is_signed_by"
DAMAGED = "a_damaged_box_is_an_error"
SKIP = "no_cheater_gets_a_key"
ENOUGH = "a_threshold_must_shuffle"
LAST = "the_last_trustee_can_make_up_no_paper"
MISSING = "a_release_needs_the_exact_number"
DROPPED = "a_paper_that_is_dropped"
FALSE = "a_complaint_against_an_honest_trustee"
HISTORY = "a_key_acts_only_after_the_close"
FORGED = "no_trustee_shuffles_a_box_with_a_forged_ballot"
OPENS = "a_packet_opens_for_its_trustee"
PADDED = "a_padded_empty_or_unannounced_box"
RELEASE = "a_release_that_does_not_hold"
WHOLE = "a_trustee_releases_only_a_whole_box"

# For each file: a check's name, the test that must fail without it, its form, and its code.
CHECKS = {
    "ballot_box/mod.rs": [
        ("index-order", "keeper::", REFUSES, "index.last().is_some_and(|last| *last >= entry)"),
        ("index-digest", "keeper::", REFUSES, "digest != start_with(election, board.as_ref(), &index).1"),
        ("latest-digest", SIGNED, HOLDS, "announced.contains(&last)"),
        ("earlier-digests", SIGNED, HOLDS, "announced.iter().all(is_known)"),
        ("box-of-election", WHOLE, STEP, "self.pin_election(election.digest())?;"),
        ("board", "a_box_cannot_lower", HOLDS, "self.closed.board == board_of(election, &self.closed.index)"),
        ("ballot-digest", DAMAGED, HOLDS, "digest_of(&bytes) == slot.entry.digest"),
        ("packet-digest", DAMAGED, HOLDS, "List::digest_of(&bytes) == list.digests[at]"),
        ("finished", "an_honest_run", REFUSES, "!steps.is_finished()"),
    ],
    "ballot_box/steps.rs": [
        ("round-complete", SKIP, REFUSES, "self.begun.is_some()"),
        ("no-parts", SIGNED, REFUSES, "parts == 0"),
        ("signers-sorted", SKIP, REFUSES, "last.signer > part.signer"),
        ("keys-follow-skip", "the_parts_join", HOLDS, "kind == StepKind::Keys"),
        ("keys-need-skip", SKIP, HOLDS, "kind != StepKind::Keys"),
        ("enough-shuffle", ENOUGH, REFUSES, "all - self.skipped().count() <= threshold"),
        ("skipped-signer", ENOUGH, REFUSES, "self.is_skipped(signer)"),
        ("signer-twice", SKIP, REFUSES, "step.parts.iter().any(|part| part.signer == signer)"),
        ("her-turn", SIGNED, REFUSES, "!is_her_turn"),
        ("signer-checked", SIGNED, STEP, "self.check_signer(&step, part.signer).map_err(out_of_turn)?;"),
    ],
    "shuffle/lists.rs": [
        ("step-signature", SIGNED, REFUSES, "!trustee.signed(Purpose::Step, &step.message(part.key.as_ref()), &part.signature,)"),
        ("given-key", SKIP, STEP, "given.map_err(Error::BadStep)?;"),
        ("shape", LIST, STEP, "lists.check_shape(step)?;"),
        ("no-longer", LIST, REFUSES, "self.len(number, ring) > self.len(number - 1, ring)"),
        ("sorted", LIST, REFUSES, "packet.bytes <= last"),
        ("only-standing", "the_first_trustee_can_neither", HOLDS, "*standing == Standing::Stands"),
    ],
    "shuffle/peel.rs": [
        ("one-header", "the_first_trustee_can_neither", STEP, "all.dedup_by_key(|it| it.header);"),
        ("one-content", "junk_and_a_copied_header", STEP, "all.dedup_by_key(|it| it.digest);"),
        ("skip-follows", SKIP, REFUSES, "!peeled.iter().map(|it| Hash(it.digest)).eq(listed)"),
    ],
    "shuffle/checked.rs": [
        ("box-pinned", PADDED, STEP, "ballot_box.pin_all(announced)?;"),
        ("empty", PADDED, REFUSES, "ballot_box.ballots() == 0"),
        ("padded", FORGED, STEP, "found.check_unpadded()?;"),
        ("lists-walked", LIST, STEP, "lists.walk(|_, _, _| Ok(()))?;"),
        ("skips-checked", SKIP, STEP, "lists.check_skips()?;"),
        ("no-blame-for-ballots", FORGED, HOLDS, "found.left_out.is_empty()"),
        ("thinned", MISSING, REFUSES, "2 * ring.left < ring.ballots"),
        ("exact-missing", MISSING, HOLDS, "found == missing"),
    ],
    "shuffle/turn.rs": [
        ("after-the-close", HISTORY, STEP, "election.check_closed(now)?;"),
        ("may-sign", SIGNED, STEP, "steps.check_signer(&step, place).map_err(Error::NotDue)?;"),
        ("release-finished", "an_honest_run", STEP, "ballot_box.check_finished()?;"),
        ("skipped-releases", "any_two_of_three", REFUSES, "steps.is_skipped(place)"),
        ("named-is-due", "the_parts_join", REFUSES, "at != steps.layers_off()"),
    ],
    "shuffle/next_box.rs": [
        ("shuffle-recorded", HISTORY, STEP, "record = record.with_step(ballot_box.history(), step.digest())?;"),
    ],
    "shuffle/complaint.rs": [
        ("complaint-heard", DROPPED, STEP, "blamed.insert(self.layer);"),
        ("complaint-header", FALSE, HOLDS, "self.wants(packet)"),
        ("complaint-best", "the_first_trustee_can_neither", HOLDS, "precedence(opened.order, at) < precedence(best.order, *other)"),
        ("complaint-loss", FALSE, HOLDS, "!list.digests.contains(&List::digest_of(&opened.content))"),
        ("complaint-election", FALSE, REFUSES, "self.election != election.digest()"),
        ("complaint-ring", FALSE, HOLDS, "self.ring < election.rings().len()"),
        ("complaint-layer", FALSE, HOLDS, "(1..=lists.steps.layers_off()).contains(&self.layer)"),
    ],
    "shuffle/follow.rs": [
        ("follow-pinned", SIGNED, STEP, "ballot_box.pin_all(announced)?;"),
        ("in-last-list", DROPPED, HOLDS, "packet.bytes == *packets[number]"),
        ("last-list-only", DROPPED, HOLDS, "number == last"),
        ("own-paper-valid", "junk_and_a_copied_header", HOLDS, "valid.iter().any(|paper| paper.content == own)"),
        ("own-paper-alone", LAST, REFUSES, "one_paper_each(&mut valid).count() == 0"),
        ("no-blame-for-skip", SKIP, REFUSES, "step.kind != StepKind::Shuffle"),
    ],
    "sealing/layer.rs": [
        ("honest-header", OPENS, REFUSES, "!are_same(&honest, header)"),
        ("body-signature", "two_neighbours", STEP, "signer.verify_strict(&signed.0, &signature.into()).ok()?;"),
    ],
    "sealing/answers.rs": [
        ("honest-sealing", "voter::", HOLDS, "are_same(&self.envelopes().make(&sigma, &mut coins), envelopes)"),
    ],
    "vote/ballot.rs": [
        ("before-the-close", "the_clock_is_the_revision", REFUSES, "self.closes().is_some_and(is_late)"),
    ],
    "examine/examiner.rs": [
        ("paper-proof", LAST, HOLDS, "*holds"),
        ("ballot-proof", FORGED, HOLDS, 'verdicts.next().expect("one verdict for each proof")'),
        ("stated-tag", LAST, "({off} && found.is_some() || {code})", "found == Some(stated)"),
    ],
    "examine/finding.rs": [("one-paper", LAST, HOLDS, "paper.content == own[0].content")],
    "trustee/record.rs": [
        ("one-election", HISTORY, REFUSES, "earlier.election != act.election"),
        ("one-history", HISTORY, REFUSES, "recorded != given"),
    ],
    "release/give.rs": [("release-checked", MISSING, STEP, "checked.check_release(missing)?;")],
    "release/file.rs": [
        ("release-election", RELEASE, REFUSES, "self.election != election.digest()"),
        ("release-signature", RELEASE, REFUSES, "!trustee.signed(Purpose::Release, &self.signed(), &self.signature)"),
        ("release-key", RELEASE, STEP, "given.map_err(Error::BadRelease)?;"),
    ],
    "release/enough.rs": [
        ("release-box", RELEASE, REFUSES, "other != ballot_box"),
        ("threshold", RELEASE, REFUSES, "valid < needed"),
        ("two-boxes", "a_count_is_refused_only", REFUSES, "by.len() >= needed"),
    ],
    "count/opening.rs": [
        ("count-finished", "an_honest_run", STEP, "ballot_box.check_finished()?;"),
        ("releases-box", "an_honest_run", REFUSES, "given.ballot_box != ballot_box.digest()"),
    ],
    "count/results.rs": [
        ("count-padded", FORGED, STEP, "part.check_unpadded()?;"),
        ("marks-allowed", "junk_and_a_copied_header", HOLDS, "election.allows(&paper.marks)"),
        ("complaint-of-box", FALSE, STEP, "ballot_box.pin(self.ballot_box)?;"),
    ],
}


def with_switch(source: str, name: str, form: str, code: str) -> str:
    """White space is ignored, so that formatting cannot hide a check."""
    pattern = r"(?<![\w.])" + r"\s*".join(map(re.escape, code.replace(" ", "")))
    switched = form.format(off=f'crate::is_removed("{name}")', code=code)
    source, found = re.subn(pattern, lambda _: switched, source, count=1)
    return source if found else sys.exit(f"{name}: the source lacks `{code}`")


def build() -> str:
    """The path of the copy's tests."""
    copy = WORK / "source"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("target", ".*", "node_modules"), dirs_exist_ok=True)
    crate = copy / "crates/ringseal-election/src"
    for file, checks in CHECKS.items():
        source = (crate / file).read_text()
        for name, _, form, code in checks:
            source = with_switch(source, name, form, code)
        (crate / file).write_text(source)
    switch = 'fn is_removed(name: &str) -> bool { std::env::var("REMOVED").is_ok_and(|it| it == name) }'
    (crate / "lib.rs").write_text(f"#![allow(unused_parens)]\n{(crate / 'lib.rs').read_text()}{switch}")
    command = ["cargo", "test", "--workspace", "--lib", "--no-run", "--message-format=json-render-diagnostics"]
    built = subprocess.run([*command, f"--target-dir={WORK}/target"], cwd=copy, stdout=subprocess.PIPE, check=True)
    messages = map(json.loads, built.stdout.splitlines())
    return next(it["executable"] for it in messages if it.get("executable") and it["target"]["name"] == "ringseal_election")


def passes(tests: str, test: str, removed: str) -> bool:
    done = subprocess.run([tests, test], env={**os.environ, "REMOVED": removed}, capture_output=True, check=False)
    return done.returncode == 0


def main() -> bool:
    tests, missed = build(), 0
    wanted = [check[:2] for checks in CHECKS.values() for check in checks if check[0] in sys.argv[1:] or not sys.argv[1:]]
    for test in {test for _, test in wanted}:
        if not passes(tests, test, ""):
            sys.exit(f"{test} fails with every check in place")
    for name, test in wanted:
        is_missed = passes(tests, test, name)
        print(f"{name}: {'NOT CAUGHT' if is_missed else 'caught'} by {test}", flush=True)
        missed += is_missed
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
