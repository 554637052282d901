//! ringseal and its peers, side by side. `benches/run` starts this.

mod files;
mod fixture;
mod marginal;
mod monero;
mod peers;
mod plot;
mod position;
mod schemes;
mod timing;
mod vole;

use std::{env, fs};

const SECTIONS: [(&str, fn()); 9] = [
    ("headline", peers::headline),
    ("marginal", marginal::report),
    ("peers", peers::report),
    ("files", files::report),
    ("schemes", schemes::report),
    ("faest", vole::against_faest),
    ("members", vole::each_member),
    ("largest", vole::largest_ring),
    ("position", position::report),
];

fn main() {
    let wanted: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    for name in &wanted {
        assert!(
            SECTIONS.iter().any(|(known, _)| known == name),
            "no section {name}"
        );
    }
    let processor = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let is_shown = |line: &&str| {
        ["cpu family", "model"]
            .iter()
            .any(|key| line.starts_with(key))
    };
    processor
        .lines()
        .filter(is_shown)
        .take(3)
        .for_each(|line| println!("{line}"));
    for (name, report) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            report();
        }
    }
}
