//! Whole processes on large inputs, each beside the least that its input could cost.

use std::{
    fs::{self, File},
    io::Write,
};

use crate::{
    fixture::{Folder, MESSAGE, SIGN, VERIFY},
    row,
    timing::{Times, heading, in_turn, shown},
};

const BALLOTS: usize = 512;

pub fn report() {
    heading(&["Job", "Time", "Against", "Its time", "Ratio", "Peak memory"]);
    tally(&large_ring(18));
    large_ring(20);
    let folder = Folder::new(2);
    large_message(&folder);
    ring_build(&folder);
}

fn compare(job: &str, time: f64, against: &str, base: &Times, memory: &str) {
    let ratio = format!("{:.2}", time / base.median());
    row!(
        job,
        shown(time),
        against,
        shown(base.median()),
        ratio,
        memory
    );
}

fn large_ring(bits: u32) -> Folder {
    let folder = Folder::new(1 << bits);
    let hash = || {
        let file = File::open(folder.path("ring")).unwrap();
        blake3::Hasher::new()
            .update_reader(file)
            .unwrap()
            .finalize();
    };
    let [hash, verify, sign] = in_turn(
        11,
        [&hash, &|| folder.run_on(1, VERIFY), &|| {
            folder.run_on(1, SIGN)
        }],
    );
    let job = |name| format!("`{name}`, 2^{bits} members");
    let against = "reading and hashing the ring";
    compare(
        &job("verify"),
        verify.median(),
        against,
        &hash,
        &folder.peak_memory(VERIFY),
    );
    compare(
        &job("sign"),
        sign.mean(),
        "that `verify`",
        &verify,
        &folder.peak_memory(SIGN),
    );
    folder
}

/// The ballots are distinct proofs of one vote by one key, each of which costs a whole check.
fn tally(folder: &Folder) {
    const TALLY: &str = "ringseal tally -q -r ring --link-by ring ballots";
    fs::create_dir(folder.path("ballots")).unwrap();
    let ballots: Vec<_> = (0..BALLOTS).map(|n| format!("ballots/{n}")).collect();
    for ballot in &ballots {
        fs::write(folder.path(ballot), MESSAGE).unwrap();
    }
    folder.run(&SIGN.replace("message", &ballots.join(" ")));
    let [verify, one, two] = in_turn(
        5,
        [
            &|| folder.run_on(1, VERIFY),
            &|| folder.run_on(1, TALLY),
            &|| folder.run_on(2, TALLY),
        ],
    );
    let each = one.median() / BALLOTS as f64;
    compare(
        "`tally`, 2^18 members, for each ballot",
        each,
        "one `verify`",
        &verify,
        "",
    );
    let job = format!("`tally` of {BALLOTS} ballots on one thread");
    compare(
        &job,
        one.median(),
        "two threads",
        &two,
        &folder.peak_memory(TALLY),
    );
}

fn large_message(folder: &Folder) {
    let mut file = File::create(folder.path("message")).unwrap();
    let block: Vec<_> = (0..1 << 20).map(|i| (i % 251) as u8).collect();
    (0..4096).for_each(|_| file.write_all(&block).unwrap());
    file.sync_all().unwrap();
    for threads in [1, 2] {
        let b3sum = format!("b3sum --num-threads {threads} message");
        let [sign, b3sum] = in_turn(
            5,
            [&|| folder.run_on(threads, SIGN), &|| folder.run(&b3sum)],
        );
        let job = format!("`sign` of 4 GiB, threads: {threads}");
        compare(
            &job,
            sign.median(),
            "`b3sum`",
            &b3sum,
            &folder.peak_memory(SIGN),
        );
    }
    fs::remove_file(folder.path("message")).unwrap();
}

fn ring_build(folder: &Folder) {
    const BUILD: &str = "ringseal ring build -q --force keys -o built";
    fs::create_dir(folder.path("keys")).unwrap();
    folder.run("ringseal keygen -q --count 100000 keys/member");
    folder.run("find keys -name *.key -delete");
    folder.run("sync");
    let cat = "find keys -name *.pub -exec cat {} +";
    let [build, cat] = in_turn(5, [&|| folder.run_on(1, BUILD), &|| folder.run(cat)]);
    let job = "`ring build` from 100,000 files";
    compare(
        job,
        build.median(),
        "`cat` of them",
        &cat,
        &folder.peak_memory(BUILD),
    );
}
