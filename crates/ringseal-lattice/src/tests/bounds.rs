//! Derives each number of `docs/spec/lattice-security.md` from the parameters, and holds the page to it.

use std::f64::consts::{E, LN_2, PI};

use crate::{
    challenge::{EMBEDDING_LIMIT, HALF, SCALE, has_small_norm},
    hash::Family,
    params::*,
    sign::{BATCH, MAX_TAILS, MAX_TRIES, OWN_BITS},
};

const MODULUS: f64 = Q as f64;
const WITNESS: usize = LARGEST.witness() * DEGREE;
const SECRET_BITS: f64 = (KEY_POLYS * DEGREE) as f64;
/// Polynomials in `r` and `e`.
const TERNARY: usize = LARGEST.randomness() + SIS_RANK;
const LN_M: f64 = LN_M_SIXTEENTHS as f64 / 16.0;
const DIGITS: i32 = 2 * MAX_DIGIT + 1;

// The proofs' own choices.
const WITNESS_BOUND: f64 = 65_000.0;
const ROW_BOUND: f64 = 0.57;
const CHALLENGE_BITS: f64 = 143.0;
/// The estimate for Module-SIS in `docs/spec/lattice.md`.
const SIS_BITS: f64 = 127.0;
// The sampler's tests establish these three.
const PRECISION: f64 = -52.0;
const EXP_ERROR: f64 = -54.0;
const TABLE_CUT: f64 = -96.0;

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

    /// The page gives `2^stated` as a bound on a value of `2^actual`. Returns `stated`.
    #[track_caller]
    fn bounds(&mut self, actual: f64, stated: f64) -> f64 {
        assert!(actual <= stated, "2^{actual} exceeds 2^{stated}");
        self.says(&format!("2^{stated}"));
        self.derived.push(stated);
        stated
    }

    /// The page gives the least whole power of two that is at least `2^actual`.
    #[track_caller]
    fn rounds_up(&mut self, actual: f64) -> f64 {
        self.bounds(actual, actual.ceil())
    }
}

fn with_commas(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `log2` of the chance that a uniform polynomial has one of `values` in each coefficient.
fn each_among(values: u32) -> f64 {
    DEGREE as f64 * (f64::from(values) / MODULUS).log2()
}

/// Returns the exponents of Lemma 3's second and third parts.
fn lemmas_1_to_3(page: &mut Page) -> [f64; 2] {
    assert_eq!(Q % 8, 5);
    assert!((2..1 << 16).all(|divisor| !Q.is_multiple_of(divisor)));
    assert!(f64::from(2 * MAX_DIGIT) < (MODULUS / 2.0).sqrt());
    assert!((HALF as i32 - 1) * MAX_DIGIT / 2 < OPERATOR_NORM * SCALE - EMBEDDING_LIMIT);

    let ratio = 1 << TAG_BITS;
    let largest = u64::from(TAG_MAX * ratio) + u64::from(ratio - 1);
    page.says(&format!("16·T + ρ ≤ q + {}", largest - u64::from(Q)));
    let residues = ratio + (Q - TAG_MAX * ratio);
    page.says(&format!("2^{SECRET_BITS}·({residues}/q)^{DEGREE}"));
    page.says(&format!(
        "3^{SECRET_BITS}·({}/q)^{DEGREE}",
        2 * residues - 1
    ));
    let differences = SECRET_BITS * 3f64.log2();
    page.rounds_up(differences + each_among(2 * residues - 1));
    [
        differences + each_among(1),
        SECRET_BITS + each_among(residues),
    ]
    .map(|x| page.rounds_up(x))
}

fn lemmas_4_to_7(page: &mut Page) {
    page.says(&format!("W = {}", with_commas(WITNESS_BOUND)));
    page.says(&format!("≤ {}", with_commas(PROJECTION_BOUND)));
    page.says("`θ = 12/W²`");
    page.says("`γ = W/√6`");
    page.says(&format!("φ_k ≤ {ROW_BOUND}"));
    let (theta, gamma) = (12.0 / WITNESS_BOUND.powi(2), WITNESS_BOUND / 6f64.sqrt());
    let step = (PI / theta).sqrt() / MODULUS;
    let one_large = (1.0 + (-theta * gamma.powi(2)).exp()) / 2.0 + step;
    let all_small = (1.0 + theta * WITNESS_BOUND.powi(2)).powf(-0.5)
        + (-PI * PI / (4.0 * theta * gamma.powi(2))).exp()
        + 3.0 * step;
    assert!(one_large.max(all_small) < ROW_BOUND);
    let slack = theta * (PROJECTION_BOUND as f64).powi(2) / LN_2;
    let projection = page.rounds_up(slack + PROJECTION_ROWS as f64 * ROW_BOUND.log2());

    page.says(&format!("W·√{WITNESS} < q"));
    assert!(WITNESS_BOUND * (WITNESS_BOUND + (WITNESS as f64).sqrt()) < MODULUS);
    let norm = 8 * i128::from(OPERATOR_NORM) * RESPONSE_BOUND;
    page.says(&format!("‖u‖ ≤ {}", with_commas(norm)));
    page.says(&format!("‖ẑ‖ ≤ {}", with_commas(RESPONSE_BOUND)));
    assert!(norm < Q.into());
    page.says(&format!("rank {}", LARGEST.randomness() - LARGEST.slots()));

    let folding = 1.0 - CHECKS as f64 * MODULUS.log2();
    let query = page.rounds_up(folding.max(projection).max(2.0 - CHALLENGE_BITS));
    page.says(&format!("ε_sound = Q·2^{query} + ε_SIS + ε_hash\n"));
    let answer = page.rounds_up(-256.0);
    page.says(&format!("ε_hash = 2·Q²·2^{answer}."));
}

fn lemmas_8_and_9(page: &mut Page) -> f64 {
    page.says(&format!("M = e^({}/4)", LN_M * 4.0));
    let kept = (-LN_M).exp() + (-2.0 * LN_M).exp();
    assert!(kept < 0.5);
    let mut distance = |lambda: f64, deviation: u64, ln_mean: &dyn Fn(f64) -> f64| {
        page.says(&format!("`λ = {lambda}`"));
        let theta = lambda * (lambda + 1.0) / (2 * deviation.pow(2)) as f64;
        page.rounds_up(((kept / (E * lambda)).ln() - lambda * LN_M + ln_mean(theta)) / LN_2)
    };

    let (ones, norm) = (
        f64::from(MAX_WITNESS_WEIGHT),
        f64::from(OPERATOR_NORM.pow(2)),
    );
    let projection = distance(116.0, PROJECTION_DEVIATION, &|theta| {
        -(PROJECTION_ROWS as f64) / 2.0 * (1.0 - theta * ones).ln()
    });
    let response = distance(145.0, RESPONSE_DEVIATION, &|theta| {
        let k = -((TERNARY * DEGREE / 2) as f64) / norm * (1.0 - 4.0 / 3.0 * norm * theta).ln();
        let over_digits = |k: f64| {
            let terms = (-MAX_DIGIT..=MAX_DIGIT).map(|digit| (k * f64::from(digit * digit)).exp());
            terms.sum::<f64>().ln()
        };
        let over_all = over_digits(k) + (HALF - 1) as f64 * over_digits(2.0 * k);
        theta * norm * ones + over_all - CHALLENGE_BITS * LN_2
    });
    page.says(&format!("at most {} ones", with_commas(MAX_WITNESS_WEIGHT)));
    page.says(&format!("{}-subgaussian", ones / 2.0));
    page.says(&format!("The {TERNARY} polynomials"));
    projection.exp2() + response.exp2()
}

fn lemma_10(page: &mut Page) -> f64 {
    page.says(&format!("The {BATCH} candidates"));
    page.says(&format!("at most {MAX_TAILS} table entries"));
    let tie = MAX_TAILS as f64 * (-63f64).exp2() + (-f64::from(OWN_BITS)).exp2();
    let table = page.rounds_up(TABLE_CUT).exp2() + MAX_TAILS as f64 * (-127f64).exp2();
    let candidate = page.rounds_up(((BATCH - 1) as f64 / 2.0 * tie * tie + table).log2());
    let exp = page.rounds_up(EXP_ERROR).exp2();
    page.bounds((2.0 * exp / (1.0 - exp)).log2(), PRECISION);
    page.bounds(candidate + 2.0, -90.0)
}

/// `log2` of the chance that `bits` fair bits have at least `ones` ones.
fn binomial_tail(bits: usize, ones: usize) -> f64 {
    let ratio = |k: usize| (bits - k) as f64 / (k + 1) as f64;
    let first = (0..ones).map(|k| ratio(k).log2()).sum::<f64>() - bits as f64;
    // Each later term is smaller by at least this ratio.
    first - (1.0 - ratio(ones)).log2()
}

/// The exponents of the sampler's three terms.
struct Imprecision {
    mass: f64,
    factor: f64,
    distance: f64,
    /// And that of a heavy witness.
    heavy: f64,
}

fn lemma_12(page: &mut Page) -> Imprecision {
    let (rejection, mass) = (lemmas_8_and_9(page), lemma_10(page));
    let bits = FIRST_SELECTOR * DEGREE;
    let ones = MAX_WITNESS_WEIGHT as usize + 1 - MAX_LEVELS;
    let [bits_text, ones_text] = [bits, ones].map(with_commas);
    page.says(&format!(
        "{bits_text} nearly uniform bits would need {ones_text} ones"
    ));
    let bias = each_among(TAG_MAX + 1) + (TAG_BITS * DEGREE) as f64;
    let heavy = page.rounds_up(binomial_tail(bits, ones) + bias);

    let (digits, masks) = (TERNARY * DEGREE, WITNESS + TERNARY * DEGREE);
    let [a, b, c] = [digits, MAX_TRIES, masks].map(with_commas);
    page.says(&format!("{a} + {b}·({PROJECTION_ROWS} + {c})"));
    let draws = (digits + MAX_TRIES * (PROJECTION_ROWS + masks)) as f64;
    let tests = 2.0 * MAX_TRIES as f64;
    let mass = page.rounds_up(draws.log2() + mass);
    let factor = page.rounds_up((draws + tests).log2() + PRECISION);
    let distance = page.rounds_up(((draws / 2.0).sqrt() + (tests / 2.0).sqrt()).log2() + PRECISION);
    let tries = page.rounds_up((MAX_TRIES as f64 * rejection).log2());
    page.says(&format!(
        "ε_sim   = S·({MAX_LEVELS}·ε_LWE + 3·ε_AES + 2^{mass} + 2^{tries}) + 2·Q·2^{heavy} + 4·ε_hash\n"
    ));
    // A candidate takes one block of the cipher, and about nine in ten are kept.
    let blocks = (MAX_TRIES * masks) as f64 / 0.9;
    page.rounds_up(2.0 * blocks.log2() - 129.0);

    let likeliest = |deviation: u64| -((2.0 * PI).sqrt() * deviation as f64).log2();
    page.bounds(
        PROJECTION_ROWS as f64 * likeliest(PROJECTION_DEVIATION),
        -3000.0,
    );
    let equal_masks =
        (Shape { levels: 1 }.response() * DEGREE) as f64 * likeliest(RESPONSE_DEVIATION);
    let equal_high_bits = SIS_RANK as f64 / 2.0 * each_among(4 << DROPPED_FROM_MASK);
    let either = page.bounds(equal_masks.max(equal_high_bits), -8000.0);
    page.bounds((either + 1.0) / 2.0, -3000.0);
    Imprecision {
        mass,
        factor,
        distance,
        heavy,
    }
}

/// The bits at which the term in `ε_SIS` reaches 1.
fn losses(page: &Page) {
    page.says(&format!("`2·Q²/2^{SIS_BITS}`"));
    page.says(&format!(
        "| 1,024 members | 2^{} members |",
        MAX_MEMBERS.ilog2()
    ));
    let factors = [1024.0, MAX_MEMBERS as f64].map(|n| [n + 1.0, n, votes_factor(n)]);
    let bits = factors.map(|row| row.map(|x| ((SIS_BITS - 1.0 - x.log2()) / 2.0).round()));
    for (row, factor) in ["n + 1", "U", "(k + 1)·U"].into_iter().enumerate() {
        page.says(&format!(
            "| `{factor}` | {} | {} |",
            bits[0][row], bits[1][row]
        ));
    }
    page.says(&format!("vouch for [{} to {}]", bits[1][2], bits[0][0]));
}

/// `(k + 1)·U` when all members but one are corrupted. Those count in `U` too.
fn votes_factor(members: f64) -> f64 {
    members * members
}

/// What the sampler's terms come to.
fn sampler_figures(page: &mut Page, sampler: &Imprecision) {
    // For anonymity with two fixed keys, and for slandering one.
    let terms = |signatures: f64| {
        let mass = signatures * sampler.mass.exp2();
        let sum = mass + signatures.sqrt() * sampler.distance.exp2();
        [
            2.0 * sum,
            sum.min((signatures * sampler.factor.exp2()).exp() * mass),
        ]
    };
    for (words, signatures) in [("a million", 1e6), ("a million million", 1e12)] {
        let [anonymity, slander] = terms(signatures);
        let [anonymity, forgery] = [anonymity, 1024.0 * slander].map(|x| page.rounds_up(x.log2()));
        page.says(&format!("| {words} | 2^{anonymity} | 2^{forgery} |"));
    }
    let [anonymity, slander] = terms(1e6);
    let votes = page.rounds_up((votes_factor(MAX_MEMBERS as f64) * slander).log2());
    page.says(&format!("members it is 2^{votes}."));
    let chosen = page.rounds_up((1024f64.powi(2) * anonymity).log2());
    let [million, one] = [anonymity, terms(1.0)[0]].map(|x| (-x.log2() / 2.0).round());
    page.says(&format!(
        "2^{chosen} among 1,024 honest keys, and nothing among about 2^{million} or more. Among 2^{one} it"
    ));
}

fn theorems(page: &mut Page) {
    let [injective, tag] = lemmas_1_to_3(page);
    lemmas_4_to_7(page);
    let sampler = lemma_12(page);
    let (factor, distance, heavy) = (sampler.factor, sampler.distance, sampler.heavy);
    for formula in [
        format!("ε_tag   = ε_sim + ε_LWR + ε_sound + ε_hash + Q·2^{tag}\n"),
        format!("Linkability | `(n + 1)·ε_sound + 2^{injective}`"),
        format!("`ε_slander = U·min(exp(S·2^{factor})·ε_tag, ε_tag + √S·2^{distance})`"),
        format!("Unforgeability | `ε_slander + ε_sound + 2^{injective}`"),
        format!("One vote each | `(k + 1)·(ε_slander + ε_sound) + 2^{injective}`"),
        format!("Anonymity | `2·(ε_sim + √S·2^{distance} + 2·ε_LWR + ε_hash)`"),
        format!("Corrupt | `2·(ε_sim + √S·2^{distance} + U·(ε_LWR + Q·2^{heavy}) + ε_hash)`"),
    ] {
        page.says(&formula);
    }
    losses(page);
    sampler_figures(page, &sampler);
}

#[test]
fn the_page_has_the_numbers_that_the_parameters_give_and_no_others() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/spec/lattice-security.md"
    );
    let mut page = Page {
        text: std::fs::read_to_string(path).unwrap(),
        derived: Vec::new(),
    };
    theorems(&mut page);
    page.says(&format!("at least 2^{CHALLENGE_BITS} challenges"));
    for rest in page.text.split("2^-").skip(1) {
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap();
        let exponent = -digits.parse::<f64>().unwrap();
        assert!(
            page.derived.contains(&exponent),
            "2^{exponent} is not derived"
        );
    }
}

#[test]
fn a_sample_puts_the_number_of_challenges_ten_standard_errors_above_its_bound() {
    const SAMPLES: usize = 200_000;
    let (mut streams, mut words) = (Family::new("test", b"").streams(|way| (0, way)), [0; HALF]);
    let is_challenge = |_: &usize| {
        streams.fill(&mut words);
        has_small_norm(&words.map(|word| (word % DIGITS as u64) as i32 - MAX_DIGIT))
    };
    let found = (0..SAMPLES).filter(is_challenge).count() as f64;
    let needed = SAMPLES as f64 * CHALLENGE_BITS.exp2() / f64::from(DIGITS).powi(HALF as i32);
    assert!(found > needed + 10.0 * needed.sqrt());
}
