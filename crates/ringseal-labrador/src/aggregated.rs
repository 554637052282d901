//! The second step of aggregation: one equation `Σ ⟨φ_i, s_i⟩ = b` over a round's
//! pieces. The verifier needs only `Σ c_i·φ_i`, so `φ` is kept as its parts.

use std::{array, borrow::Cow, sync::Mutex};

use crate::{
    aggregation::{CHUNK_LEN, Lifts, chunks_in_block},
    amortised::Amortised,
    coins::Coins,
    commitment::CommitmentKey,
    field::Zq,
    lanes::{LIFTS, Lifted},
    limbs::{Multiplier, add_products},
    matrix::slices,
    parallel,
    products::inner_products,
    relation::Relation,
    ring::{DEGREE, Element, dot, sum_of_products},
    round::Round,
};

pub struct Aggregated<'a> {
    round: &'a Round,
    /// For each block, its weights on the lifts' linear parts.
    on_lifts: Vec<Lifted>,
    /// The combination of the constraints on whole elements. It may end before the witness does.
    whole: Vec<Element>,
    /// A uniform weight on padding constrains it to zero, and so keeps it out of the garbage.
    padding: Vec<Element>,
    value: Element,
}

impl<'a> Aggregated<'a> {
    /// `sent` has the coefficients of each lift's value. Its constant term is taken from `lifts`.
    pub fn draw(
        lifts: &Lifts<'a>,
        mut sent: [[Zq; DEGREE]; LIFTS],
        relation: &dyn Relation,
        mut coins: Coins,
    ) -> Self {
        let round = lifts.round;
        for (coefficients, constant_term) in sent.iter_mut().zip(lifts.constant_terms) {
            coefficients[0] = constant_term;
        }
        let weights = coins.elements(LIFTS);
        let whole = relation.combine_whole(&mut coins);
        let on_lifts = (lifts.block_weights.iter())
            .map(|block| array::from_fn(|lift| weights[lift].scaled(block[lift])));
        Self {
            round,
            on_lifts: on_lifts.collect(),
            whole: whole.linear,
            padding: coins.elements(round.padded_len() - round.shape.elements()),
            value: whole.value + dot(&weights, &sent.map(Element::from_coefficients)),
        }
    }

    /// The part of `φ` at this index of the padded witness that does not come from the lifts.
    fn own_weight(&self, index: usize) -> Option<&Element> {
        match index.checked_sub(self.round.shape.elements()) {
            None => self.whole.get(index),
            Some(past_the_end) => Some(&self.padding[past_the_end]),
        }
    }

    /// Ends the round, with `Σ c_i·φ_i` for the linear part. `chunk` is [`Lifts::linear`], or its stored results.
    pub fn fold<'c>(
        self,
        key: CommitmentKey,
        messages: [Vec<Element>; 2],
        challenges: Vec<Element>,
        chunk: &(dyn Fn(usize) -> Cow<'c, [Lifted]> + Sync),
    ) -> Amortised {
        let (round, piece_len) = (self.round, self.round.piece_len);
        let multipliers = Multiplier::all(&challenges);
        let own = parallel::map(piece_len, &|column| {
            let weights = (column..).step_by(piece_len).map(|k| self.own_weight(k));
            let (mut sum, pairs) = (Element::ZERO, multipliers.iter().zip(weights));
            add_products(&mut sum, pairs.filter_map(|(c, weight)| Some((c, weight?))));
            sum
        });
        let linear = Mutex::new(own);

        // Pieces at one place in their blocks differ only in their weights on the lifts.
        let on_lifts = |place: usize| -> [Multiplier; LIFTS] {
            let challenges = challenges[place..].iter().step_by(round.pieces_per_block);
            array::from_fn(|lift| {
                let weights = self.on_lifts.iter().map(|block| &block[lift]);
                Multiplier::new(&sum_of_products(challenges.clone().zip(weights)))
            })
        };
        let on_lifts: Vec<_> = (0..round.pieces_per_block).map(on_lifts).collect();
        parallel::map(chunks_in_block(round), &|index| {
            let (chunk, indices) = (chunk(index), index * CHUNK_LEN..);
            let mut terms = vec![Element::ZERO; chunk.len()];
            for ((term, lifted), k) in terms.iter_mut().zip(&*chunk).zip(indices.clone()) {
                add_products(term, on_lifts[k / piece_len].iter().zip(lifted));
            }
            let mut linear = linear.lock().expect("no task panics");
            for (term, k) in terms.into_iter().zip(indices) {
                linear[k % piece_len] += term;
            }
        });
        Amortised {
            round: *round,
            key,
            messages,
            challenges,
            linear: linear.into_inner().expect("no task panics"),
            value: self.value,
        }
    }

    /// For the prover: `⟨φ_i, pieces[j]⟩` at `i·pieces.len() + j`.
    pub fn products(&self, pieces: &[&[Element]], chunks: &[Vec<Lifted>]) -> Vec<Element> {
        let round = self.round;
        if LIFTS * round.pieces_per_block < round.pieces
            && self.whole.is_empty()
            && self.padding.is_empty()
        {
            return self.products_of_lifts_alone(pieces, chunks);
        }
        let block_len = round.block_len();
        let linear = parallel::map(round.padded_len(), &|k| {
            let own = self.own_weight(k).copied().unwrap_or(Element::ZERO);
            let (block, k) = (k / block_len, k % block_len);
            // The first version's one block leaves the padding out.
            self.on_lifts.get(block).map_or(own, |weights| {
                own + dot(weights, &chunks[k / CHUNK_LEN][k % CHUNK_LEN])
            })
        });
        inner_products(&linear.chunks(round.piece_len).collect::<Vec<_>>(), pieces)
    }

    /// Every `φ_i` is then a combination of the three vectors at its place in a block.
    fn products_of_lifts_alone(
        &self,
        pieces: &[&[Element]],
        chunks: &[Vec<Lifted>],
    ) -> Vec<Element> {
        let (piece_len, places) = (self.round.piece_len, self.round.pieces_per_block);
        let vector = |index: usize| -> Vec<_> {
            let place = chunks.iter().flatten().skip(index / LIFTS * piece_len);
            place
                .take(piece_len)
                .map(|lifted| lifted[index % LIFTS])
                .collect()
        };
        let vectors: Vec<_> = (0..places * LIFTS).map(vector).collect();
        let products = inner_products(pieces, &slices(&vectors));
        let row = |i: usize| {
            let of_each_piece = products.chunks(LIFTS).skip(i % places).step_by(places);
            of_each_piece.map(move |products| dot(&self.on_lifts[i / places], products))
        };
        (0..pieces.len()).flat_map(row).collect()
    }
}
