//! Every kind of task that a worker can be given.

use super::intake::ReadFile;
use crate::jobs::{answer, at_once};
use crate::report::judging::{JudgePieces, SumSide};
use crate::store::Examine;

/// All that a thread or a Web Worker does.
pub fn work(request: Vec<u8>, is_wanted: impl Fn() -> bool) -> Option<Vec<u8>> {
    at_once(is_wanted, async move |progress| {
        let answers = [
            answer::<ReadFile>(&request, &progress).await,
            answer::<Examine>(&request, &progress).await,
            answer::<JudgePieces>(&request, &progress).await,
            answer::<SumSide>(&request, &progress).await,
        ];
        answers.into_iter().flatten().next()
    })?
}
