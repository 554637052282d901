//! The guides and the example scripts, run as they stand.

use std::fs;

use crate::harness::*;

const WAITING: &str = "Waiting for the close";

/// The contents of a page's code blocks in one language, joined.
fn blocks(page: &str, language: &str) -> String {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// Whether `line` is `pattern`, in which `…` stands for anything.
fn matches(pattern: &str, line: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('…') else {
        return pattern == line;
    };
    let rest = line.strip_prefix(start);
    rest.is_some_and(|rest| {
        (0..=rest.len())
            .filter_map(|at| rest.get(at..))
            .any(|end| matches(pattern, end))
    })
}

/// Runs a guide's commands, and finds its sample output among theirs.
fn follow(page: &str) -> Dir {
    let dir = Dir::empty();
    assert_shows(page, &dir.ok(&blocks(page, "sh")));
    dir
}

fn assert_shows(page: &str, run: &Run) {
    let mut lines = run.out.lines();
    for pattern in blocks(page, "text").lines() {
        assert!(
            lines.any(|line| matches(pattern, line)),
            "no {pattern:?} in {run:#?}"
        );
    }
}

/// Runs a script whose election closes after `VOTING_SECONDS`. A busy machine may not get its
/// ballots in by then, so a script that fails before it waits for the close is given longer.
fn hold_election(script: &str) -> Run {
    let within = |seconds| format!("export VOTING_SECONDS={seconds}\n{script}");
    let run = Dir::empty().run(&within(8));
    if run.code != Some(0) && !format!("{}{}", run.out, run.err).contains(WAITING) {
        return Dir::empty().ok(&within(90));
    }
    assert_eq!(run.code, Some(0), "{run:#?}");
    run
}

/// Follows an election's guide on the real clock: `date` gives a close that is near, and `faketime` waits for it.
fn follow_without_faketime(name: &str) {
    let page = fs::read_to_string(in_repository("docs/guides").join(name)).unwrap();
    let stand_ins = format!(
        r#"end=$(($(date +%s) + VOTING_SECONDS))
        date() {{ env date -u -d "@$end" +%FT%TZ 2> /dev/null || env date -u -r "$end" +%FT%TZ; }}
        faketime() {{
            echo {WAITING} >&2
            while [ "$(command date +%s)" -lt "$end" ]; do sleep 1; done
            shift 2
            command "$@"
        }}
        "#
    );
    assert_shows(&page, &hold_election(&(stand_ins + &blocks(&page, "sh"))));
}

/// The guides that run other programs than ringseal and the shell's, or else the rest.
fn guides(with_other_tools: bool) -> Vec<String> {
    let index = fs::read_to_string(in_repository("docs/guides/README.md")).unwrap();
    let mut pages = Vec::new();
    for entry in fs::read_dir(in_repository("docs/guides"))
        .unwrap()
        .map(Result::unwrap)
    {
        let (name, page) = (
            entry.file_name().into_string().unwrap(),
            fs::read_to_string(entry.path()).unwrap(),
        );
        let script = blocks(&page, "sh");
        let has_other_tools = ["ssh-keygen ", "openssl ", "git ", "faketime "]
            .iter()
            .any(|tool| script.contains(tool));
        if name != "README.md" && has_other_tools == with_other_tools {
            assert!(
                index.contains(&format!("({name})")) && !blocks(&page, "text").is_empty(),
                "{name}"
            );
            pages.push(page);
        }
    }
    assert!(!pages.is_empty());
    pages
}

#[test]
fn every_guide_runs_and_prints_what_it_shows() {
    guides(false).iter().for_each(|page| drop(follow(page)));
}

#[test]
fn the_auditors_guide_prints_what_it_shows() {
    follow_without_faketime("auditor.md");
}

#[test]
fn the_organisers_guide_prints_what_it_shows() {
    follow_without_faketime("organiser.md");
}

#[test]
fn the_trustees_guide_prints_what_it_shows() {
    follow_without_faketime("trustee.md");
}

#[test]
fn the_voters_guide_prints_what_it_shows() {
    follow_without_faketime("voter.md");
}

#[test]
fn the_readmes_usage_works_as_it_is_pasted() {
    let page = fs::read_to_string(in_repository("README.md")).unwrap();
    follow(page.split_once("paste this").unwrap().1);
}

mod with_other_tools {
    use super::*;

    #[test]
    #[ignore = "needs Git, OpenSSH 10.5, OpenSSL 3.5 and faketime, which .ci/run installs"]
    fn every_guide_runs_and_prints_what_it_shows() {
        guides(true).iter().for_each(|page| drop(follow(page)));
    }

    #[test]
    #[ignore = "needs Git, which .ci/run installs"]
    fn the_workflow_passes_only_the_change_that_two_members_of_the_main_ring_signed() {
        let page = fs::read_to_string(in_repository("docs/guides/link-in-ci.md")).unwrap();
        let (dir, workflow) = (follow(&page), blocks(&page, "yaml"));
        assert!(
            workflow.find("cargo install").unwrap() < workflow.find("actions/checkout").unwrap()
        );
        assert!(workflow.contains("on: pull_request\n") && workflow.contains("ref: main\n"));
        assert!(!workflow.contains("vars.") && page.contains("Require review from Code Owners"));
        let (_, step) = workflow.split_once("run: |\n").unwrap();
        let job = |code, amendment: &str| {
            let script = format!(
                "cd project; git checkout -q --detach change; {amendment}; git add -A; git commit -q --allow-empty -m more
                CHANGE=$(git rev-parse HEAD) SCOPE=change-42; git checkout -q main\n{step}"
            );
            dir.exits(code, &script)
        };
        job(0, "true");
        job(1, "cp ../herself.sig reviewer.sig").prints("linked: one key");
        job(1, "echo more >> code").prints("other-message");
        let own_ring = "ringseal keygen -q ../own --count 2; ringseal ring build ../own-*.pub -o team.ring --force
            ringseal sign -k ../own-0001.key -r team.ring --scope change-42 ../change.txt -o author.sig --force";
        job(1, own_ring).prints("other-ring");
    }

    #[test]
    #[ignore = "needs Git and OpenSSH, which .ci/run installs"]
    fn the_workflow_passes_only_the_ring_that_the_list_gives() {
        let page = fs::read_to_string(in_repository("docs/guides/ring.md")).unwrap();
        let (dir, workflow) = (follow(&page), blocks(&page, "yaml"));
        assert!(workflow.contains("on: pull_request\n"));
        let (_, step) = workflow.split_once("run: |\n").unwrap();
        dir.ok("git clone -q team job; ringseal keygen -q own");
        let job = |code, amendment: &str| {
            let script = format!("cd job; git reset -q --hard; {amendment}\n{step}");
            dir.exits(code, &script)
        };
        job(0, "true").prints("rekeyed  bob@example.org");
        job(
            1,
            "ringseal ring add team.ring ../own.pub -o team.ring --force",
        )
        .prints("left     own");
        job(2, "cp ../own.pub keys/carol.pub").says("its voucher is invalid");
    }
}

#[test]
fn the_readmes_first_command_comes_out_as_planted() {
    let script = in_repository("examples/vote.sh");
    hold_election(&format!("sh '{}'", script.display())).prints("Nobody voted twice");
}

#[test]
fn the_large_example_comes_out_as_planted() {
    let (dir, examples) = (Dir::empty(), in_repository("examples"));
    std::os::unix::fs::symlink(examples, dir.path("examples")).unwrap();
    dir.ok("sh examples/large-vote.sh 16")
        .prints("7 yes, 4 no, 1 in conflict");
}
