//! TETR.IO's generator, and its ways of dealing pieces.

use crate::block::Kind;
use crate::import::builder::Dealer;

const MODULUS: i64 = 2_147_483_647;
const ORDER: [Kind; 7] = [
    Kind::Z,
    Kind::L,
    Kind::O,
    Kind::S,
    Kind::I,
    Kind::J,
    Kind::T,
];

/// The Park–Miller generator.
pub struct Generator(i64);

impl Generator {
    pub fn new(seed: i64) -> Generator {
        let state = seed % MODULUS;
        Generator(if state <= 0 {
            (state + MODULUS - 1).max(1)
        } else {
            state
        })
    }

    /// From 0 to just under 1.
    pub fn draw(&mut self) -> f64 {
        self.0 = self.0 * 16_807 % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.draw() * count as f64) as usize
    }

    fn shuffled(&mut self, mut pieces: Vec<Kind>) -> Vec<Kind> {
        for place in (1..pieces.len()).rev() {
            pieces.swap(place, self.below(place + 1));
        }
        pieces
    }
}

#[derive(Clone, Copy)]
pub enum Bag {
    /// All seven, and so many more drawn at random.
    SevenAnd(usize),
    /// All seven, and in the first four bags seven more between them.
    SevenAndX,
    Fourteen,
    /// At random, with one more try at not repeating a piece.
    Classic,
    /// Three each of two pieces.
    Pairs,
    Random,
}

impl Bag {
    pub const NAMES: &[(&str, Bag)] = &[
        ("7-bag", Bag::SevenAnd(0)),
        ("7bag", Bag::SevenAnd(0)),
        ("7+1-bag", Bag::SevenAnd(1)),
        ("7+2-bag", Bag::SevenAnd(2)),
        ("7+x-bag", Bag::SevenAndX),
        ("14-bag", Bag::Fourteen),
        ("classic", Bag::Classic),
        ("pairs", Bag::Pairs),
        ("total mayhem", Bag::Random),
    ];

    pub fn dealer(self, seed: i64, avoids_szo: bool) -> Dealer {
        let mut generator = Generator::new(seed);
        let mut extras = match self {
            Bag::SevenAndX => generator.shuffled(ORDER.into()),
            _ => Vec::new(),
        };
        Box::new(move |queue| {
            let mut bag = self.next(&mut generator, queue.last().copied(), &mut extras);
            if avoids_szo && queue.is_empty() {
                let awkward = bag
                    .iter()
                    .take_while(|kind| matches!(kind, Kind::S | Kind::Z | Kind::O))
                    .count();
                bag.rotate_left(awkward);
            }
            queue.extend(bag);
        })
    }

    fn next(
        self,
        generator: &mut Generator,
        last: Option<Kind>,
        extras: &mut Vec<Kind>,
    ) -> Vec<Kind> {
        let mut bag = ORDER.to_vec();
        match self {
            Bag::SevenAnd(more) => bag.extend((0..more).map(|_| ORDER[generator.below(7)])),
            // Three, two, one and one.
            Bag::SevenAndX => {
                bag.extend(extras.drain(..(extras.len() / 2).max(1).min(extras.len())))
            }
            Bag::Fourteen => bag.extend(ORDER),
            Bag::Pairs => {
                bag = generator.shuffled(bag)[..2]
                    .iter()
                    .flat_map(|&kind| [kind; 3])
                    .collect()
            }
            Bag::Random => bag = vec![ORDER[generator.below(7)]],
            Bag::Classic => {
                let first_try = ORDER
                    .get(generator.below(8))
                    .copied()
                    .filter(|&kind| Some(kind) != last);
                bag = vec![first_try.unwrap_or_else(|| ORDER[generator.below(7)])];
            }
        }
        generator.shuffled(bag)
    }
}
