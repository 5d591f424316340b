//! The bot behind the Tetris Bot Protocol: a message in, and perhaps a message out.

use super::Aim;
use super::search::Search;
use super::value::Value;
use crate::block::Kind;
use crate::editions::Edition;
use crate::error::Error;
use crate::formats::centred::Centred;
use crate::formats::tbp::{self, BotMessage, GameMessage, Move, StartMessage};
use crate::game::rule_set::{Clear, Decimal};
use crate::game::{Levels, Start, Streak, Tile, Well};
use crate::position::{Board, Conditions, Movement, Position, each_spot};
use std::collections::VecDeque;

pub const DEFAULT_NODES: u32 = 40_000;
pub const MAX_NODES: u32 = 20_000_000;
/// A longer queue is kept, but the search looks no further than this.
const MAX_DEPTH: usize = 8;
/// The best move, and others for a game that cannot make it.
const MAX_SUGGESTIONS: usize = 8;
const ROWS: usize = 40;
const COLUMNS: usize = 10;

pub enum Reply {
    Nothing,
    Say(BotMessage),
    Quit,
}

pub struct Protocol {
    nodes: usize,
    game: Option<TheirGame>,
}

/// The game as the other side has described it. It deals the pieces, so the well is only a board here.
struct TheirGame {
    well: Box<dyn Well>,
    hold: Option<Kind>,
    queue: VecDeque<Kind>,
    streak: Streak,
}

pub fn info() -> BotMessage {
    BotMessage::Info {
        name: "Fangkuai",
        version: env!("CARGO_PKG_VERSION"),
        author: "Fangkuai",
        features: Vec::new(),
    }
}

impl Protocol {
    pub fn new(nodes: usize) -> Protocol {
        Protocol { nodes, game: None }
    }

    /// A bad message changes nothing, but for a bad `start`, which leaves no game.
    pub fn hear(&mut self, line: &str) -> Result<Reply, Error> {
        let (name, message) = tbp::read(line)?;
        if name == "start" {
            self.game = None;
        }
        let reply = message.and_then(|message| self.answer(message));
        reply.map_err(|error| error.within(&name))
    }

    fn answer(&mut self, message: GameMessage) -> Result<Reply, Error> {
        let game = self.game.as_mut().ok_or(Error::NoGameStarted);
        match message {
            GameMessage::Rules => return Ok(Reply::Say(BotMessage::Ready)),
            GameMessage::Suggest => {
                return Ok(Reply::Say(BotMessage::Suggestion {
                    moves: game?.suggest(self.nodes),
                }));
            }
            GameMessage::Quit => return Ok(Reply::Quit),
            GameMessage::Play { r#move } => game?.play(&r#move)?,
            GameMessage::NewPiece { piece } => game?.queue.push_back(tbp::piece(&piece)?),
            GameMessage::Stop => self.game = None,
            GameMessage::Start(start) => self.game = Some(TheirGame::new(&start)?),
            GameMessage::Unknown => {}
        }
        Ok(Reply::Nothing)
    }
}

impl TheirGame {
    fn new(start: &StartMessage) -> Result<TheirGame, Error> {
        if start.board.len() != ROWS || start.board.iter().any(|row| row.len() != COLUMNS) {
            return Err(Error::ProtocolBoardSize);
        }
        let tile = |cell: &Option<String>| {
            if cell.is_some() {
                Tile::Grey
            } else {
                Tile::Empty
            }
        };
        let board = start
            .board
            .iter()
            .rev()
            .map(|row| row.iter().map(tile).collect())
            .collect();
        Ok(TheirGame {
            well: Edition::Modern.new_well(
                &Start {
                    board,
                    ..Start::default()
                },
                Levels::Stay,
            ),
            hold: start.hold.as_deref().map(tbp::piece).transpose()?,
            queue: start
                .queue
                .iter()
                .map(|name| tbp::piece(name))
                .collect::<Result<_, _>>()?,
            streak: Streak {
                clears: start.combo.min(u8::MAX.into()) as u8,
                chain: start.back_to_back.into(),
            },
        })
    }

    /// The protocol's rules have no half turn, so neither do these moves, nor the plans behind them.
    fn suggest(&self, nodes: usize) -> Vec<Move> {
        let Some(&falling) = self.queue.front() else {
            return Vec::new();
        };
        let pieces: Vec<Kind> = self
            .hold
            .iter()
            .chain(&self.queue)
            .copied()
            .take(1 + MAX_DEPTH)
            .collect();
        let board = Board::of(&*self.well);
        let mut spots = Vec::new();
        each_spot(&board, falling, Movement::SRS, &mut spots);
        if let Some(&other) = pieces.iter().take(2).find(|&&kind| kind != falling) {
            each_spot(&board, other, Movement::SRS, &mut spots);
        }
        let conditions = Conditions {
            movement: Movement::SRS,
            ..Conditions::of(&*self.well)
        };
        let search = Search::new(
            Value::to_play(Aim::Attack),
            conditions,
            Position::new(board, pieces[0], self.streak),
            if pieces.len() > 1 {
                &pieces[1..]
            } else {
                &pieces
            },
            &spots,
            nodes,
        );
        let mut moves = Vec::new();
        for index in search
            .finished()
            .ranking()
            .into_iter()
            .take(MAX_SUGGESTIONS)
        {
            moves.push(Move::new(
                Centred::of(spots[index].block()),
                spots[index].spin,
            ));
        }
        moves
    }

    fn play(&mut self, played: &Move) -> Result<(), Error> {
        let (piece, spin) = played.read()?;
        let block = piece.block();
        let highest_row = -self.well.rules().spare_rows;
        if block.collides(|cell| cell.0 < highest_row || self.well.is_blocked(cell)) {
            return Err(Error::DoesNotFit {
                piece: piece.kind.letter(),
                x: piece.x,
                y: piece.y,
            });
        }
        let falling = self.queue.front().copied().ok_or(Error::QueueIsEmpty)?;
        if piece.kind != falling {
            if Some(piece.kind) != self.hold.or(self.queue.get(1).copied()) {
                return Err(Error::OutOfReach(piece.kind.letter()));
            }
            if self.hold.replace(falling).is_none() {
                self.queue.pop_front();
            }
        }
        self.queue.pop_front();
        let clear = Clear {
            lines: self.well.put(Some(block)).count_ones(),
            spin,
            has_garbage: false,
            is_perfect: false,
            time: 0,
        };
        self.streak
            .score(&clear, self.well.rule_set(), Decimal::whole);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn started(hold: Value, queue: Value) -> Protocol {
        let mut board = vec![vec![Value::Null; 10]; 40];
        for row in &mut board[..4] {
            row[..9].fill("G".into());
        }
        let mut bot = Protocol::new(500);
        let start = json!({"type": "start", "hold": hold, "queue": queue, "combo": 0, "back_to_back": false, "board": board});
        assert!(matches!(bot.hear(&start.to_string()), Ok(Reply::Nothing)));
        bot
    }

    fn suggestion(bot: &mut Protocol) -> Value {
        let Ok(Reply::Say(reply)) = bot.hear(r#"{"type":"suggest"}"#) else {
            panic!("no suggestion")
        };
        json!(reply)["moves"].clone()
    }

    #[test]
    fn it_takes_the_perfect_clear_with_the_piece_in_hand_in_hold_or_next() {
        for (hold, queue) in [
            (json!(null), json!(["I"])),
            (json!("I"), json!(["S"])),
            (json!(null), json!(["S", "I"])),
        ] {
            let mut bot = started(hold, queue);
            let moves = suggestion(&mut bot);
            assert_eq!(
                moves[0]["location"],
                json!({"type": "I", "orientation": "east", "x": 9, "y": 2})
            );
            bot.hear(&json!({"type": "play", "move": moves[0]}).to_string())
                .unwrap();
            assert_eq!(suggestion(&mut bot), json!([]), "the queue is used up");
            assert!(bot.game.unwrap().well.board().is_empty());
        }
    }

    #[test]
    fn bad_messages_are_named_and_unknown_ones_ignored() {
        let mut bot = started(json!(null), json!(["T", "O"]));
        let play = |kind: &str, y: i32| {
            let location = json!({"type": kind, "orientation": "north", "x": 4, "y": y});
            json!({"type": "play", "move": {"location": location, "spin": "none"}}).to_string()
        };
        for (message, error) in [
            ("{", "not valid JSON at column 1"),
            ("[]", "a message must be an object with a type"),
            (
                r#"{"type":"new_piece","piece":"Q"}"#,
                "new_piece: there is no piece 'Q'",
            ),
            (&play("T", -1), "play: T does not fit at x 4, y -1"),
            (
                &play("S", 4),
                "play: S is neither falling nor within reach of hold",
            ),
            (
                r#"{"type":"start","queue":[],"board":[]}"#,
                "start: board must be 40 rows of 10 cells",
            ),
            (r#"{"type":"suggest"}"#, "suggest: no game has been started"),
        ] {
            assert_eq!(
                bot.hear(message)
                    .err()
                    .map(|error| error.to_string())
                    .as_deref(),
                Some(error)
            );
        }
        assert!(matches!(
            bot.hear(r#"{"type":"dance"}"#),
            Ok(Reply::Nothing)
        ));
    }
}
