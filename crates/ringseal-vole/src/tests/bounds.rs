//! Derives each number of `docs/spec/vole-security.md` from the parameters, and holds the page to it.

use crate::{
    engine::{INSTANCE_LEAVES, INSTANCES, VOLE_HASH_BYTES},
    keccak,
    params::{ARITY, K_IN_STATE, KEY_BYTES, Kind, LEVELS, MAX_MEMBERS},
    rijndael,
};

const KINDS: [Kind; 2] = [Kind::Compact, Kind::MlDsa];
const LEAVES: usize = INSTANCES * INSTANCE_LEAVES;
/// The bits of a seed, of a block of AES and of an element of the field.
const BLOCK: f64 = 128.0;
/// The bits of a digest, a key and a tag.
const WIDE: f64 = 8.0 * KEY_BYTES as f64;

// The proofs' own choices.
const QUERY_BITS: u32 = 120;
const SIGNATURE_BITS: f64 = 48.0;
const PREIMAGES: u32 = 64;

/// The page, and the exponents of the powers of two that have been derived so far.
struct Page {
    text: String,
    derived: Vec<f64>,
}

impl Page {
    #[track_caller]
    fn says(&self, words: &str) {
        assert!(self.text.contains(words), "the page does not say {words}");
    }

    /// The page gives the least whole power of two that is at least `2^actual`. Returns its exponent.
    #[track_caller]
    fn rounds_up(&mut self, actual: f64) -> f64 {
        let stated = actual.ceil();
        self.says(&format!("2^{stated}"));
        self.derived.push(stated);
        stated
    }
}

fn with_commas(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

fn log2(count: usize) -> f64 {
    (count as f64).log2()
}

const fn pairs(count: usize) -> usize {
    count * (count - 1) / 2
}

fn constraints(kind: Kind) -> usize {
    let cipher = rijndael::SEGMENTS * 2 * KEY_BYTES;
    let key = match kind {
        Kind::Compact => cipher,
        Kind::MlDsa => 1 + keccak::SEGMENTS * keccak::STATE_BITS,
    };
    key + cipher + LEVELS * (ARITY - 2) + 2
}

/// Returns the chances that VOLEHash and ZKHash fail.
fn lemma_2(page: &mut Page) -> [f64; 2] {
    let pieces = KINDS.map(|kind| kind.shape().hashed_bytes().div_ceil(16));
    let pieces = pieces[0].max(pieces[1]);
    let (long, short) = (pieces - 1, 2 * pieces - 1);
    page.says(&format!("at most {pieces} pieces"));
    page.says(&format!("({long}/2^128)·({short}/2^64)"));
    let [compact, mldsa] = KINDS.map(constraints);
    let [a, b] = [compact, mldsa].map(with_commas);
    page.says(&format!("{a} constraints in `compact` and {b} in `mldsa`"));
    [
        (8.0 * VOLE_HASH_BYTES as f64, long * short),
        (BLOCK, (compact.max(mldsa) - 1).pow(2)),
    ]
    .map(|(bits, roots)| {
        let [uniform, vanish] = [-bits, log2(roots) - BLOCK - 64.0].map(|x| page.rounds_up(x));
        page.says(&format!("`2^{uniform} + 2^{vanish}`"));
        uniform.exp2() + vanish.exp2()
    })
}

/// Returns the exponents of one root of the check, and of Lemma 3.
fn extraction(page: &mut Page) -> [f64; 2] {
    assert!(3.0 * f64::from(QUERY_BITS).exp2() <= (BLOCK - 1.0).exp2());
    let answer = page.rounds_up(1.0 - BLOCK);
    let both = page.rounds_up(2.0 * answer);
    page.says(&format!("`{}·Q²·2^{both}`", with_commas(LEAVES)));
    let binding = page.rounds_up(log2(LEAVES + 9) + both);

    let [columns, list] = lemma_2(page);
    let first = page.rounds_up(log2(pairs(INSTANCES)) + columns.log2());
    page.says(&format!(
        "2^{first}, by Lemma 2 for {} pairs",
        pairs(INSTANCES)
    ));
    let second = page.rounds_up(list.log2());
    page.says(&format!("| 2^{second}, by Lemma 2 |"));
    let [root, other] = KINDS.map(|kind| -BLOCK - f64::from(kind.shape().extra_grinding));
    assert_eq!(root, other);
    page.rounds_up(root);
    for kind in KINDS {
        let last = log2(kind.shape().degree) + root;
        assert!(first.max(second) <= last);
        page.says(&format!("2^{}", (-10.0 * last).round() / 10.0));
    }
    page.says(&format!("ε_ext = Q·d·2^{root} + Q²·2^{binding} + ε_hash\n"));
    [root, binding]
}

/// Returns the exponents of the terms of `ε_sim` in `Q`, in `S` and in neither.
fn simulation(page: &mut Page) -> [f64; 3] {
    let inner = INSTANCES * (2 * LEAVES - 1).ilog2() as usize;
    let streams = KINDS.map(|kind| kind.shape().column_bytes().div_ceil(16));
    let blocks = 2 + streams[0].max(streams[1]);
    let private = 2 * inner + INSTANCES * blocks;
    page.says(&format!(
        "{inner} closed inner nodes of 2 blocks, and {INSTANCES} hidden leaves of at most {blocks}."
    ));
    page.says(&format!("`P = {}·S`", with_commas(private)));

    page.says(&format!("more than {PREIMAGES} preimages"));
    let factorial: f64 = (1..=PREIMAGES + 1).map(|n| f64::from(n).log2()).sum();
    let crowded = page.rounds_up(BLOCK - factorial);
    let iv = page.rounds_up(f64::from(PREIMAGES).log2() - BLOCK);

    // The terms that grow faster than `S` are taken at its limit.
    let most = log2(private) + SIGNATURE_BITS;
    let three = 3.0 * most + page.rounds_up(2.0 * iv) - log2(3);
    let two = 2.0 * most + page.rounds_up(iv - BLOCK);
    let own = inner + INSTANCES * pairs(blocks);
    page.says(&format!("`{}·S·2^-{BLOCK}`", with_commas(own)));
    let rare = (three.exp2() + two.exp2()) / SIGNATURE_BITS.exp2();
    let signing = page.rounds_up((own as f64 * (-BLOCK).exp2() + rare).log2());

    let meets = page.rounds_up(2.0 - BLOCK).exp2();
    let seeds = page.rounds_up(2.0 - WIDE).exp2();
    let rare = (most.exp2() + SIGNATURE_BITS.exp2()) * (-WIDE).exp2() + seeds;
    // `rare` is lost in a float's rounding, and still takes the sum past a power of two.
    assert!(rare < meets);
    let query = page.rounds_up((2.0 * meets).log2());
    page.says(&format!(
        "ε_sim = Q·2^{query} + S·2^{signing} + 2^{crowded} + 2·(ε_hash + ε_PRF + ε_pre)\n"
    ));
    [query, signing, crowded]
}

fn theorems(page: &mut Page) {
    page.says(&format!("At most 2^{QUERY_BITS}."));
    page.says(&format!("At most 2^{SIGNATURE_BITS}."));
    page.says(&format!(
        "lacks {} bits",
        8 * (keccak::STATE_BYTES - 128 - K_IN_STATE.len())
    ));
    page.says(&format!("of which there are at most {INSTANCES}."));
    let (clashes, wide) = ((INSTANCES + 1) as f64 / 2.0, page.rounds_up(-WIDE));
    page.says(&format!("ε_hash = {clashes}·Q²·2^{wide}."));
    // A collision, equal cipher keys, and two secrets tested by each call.
    let call = page.rounds_up(1.0 - WIDE).exp2();
    let ideal = page.rounds_up((2.0 * call + 2.0 * wide.exp2()).log2());

    let [root, binding] = extraction(page);
    let [query, signing, crowded] = simulation(page);
    for formula in [
        "Linkability | `ε_ext + ε_coll`",
        "`ε_slander = U·(ε_sim + ε_ext + ε_pre)`",
        "Unforgeability | `ε_slander + ε_ext + ε_coll`",
        "One vote each | `ε_slander + ε_ext + ε_coll`",
        "Anonymity | `2·ε_sim` for two keys fixed in advance, and `U²` times that",
    ] {
        page.says(formula);
    }
    let advantages = |kind: Kind, keys: f64, q: f64| {
        let (hash, assumed) = (clashes * q * q * wide.exp2(), q * q * ideal.exp2());
        let ext = q * kind.shape().degree as f64 * root.exp2() + q * q * binding.exp2() + hash;
        let closed = q * query.exp2() + 1e6 * signing.exp2() + crowded.exp2();
        let sim = closed + 2.0 * (hash + 2.0 * assumed);
        let (link, slander) = (ext + assumed, keys * (sim + ext + assumed));
        [link, slander + link, 2.0 * sim, 2.0 * sim * keys * keys]
    };
    page.says(&format!(
        "| `U` = 1,024 | `U` = 2^{} |",
        MAX_MEMBERS.ilog2()
    ));
    let rows = [
        "Linkability",
        "No framing, unforgeability and one vote each",
        "Anonymity, fixed keys",
        "Anonymity, chosen keys",
    ];
    for (row, name) in rows.into_iter().enumerate() {
        let [few, many] = [1024, MAX_MEMBERS].map(|keys| {
            let at = |kind, bits: u32| advantages(kind, keys as f64, f64::from(bits).exp2())[row];
            let holds = |&bits: &u32| KINDS.into_iter().all(|kind| at(kind, bits) < 1.0);
            (0..=QUERY_BITS).rfind(holds).unwrap()
        });
        page.says(&format!("| {name} | {few} | {many} |"));
    }
}

#[test]
fn the_page_has_the_numbers_that_the_parameters_give_and_no_others() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/spec/vole-security.md"
    );
    let mut page = Page {
        text: std::fs::read_to_string(path).unwrap(),
        derived: Vec::new(),
    };
    theorems(&mut page);
    for rest in page.text.split("2^-").skip(1) {
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap();
        let exponent = -digits.parse::<f64>().unwrap();
        assert!(
            page.derived.contains(&exponent),
            "2^{exponent} is not derived"
        );
    }
}
