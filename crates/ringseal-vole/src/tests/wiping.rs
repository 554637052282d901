//! After signing, neither the heap nor the stack holds anything of the witness, the tree or the masks.

use std::{collections::HashMap, env, fs::File, hint::black_box, os::unix::fs::FileExt};

use ringseal_scheme::internal::{
    NO_PROGRESS, Parameters, SIMD_VARIABLE,
    testing::{Snapshot, run_alone},
    with_wiped_stack,
};

use super::{Case, KINDS, backends, hiding::Inside, rings::root, scheme, stranger};
use crate::{
    block::{Block, bytes_of},
    internal::WIPED_STACK,
    key::Key,
};

const KIND_VARIABLE: &str = "RINGSEAL_TEST_WIPING";

/// So many bits of the witness, one to a block, do not turn up by chance.
const RUN_OF_BITS: usize = 64;

#[test]
fn signing_stays_within_the_stack_that_is_wiped() {
    const PAINT: u8 = 0xa5;
    const PAINTED: usize = 2 * WIPED_STACK;

    #[inline(never)]
    fn paint() -> u64 {
        black_box(&mut [PAINT; PAINTED]).as_ptr() as u64
    }

    let (memory, mut left) = (File::open("/proc/self/mem").unwrap(), vec![0; PAINTED]);
    for case in KINDS.map(|kind| Case::new(kind, 300)) {
        for backend in backends() {
            let sign: &dyn Fn() = &|| drop(case.sign_on(backend));
            let bottom = paint();
            black_box(sign)();
            memory.read_exact_at(&mut left, bottom).unwrap();
            let used = PAINTED - left.iter().position(|&byte| byte != PAINT).unwrap();
            assert!(
                (4096..WIPED_STACK - 8192).contains(&used),
                "{used} bytes on {:?}",
                backend.level
            );
        }
    }
}

/// Pieces of everything that the signer of `inside` must forget, and what each is.
fn secrets(case: &Case, inside: &Inside, k: &[u8]) -> HashMap<Vec<u8>, &'static str> {
    let bound = &inside.answered.bound;
    let (tree, vole) = (&bound.committed.tree, &bound.committed.vole);
    let field = bound.committed.backend.field;
    let wires = [1, 2, 3]
        .map(|point| bound.wires.at(field, Block::new(point)).at(0).to_vec())
        .concat();
    let selectors = |index| bound.wires.line(case.kind.first_selector() + index);
    let root = root(field, &case.ring.read_keys().unwrap(), selectors);
    let mut all = vec![
        ("k", k),
        ("the witness", &inside.witness),
        (
            "the selectors",
            &inside.witness[inside.witness.len() - 16..],
        ),
        ("the ring's root", bytes_of(root.as_flattened())),
        ("the tree", bytes_of(&tree.nodes)),
        ("a row", bytes_of(&bound.wires.rows)),
        ("a wire", bytes_of(&wires)),
        ("the polynomial", bytes_of(&inside.polynomial)),
    ];
    all.extend((0..11).map(|instance| ("u", vole.u.get(instance))));
    all.extend((0..121).map(|column| ("v", vole.v.get(column))));
    let mut secrets = HashMap::new();
    for (name, bytes) in all {
        secrets.extend(bytes.chunks_exact(16).map(|piece| (piece.to_vec(), name)));
    }
    let lines = bound.wires.lines(field);
    let runs = lines.at(0)[..8 * 288].windows(RUN_OF_BITS);
    let runs = runs.filter(|bits| bits[0] == Block::ONE).map(bytes_of);
    secrets.extend(runs.map(|piece| (piece.to_vec(), "bits of the witness")));
    for public in inside
        .proof
        .windows(16)
        .chain([&Block::ZERO.0[..], &Block::ONE.0])
    {
        secrets.remove(public);
    }
    secrets
}

fn sign_and_search(index: usize) {
    let kind = KINDS[index];
    let case = with_wiped_stack::<WIPED_STACK, _>(|| Case::new(kind, 20));
    let signer = scheme(kind)
        .signer(Parameters::default(), &case.seed)
        .unwrap();
    let sign = || signer.sign_with(&case.ring, &case.statement, &case.fresh, NO_PROGRESS);
    let (proof, snapshot) = Snapshot::after(sign);
    let memory = snapshot.bytes();

    let inside = Inside::of(kind);
    assert!(proof.unwrap() == inside.proof);
    let key = Key::new(kind, &case.seed);
    let mut secrets = secrets(&case, &inside, &key.k);
    // The seed and the ring are still in use.
    for kept in [case.seed.expose(), &key.entry]
        .into_iter()
        .flat_map(|key| key.windows(16))
    {
        secrets.remove(kept);
    }
    assert!(
        snapshot.holds(&stranger(0)),
        "the search finds what is there"
    );
    // A proof that is held back must leave nothing, so this one is only where it was returned.
    let fields = inside.fields();
    for piece in [fields.opening[50], fields.coefficients[5]] {
        let copies = memory.windows(16).filter(|&found| found == piece.0);
        assert_eq!(copies.count(), 1);
    }
    for at in (0..memory.len() - 16 * RUN_OF_BITS)
        .step_by(4)
        .filter(|&at| memory[at..][..16] != [0; 16])
    {
        let is_bit = memory[at..][..16] == Block::ONE.0;
        let piece = &memory[at..][..if is_bit { 16 * RUN_OF_BITS } else { 16 }];
        assert_eq!(secrets.get(piece), None, "{} at {at}", hex::encode(piece));
    }
}

/// Each search has a process to itself, since other tests put the same secrets in theirs.
#[test]
fn signing_leaves_no_secret_in_memory() {
    if let Ok(index) = env::var(KIND_VARIABLE) {
        return sign_and_search(index.parse().unwrap());
    }
    for (index, level) in [
        ("0", "avx2"),
        ("1", "avx2"),
        ("0", "portable"),
        ("1", "aesni"),
    ] {
        run_alone(&[(KIND_VARIABLE, index), (SIMD_VARIABLE, level)]);
    }
}
