//! Going to another time, piece or moment of the round.

use super::{Showing, Study};
use crate::coach;
use crate::game::Millis;

/// How far from the middle of a fault's dot a press still means that fault.
const DOT_REACH: f32 = 7.0;

impl Study {
    pub(super) fn seek_quarters(&mut self, quarters: Millis) {
        self.quarters = quarters.clamp(0, 4 * self.round.recording.length());
        (self.play, _) = self.round.recording.seek(self.time());
        let turns = &self.review().turns;
        self.piece = turns
            .partition_point(|turn| turn.appeared.time <= self.time())
            .saturating_sub(1);
        self.lines.clear();
    }

    /// Past the last piece is the end of the game.
    pub(super) fn show(&mut self, piece: usize) {
        let Some(turn) = self.review().turns.get(piece) else {
            self.showing = Showing::Replay { is_playing: false };
            return self.seek_quarters(Millis::MAX);
        };
        self.seek_quarters(4 * (turn.appeared.time + 1));
        self.piece = piece;
        self.showing = Showing::Move;
        self.find_lines();
    }

    pub(super) fn find_lines(&mut self) {
        let review = self.review();
        let Some(verdict) = review.verdicts.get(self.piece) else {
            return;
        };
        let well = &*review.turns[self.piece].before;
        let better = verdict
            .better
            .iter()
            .map(|better| coach::better_line(well, review.mode, better.placement));
        self.lines = better.chain([review.played_line(self.piece)]).collect();
    }

    pub(super) fn follow_the_coach(&mut self) {
        let review = self.review();
        let is_lost = review.turns.last().is_some_and(|turn| turn.lost);
        let mistake = review
            .verdicts
            .iter()
            .position(|verdict| verdict.grade >= coach::Grade::Mistake);
        let piece = match review.loss() {
            Some(loss) => loss
                .named_pieces()
                .first()
                .copied()
                .unwrap_or(review.turns.len() - 1),
            None if is_lost => review.turns.len() - 1,
            None => mistake.unwrap_or(0),
        };
        if piece != self.piece || self.lines.is_empty() {
            self.show(piece);
        }
    }

    pub(super) fn step_piece(&mut self, step: i32) {
        let is_at_the_end = matches!(self.showing, Showing::Replay { .. })
            && self.time() >= self.round.recording.length();
        self.show((self.piece + usize::from(is_at_the_end)).saturating_add_signed(step as isize));
    }

    pub(super) fn step_moment(&mut self, step: i32) {
        let moments = self.moments();
        let next = match step > 0 {
            true => moments
                .iter()
                .find(|&&piece| piece > self.piece)
                .or(moments.first()),
            false => moments
                .iter()
                .rfind(|&&piece| piece < self.piece)
                .or(moments.last()),
        };
        self.show(next.copied().unwrap_or(self.piece));
    }

    pub(super) fn toggle(&mut self) {
        if self.is_playing() {
            return self.show(self.piece);
        }
        if self.time() >= self.round.recording.length() {
            self.seek_quarters(0);
        }
        self.showing = Showing::Replay { is_playing: true };
    }

    /// The fault whose dot is nearest to a place on the timeline, if that is on it.
    fn fault_at(&self, share: f32, width: f32) -> Option<usize> {
        let review = self.review();
        let length = self.round.recording.length().max(1) as f32;
        let distance = |piece: usize| {
            let turn = &review.turns[piece];
            let locked = turn.appeared.time.max(0) + turn.time;
            (locked as f32 / length - share).abs() * width
        };
        let faults = (0..review.verdicts.len())
            .filter(|&piece| review.verdicts[piece].grade >= coach::Grade::Mistake);
        let nearest = faults.min_by(|&one, &other| distance(one).total_cmp(&distance(other)));
        nearest.filter(|&piece| distance(piece) <= DOT_REACH)
    }

    pub(super) fn seek(&mut self, share: f32, width: f32) {
        let is_at_an_end = share == 0.0 || share == 1.0;
        if !is_at_an_end && let Some(fault) = self.fault_at(share, width) {
            return self.show(fault);
        }
        let length = self.round.recording.length();
        self.seek_quarters(4 * (f64::from(share) * length as f64).round() as Millis);
        if self.time() >= length {
            self.showing = Showing::Replay { is_playing: false };
        } else if !self.is_playing() {
            self.show(self.piece);
        }
    }
}
