//! What the coach has worked out. Each side of each round is judged once, and everything else is a sum over those
//! reviews. All of it can be worked out again, so a failed write is not reported.

use super::backup::Backup;
use super::summary::FileId;
use super::{REVIEWS, Store};
use crate::coach::{COACH_VERSION, Judgement};
use crate::formats::to_json;
use crate::jobs::Progress;
use crate::report::SideFindings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Every side's sums in one file, so that a report on a thousand games opens at once.
pub(super) const SUMS: &str = "reviews/sums.json";

/// Of one game, by `part_name`.
pub type Reviews = BTreeMap<String, Vec<Judgement>>;
/// By `side_name`.
pub type Sums = BTreeMap<String, SideFindings>;

#[derive(Deserialize, Serialize)]
struct File<Contents> {
    coach: u32,
    of: Contents,
}

/// Both count from 1.
pub fn part_name(round: usize, player: usize) -> String {
    format!("{round}.{player}")
}

/// `side` is a place in the game's summary.
pub fn side_name(game: FileId, side: usize) -> String {
    format!("{:016x}.{side}", game.0)
}

pub(super) fn path(game: FileId) -> String {
    format!("{REVIEWS}/game-{:016x}.json", game.0)
}

pub(super) fn is_path(name: &str) -> bool {
    let digits = name
        .trim_start_matches("reviews/game-")
        .trim_end_matches(".json");
    name == SUMS || u64::from_str_radix(digits, 16).is_ok_and(|id| path(FileId(id)) == name)
}

/// Another coach's file holds nothing for this one.
fn parse<T: DeserializeOwned>(bytes: Option<Vec<u8>>) -> BTreeMap<String, T> {
    match serde_json::from_slice(&bytes.unwrap_or_default()) {
        Ok(File {
            coach: COACH_VERSION,
            of,
        }) => of,
        _ => BTreeMap::new(),
    }
}

impl Store {
    async fn worked_out<T: DeserializeOwned>(&self, path: &str) -> BTreeMap<String, T> {
        self.fetched(path).await;
        parse(self.read(path).unwrap_or_default())
    }

    fn keep_worked_out(&self, path: &str, of: &impl Serialize) {
        let file = to_json(&File {
            coach: COACH_VERSION,
            of,
        });
        let _ = self.host.write(path, file.as_bytes(), false);
    }

    async fn add_worked_out<T: DeserializeOwned + Serialize>(
        &self,
        path: &str,
        more: BTreeMap<String, T>,
    ) {
        if !more.is_empty() {
            let mut all = self.worked_out(path).await;
            all.extend(more);
            self.keep_worked_out(path, &all);
        }
    }

    pub async fn reviews(&self, game: FileId) -> Reviews {
        self.worked_out(&path(game)).await
    }

    pub async fn add_reviews(&self, game: FileId, more: Reviews) {
        self.add_worked_out(&path(game), more).await
    }

    /// It also removes what an older coach left under other names.
    pub async fn sums(&self) -> Sums {
        let paths = self
            .list(REVIEWS)
            .into_iter()
            .map(|name| format!("{REVIEWS}/{name}"));
        for old in paths.filter(|path| path.ends_with(".json") && !is_path(path)) {
            self.remove(&old);
        }
        self.worked_out(SUMS).await
    }

    pub fn keep_sums(&self, sums: &Sums) {
        self.keep_worked_out(SUMS, sums);
    }

    pub(super) async fn take_reviews_from(&self, backup: &Backup, progress: &Progress) {
        for path in backup.files.keys().filter(|path| is_path(path)) {
            match path == SUMS {
                true => {
                    self.add_worked_out(path, parse::<SideFindings>(backup.file(path)))
                        .await
                }
                false => {
                    self.add_worked_out(path, parse::<Vec<Judgement>>(backup.file(path)))
                        .await
                }
            }
            progress.pause().await;
        }
    }
}
