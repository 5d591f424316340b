//! Holding back a share of one player's attack.

#[derive(Clone, Copy)]
pub struct Handicap {
    percent: u64,
    /// Hundredths of a row that have not yet made a whole one.
    left_over: u64,
}

impl Handicap {
    pub fn of(percent: u8) -> Handicap {
        Handicap {
            percent: percent.into(),
            left_over: 0,
        }
    }

    /// The rows of an attack that arrive. No part of a row is lost, so small attacks count as fully as large ones.
    pub fn lets_through(&mut self, rows: u64) -> u64 {
        let hundredths = self.left_over + rows * (100 - self.percent);
        self.left_over = hundredths % 100;
        hundredths / 100
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::sim::end_of_line;

    #[test]
    fn only_a_share_of_the_attack_arrives() {
        let arrived = |handicaps: &str| {
            let board = vec!["#########."; 9];
            let presses = (1..).zip("TRRRRHTRRRRH".chars());
            let keys = Vec::from_iter(presses.map(|(nth, key)| (50 * nth, key, 50 * nth + 10)));
            let line = serde_json::json!({
                "edition": "modern", "mode": "versus", "board": board, "pieces": "I I O",
                "keys": keys, "rival_keys": [], "until": 1000,
                "handicaps": handicaps.parse::<serde_json::Value>().unwrap(),
            });
            let play = end_of_line(&line.to_string())?;
            Ok::<_, crate::error::Error>(play.seats[1].well.waiting_count())
        };
        // Two quads send 4 and 5.
        assert_eq!(arrived("[0, 50]"), Ok(9));
        assert_eq!(arrived("[50, 0]"), Ok(4));
        assert_eq!(arrived("[66, 0]"), Ok(3));
        assert_eq!(arrived("[100, 0]"), Ok(0));
        let refusal = arrived("[101, 0]").unwrap_err().to_string();
        assert!(refusal.contains("handicaps"), "{refusal}");
    }
}
