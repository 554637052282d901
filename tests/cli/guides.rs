//! The guides and the example scripts, run as they stand.

use std::fs;

use crate::harness::*;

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

/// Runs a guide's commands, and finds its sample output among theirs, in order.
fn follow(page: &str) -> Dir {
    let dir = Dir::empty();
    let run = dir.ok(&blocks(page, "sh"));
    let mut lines = run.out.lines();
    for pattern in blocks(page, "text").lines() {
        assert!(
            lines.any(|line| matches(pattern, line)),
            "no {pattern:?} in {run:#?}"
        );
    }
    dir
}

#[test]
fn every_guide_runs_and_prints_what_it_shows() {
    let index = fs::read_to_string(in_repository("docs/guides/README.md")).unwrap();
    for entry in fs::read_dir(in_repository("docs/guides"))
        .unwrap()
        .map(Result::unwrap)
    {
        let (name, page) = (
            entry.file_name().into_string().unwrap(),
            fs::read_to_string(entry.path()).unwrap(),
        );
        if name != "README.md" {
            assert!(
                index.contains(&format!("({name})")) && !blocks(&page, "text").is_empty(),
                "{name}"
            );
            if page.contains("ssh-keygen")
                && Dir::empty().run("command -v ssh-keygen").code != Some(0)
            {
                eprintln!("{name} was not run: it needs ssh-keygen");
                continue;
            }
            follow(&page);
        }
    }
}

#[test]
fn the_workflow_passes_two_members_and_fails_one() {
    let page = fs::read_to_string(in_repository("docs/guides/link-in-ci.md")).unwrap();
    let (dir, workflow) = (follow(&page), blocks(&page, "yaml"));
    let (_, step) = workflow.split_once("run: |\n").unwrap();
    let job = format!(
        "RING_DIGEST={} SCOPE=change-42\n{step}",
        dir.fact("team.ring", "digest")
    );
    dir.ok(&job);
    dir.exits(1, &format!("cp herself.sig reviewer.sig; {job}"));
}

#[test]
fn the_example_votes_come_out_as_planted() {
    let (dir, examples) = (Dir::empty(), in_repository("examples"));
    std::os::unix::fs::symlink(examples, dir.path("examples")).unwrap();
    dir.ok("sh examples/vote.sh")
        .prints("The double vote was caught");
    dir.ok("sh examples/large-vote.sh 16")
        .prints("7 yes, 4 no, 1 in conflict");
}
