use super::*;
use crate::game::Rng;

/// Every order and every place, with nothing skipped or remembered.
fn brute_force(
    board: Board,
    rows: u32,
    queue: &[Kind],
    movement: Movement,
    use_hold: bool,
) -> bool {
    if rows == 0 {
        return true;
    }
    (0..queue.len().min(1 + usize::from(use_hold))).any(|i| {
        let mut rest = queue.to_vec();
        let mut spots = Vec::new();
        each_spot(&board, rest.remove(i), movement, &mut spots);
        spots
            .into_iter()
            .filter(|spot| spot.top() <= rows)
            .any(|spot| {
                let mut board = board;
                let rows = rows - board.lock(spot);
                brute_force(board, rows, &rest, movement, use_hold)
            })
    })
}

/// A stack of random pieces that lacks `pieces` more.
fn nearly_full(rng: &mut Rng, pieces: usize) -> (Board, u32) {
    'again: loop {
        let mut board = Board::EMPTY;
        let mut rows = [4, 6][rng.pick(2)];
        while pieces_to_clear(&board, rows) != Some(pieces) {
            let mut spots = Vec::new();
            each_spot(&board, Kind::ALL[rng.pick(7)], Movement::SRS, &mut spots);
            spots.retain(|spot| spot.top() <= rows);
            spots.sort_by_key(|&spot| {
                let mut after = board;
                let rows = rows - after.lock(spot);
                Gaps::of(&after, rows).raggedness()
            });
            let Some(&spot) = spots.get(rng.pick(2)) else {
                continue 'again;
            };
            rows -= board.lock(spot);
        }
        return (board, rows);
    }
}

#[test]
fn it_agrees_with_trying_everything() {
    let mut rng = Rng(1);
    let mut solved = 0;
    for case in 0..240 {
        let pieces = 2 + case % 3;
        // Most random stacks are hopeless, which would test little.
        let is_hopeful = |(board, rows): &(Board, u32)| {
            case % 5 == 0 || Gaps::of(board, *rows).raggedness() < 8 + 6 * pieces as u32
        };
        let (board, rows) = std::iter::repeat_with(|| nearly_full(&mut rng, pieces))
            .find(is_hopeful)
            .unwrap();
        let movement = [Movement::SRS, Movement::STANDARD][rng.pick(2)];
        let use_hold = rng.pick(4) > 0;
        let mut solver = Solver::new(movement, use_hold, u64::MAX);
        for _ in 0..[60, 30, 4][pieces - 2] {
            let queue: Vec<Kind> = (0..pieces + rng.pick(2))
                .map(|_| Kind::ALL[rng.pick(7)])
                .collect();
            let solution = solver.solution(&board, rows, &queue).unwrap();
            assert_eq!(
                solution.is_some(),
                brute_force(board, rows, &queue, movement, use_hold),
                "{board:?} {queue:?}"
            );
            if let Some(spots) = solution {
                let mut board = board;
                assert_eq!(
                    spots.iter().map(|&spot| board.lock(spot)).sum::<u32>(),
                    rows
                );
                assert!(board.is_empty());
                solved += 1;
            }
        }
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn a_search_that_runs_out_of_steps_carries_on_to_the_same_answer() {
    let queue: Vec<Kind> = "SZTOILJZSTO"
        .chars()
        .filter_map(Kind::from_letter)
        .collect();
    let solver = |steps| Solver::new(Movement::SRS, true, steps);
    let at_once = solver(u64::MAX).can_clear(&Board::EMPTY, 4, &queue);
    let mut slow = solver(10);
    assert_eq!(slow.can_clear(&Board::EMPTY, 4, &queue), Err(OutOfSteps));
    let bit_by_bit = (0..100_000).find_map(|_| {
        slow.steps = 5000;
        slow.can_clear(&Board::EMPTY, 4, &queue).ok()
    });
    assert_eq!(bit_by_bit, at_once.ok());
}
