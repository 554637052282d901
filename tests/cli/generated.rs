//! Help, man pages and completions. `RINGSEAL_REGENERATE=1 cargo test generated` rewrites the files.

use std::{collections::BTreeMap, env, ffi::OsString, fs, path::Path};

use ringseal_core::WarningCode;
use serde_json::json;
use strum::VariantArray;

use crate::harness::*;

fn files_in(directory: &Path) -> BTreeMap<OsString, String> {
    let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name(), fs::read_to_string(entry.path()).unwrap()))
        .collect()
}

fn assert_current(name: &str, fresh: &Dir) {
    let (kept, fresh) = (in_repository(name), files_in(&fresh.path("")));
    if env::var_os("RINGSEAL_REGENERATE").is_some() {
        fs::remove_dir_all(&kept).unwrap();
        fs::create_dir(&kept).unwrap();
        fresh
            .iter()
            .for_each(|(file, text)| fs::write(kept.join(file), text).unwrap());
    }
    assert!(
        files_in(&kept) == fresh,
        "{name}/ is stale: run `RINGSEAL_REGENERATE=1 cargo test generated`"
    );
}

#[test]
fn the_man_pages_are_current() {
    let dir = Dir::empty();
    clap_mangen::generate_to(ringseal::command(), dir.path("")).unwrap();
    // The generator would fill the examples into a paragraph.
    for (file, page) in files_in(&dir.path("")) {
        let (start, rest) = page.split_once(".SH EXTRA\nExample:\n").unwrap();
        let end = rest.find("\n.SH ").unwrap_or(rest.trim_end().len());
        let page = format!(
            "{start}.SH EXAMPLES\n.nf\n{}\n.fi{}",
            &rest[..end],
            &rest[end..]
        );
        dir.write(file.to_str().unwrap(), page);
    }
    assert_current("man", &dir);
}

#[test]
fn the_completions_are_current() {
    let dir = Dir::empty();
    for (shell, file) in [
        ("bash", "ringseal.bash"),
        ("zsh", "_ringseal"),
        ("fish", "ringseal.fish"),
        ("PowerShell", "_ringseal.ps1"),
    ] {
        dir.ok(&format!("ringseal completions {shell} > {file}"));
    }
    assert_current("completions", &dir);
}

#[test]
fn every_command_has_an_example_and_every_flag_is_in_the_docs() {
    let pages = [
        "docs/commands.md",
        "docs/elections.md",
        "docs/falcon.md",
        "docs/people.md",
    ];
    let docs = pages.map(|page| fs::read_to_string(in_repository(page)).unwrap());
    let (dir, docs) = (Dir::empty(), docs.concat());
    ringseal::command().debug_assert();
    let mut tree = ringseal::command().disable_help_subcommand(true);
    tree.build();
    let mut pending = vec![("ringseal".to_owned(), tree)];
    while let Some((name, command)) = pending.pop() {
        dir.ok(&format!("{name} --help"))
            .prints(&format!("Example:\n  {name} "));
        for flag in command
            .get_arguments()
            .filter_map(|argument| argument.get_long())
            .filter(|flag| !["help", "version"].contains(flag))
        {
            assert!(
                docs.contains(&format!("--{flag}")),
                "the docs lack {name} --{flag}"
            );
        }
        pending.extend(
            command
                .get_subcommands()
                .map(|sub| (format!("{name} {}", sub.get_name()), sub.clone())),
        );
    }
}

#[test]
fn the_help_starts_with_the_first_five_commands_and_lists_all_but_no_broken_scheme() {
    let dir = Dir::empty();
    let help = dir.ok("ringseal --help").never_shows("--allow-broken").out;
    let (groups, _) = help.split_once("Options:").unwrap();
    let rows = groups.lines().filter_map(|line| line.strip_prefix("  "));
    let mut listed: Vec<_> = rows.map(|row| row.split(' ').next().unwrap()).collect();
    assert_eq!(listed[..5], ["keygen", "ring", "sign", "verify", "link"]);
    let tree = ringseal::command();
    let mut all: Vec<_> = tree.get_subcommands().map(|sub| sub.get_name()).collect();
    listed.sort_unstable();
    all.sort_unstable();
    assert_eq!(listed, all);
    dir.ok("ringseal keygen --help")
        .prints("compact")
        .never_shows("lapq")
        .never_shows("dualdory");
}

#[test]
fn the_table_of_warnings_lists_every_code_and_no_other() {
    let page = fs::read_to_string(in_repository("docs/commands.md")).unwrap();
    let (_, table) = page.split_once("| `warning` | Meaning |\n").unwrap();
    let rows = table.lines().skip(1).take_while(|row| !row.is_empty());
    let listed: Vec<_> = rows.map(|row| row.split('`').nth(1).unwrap()).collect();
    let codes: Vec<_> = WarningCode::VARIANTS
        .iter()
        .map(|code| json!(code))
        .collect();
    assert_eq!(json!(listed), json!(codes));
}
