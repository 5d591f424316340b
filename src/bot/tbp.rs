//! The Tetris Bot Protocol: a message in, and perhaps a message out.

use super::search::{Board, Position, Search, WEIGHTS, each_spot};
use crate::block::Kind;
use crate::centred::Centred;
use crate::game::{Spin, Streak};
use crate::text::{choose, printable, quoted};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;

pub const DEFAULT_NODES: u32 = 44_000;
pub const MOST_NODES: u32 = 20_000_000;
/// A longer queue is kept, but the search looks no further than this.
const MOST_DEPTH: usize = 8;
const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];

pub enum Reply {
    Nothing,
    Say(Value),
    Quit,
}

pub struct Protocol {
    nodes: usize,
    game: Option<Game>,
}

struct Game {
    /// From the floor up.
    rows: Vec<[bool; 10]>,
    hold: Option<Kind>,
    queue: VecDeque<Kind>,
    streak: Streak,
}

#[derive(Deserialize)]
struct StartMessage {
    hold: Option<String>,
    queue: Vec<String>,
    #[serde(default)]
    combo: u64,
    #[serde(default)]
    back_to_back: bool,
    board: Vec<Vec<Option<String>>>,
}

#[derive(Deserialize)]
struct MoveMessage {
    location: Location,
    spin: String,
}

#[derive(Deserialize)]
struct Location {
    r#type: String,
    orientation: String,
    x: i16,
    y: i16,
}

pub fn info() -> Value {
    json!({"type": "info", "name": "Fangkuai", "version": env!("CARGO_PKG_VERSION"), "author": "Fangkuai", "features": []})
}

fn piece(name: &str) -> Result<Kind, String> {
    name.parse()
        .ok()
        .and_then(Kind::from_letter)
        .ok_or_else(|| format!("there is no piece {}", quoted(name)))
}

fn fields<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, String> {
    T::deserialize(value).map_err(|error| printable(&error.to_string(), 120))
}

impl Protocol {
    pub fn new(nodes: usize) -> Protocol {
        Protocol { nodes, game: None }
    }

    /// A bad message changes nothing, but for a bad `start`, which leaves no game.
    pub fn hear(&mut self, line: &str) -> Result<Reply, String> {
        let message: Value = serde_json::from_str(line)
            .map_err(|error| format!("not valid JSON at column {}", error.column()))?;
        let kind = message["type"]
            .as_str()
            .ok_or("a message must be an object with a type")?;
        self.answer(kind, &message)
            .map_err(|error| format!("{kind}: {error}"))
    }

    fn answer(&mut self, kind: &str, message: &Value) -> Result<Reply, String> {
        let game = self.game.as_mut().ok_or("no game has been started");
        match kind {
            "rules" => return Ok(Reply::Say(json!({"type": "ready"}))),
            "suggest" => {
                return Ok(Reply::Say(
                    json!({"type": "suggestion", "moves": game?.suggest(self.nodes)}),
                ));
            }
            "quit" => return Ok(Reply::Quit),
            "play" => game?.play(&fields(message.get("move").ok_or("move is missing")?)?)?,
            "new_piece" => game?
                .queue
                .push_back(piece(message["piece"].as_str().ok_or("piece is missing")?)?),
            "stop" => self.game = None,
            "start" => {
                self.game = None;
                self.game = Some(Game::new(fields(message)?)?);
            }
            _ => {}
        }
        Ok(Reply::Nothing)
    }
}

impl Game {
    fn new(start: StartMessage) -> Result<Game, String> {
        if start.board.len() != 40 || start.board.iter().any(|row| row.len() != 10) {
            return Err("board must be 40 rows of 10 cells".into());
        }
        Ok(Game {
            rows: start
                .board
                .iter()
                .map(|row| std::array::from_fn(|x| row[x].is_some()))
                .collect(),
            hold: start.hold.as_deref().map(piece).transpose()?,
            queue: start
                .queue
                .iter()
                .map(|name| piece(name))
                .collect::<Result<_, _>>()?,
            streak: Streak {
                clears: start.combo.min(255) as u8,
                back_to_back: start.back_to_back,
            },
        })
    }

    fn suggest(&self, nodes: usize) -> Vec<Value> {
        let Some(&falling) = self.queue.front() else {
            return Vec::new();
        };
        let pieces: Vec<Kind> = self
            .hold
            .iter()
            .chain(&self.queue)
            .copied()
            .take(1 + MOST_DEPTH)
            .collect();
        let board = Board(std::array::from_fn(|x| {
            (0..32).fold(0, |bits, y| bits | u32::from(self.rows[y][x]) << y)
        }));
        let mut spots = Vec::new();
        each_spot(&board, falling, &mut spots);
        if let Some(&other) = pieces.iter().take(2).find(|&&kind| kind != falling) {
            each_spot(&board, other, &mut spots);
        }
        let position = Position {
            board,
            reserve: pieces[0],
            streak: self.streak,
            threat: 0,
        };
        let mut search = Search::new(&WEIGHTS, position, &pieces[1..], &spots, nodes);
        while !search.think(nodes) {}
        let describe = |(best, _): (usize, i32)| {
            let Centred { kind, facing, x, y } = Centred::of(spots[best].block());
            let location = json!({"type": kind.letter(), "orientation": ORIENTATIONS[usize::from(facing)], "x": x, "y": y});
            json!({"location": location, "spin": spots[best].spin.name()})
        };
        search.best().map(describe).into_iter().collect()
    }

    fn play(&mut self, MoveMessage { location, spin }: &MoveMessage) -> Result<(), String> {
        let kind = piece(&location.r#type)?;
        let facing = choose("orientation", &location.orientation, &[0, 1, 2, 3], |i| {
            ORIENTATIONS[usize::from(i)]
        })?;
        let spin = choose(
            "spin",
            spin,
            &[Spin::None, Spin::Mini, Spin::Full],
            Spin::name,
        )?;
        let placed = Centred {
            kind,
            facing,
            x: location.x.into(),
            y: location.y.into(),
        };
        let is_free = |(x, y): (i32, i32)| {
            self.rows
                .get(y as usize)
                .and_then(|row| row.get(x as usize))
                == Some(&false)
        };
        if !placed.cells().all(is_free) {
            return Err(format!(
                "{} does not fit at x {}, y {}",
                kind.letter(),
                placed.x,
                placed.y
            ));
        }
        let falling = self.queue.front().copied().ok_or("the queue is empty")?;
        if kind != falling {
            if Some(kind) != self.hold.or(self.queue.get(1).copied()) {
                return Err(format!(
                    "{} is neither falling nor within reach of hold",
                    kind.letter()
                ));
            }
            if self.hold.replace(falling).is_none() {
                self.queue.pop_front();
            }
        }
        self.queue.pop_front();
        for (x, y) in placed.cells() {
            self.rows[y as usize][x as usize] = true;
        }
        self.rows.retain(|row| *row != [true; 10]);
        self.streak.score(40 - self.rows.len() as u32, spin, false);
        self.rows.resize(40, [false; 10]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn started(hold: Value, queue: Value) -> Protocol {
        let mut board = vec![vec![Value::Null; 10]; 40];
        for y in 0..4 {
            board[y][..9].fill("G".into());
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
        reply["moves"].clone()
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
            assert!(bot.game.unwrap().rows.iter().all(|row| *row == [false; 10]));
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
            assert_eq!(bot.hear(message).err().as_deref(), Some(error));
        }
        assert!(matches!(
            bot.hear(r#"{"type":"dance"}"#),
            Ok(Reply::Nothing)
        ));
    }
}
