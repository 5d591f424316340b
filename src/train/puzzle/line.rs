//! A puzzle as a `sim` line, which is how it is printed, shared and stored.

use super::{Goal, HIGHEST, Puzzle};
use crate::editions::Edition;
use crate::error::{Error, Expected};
use crate::formats::fields::Fields;
use crate::formats::{checksum, sim, text};
use crate::play::Setup;
use crate::words::Lang;
use serde_json::json;

/// The field by which a puzzle is known.
const AIM: &str = "aim";
const MAX_BYTES: usize = 16 << 10;

impl Puzzle {
    pub fn is_one(fields: &Fields) -> bool {
        fields.has(AIM) && !fields.has("keys")
    }

    /// Fails unless the moves reach the goal.
    pub fn read(file: &[u8]) -> Result<Puzzle, Error> {
        if file.len() > MAX_BYTES {
            return Err(Error::PuzzleIsNotSolved);
        }
        let text = text::decode(file)?;
        let fields = Fields::parse(&text)?;
        let shape = Expected::Shape("{\"task\": …, \"pieces\": …}");
        let goal: Goal = fields.get(AIM, shape)?.ok_or(Error::Missing(AIM))?;
        let line = sim::read_line(&text)?;
        let setup = line.replay.setup;
        let is_in_range = setup.edition == Edition::Modern
            && setup.start.board.len() <= HIGHEST
            && (1..=Goal::MAX_PIECES).contains(&goal.pieces);
        let mut start = setup.start;
        start.garbage.retain(|_| goal.task.is_a_fight());
        let puzzle = is_in_range
            .then(|| Puzzle::proved(start, goal, line.moves))
            .flatten();
        Ok(Puzzle {
            fault: fields.get("fault", Expected::Name).unwrap_or(None),
            ..puzzle.ok_or(Error::PuzzleIsNotSolved)?
        })
    }

    fn setup(&self) -> Setup {
        Setup {
            start: self.start.clone(),
            ..Setup::plain(Edition::Modern, 0)
        }
    }

    pub fn line(&self, lang: Lang) -> String {
        let mut more = json!({"goal": lang.text(self.goal_text()), AIM: self.goal});
        if let Some(fault) = self.fault {
            more["fault"] = json!(fault);
        }
        sim::write_moves(&self.setup(), &self.moves, more)
    }

    /// The same for the same position and goal.
    pub fn id(&self) -> u32 {
        let line = sim::write_moves(&self.setup(), &[], json!({AIM: self.goal}));
        // Stored ids were made before a result ended with its chain.
        let chain = format!(r#","chain":{}}}}}"#, self.start.streak.chain);
        checksum(line.replace(&chain, "}}").as_bytes())
    }
}
