//! Random input through every screen. `MONKEY_EVENTS=10000000 cargo test monkey -- --include-ignored` runs it for longer.

use super::*;
use crate::listed::Listed;
use crate::store::{GameId, SaveState, Store};
use std::collections::BTreeSet;

const PASTES: [&str; 8] = [
    include_str!("../../../tests/formats/4/challenge-link.txt"),
    include_str!("../../../tests/formats/3/puzzle-link.txt"),
    "v115@vhBxSJAAA",
    "v115@9gI8AeI8AeI8AeI8Ke5IJ",
    "v115@flAgH",
    r#"{"edition":"duel","keys":[[5,"D",900]],"rival_keys":[],"until":99000}"#,
    r#"{"edition":"modern","mode":"dig","garbage":[[30,1]],"keys":[[0,"H",0],[0,"H",0]],"until":1}"#,
    "\u{0}\u{1b}\u{1f600}",
];

const DEEP_SCREENS: [&str; 12] = [
    "Bot",
    "Modern, Under fire",
    "Play a friend, Daily",
    "Play a friend, Join",
    "Train, Progress",
    "Settings, Handling",
    "Train, Board editor",
    "Train, My mistakes",
    "Train, Openers",
    "Train, An empty well",
    "Train, Finesse",
    "Train, Lesson",
];

fn random_input(rng: &mut Rng, (w, h): (f32, f32)) -> Vec<Input> {
    let common = [
        "Left", "Right", "Up", "Down", "Down", "Enter", "Enter", "Space", "Escape",
    ];
    let source = match rng.pick(10) {
        0 => Source::Pad(rng.pick(3) as u8, Button::ALL[rng.pick(Button::ALL.len())]),
        1..4 => Source::Key(Key::ALL[rng.pick(Key::ALL.len())]),
        _ => key(common[rng.pick(common.len())]),
    };
    let at = (
        rng.pick(1100) as f32 / 1000.0 * w - 5.0,
        rng.pick(1100) as f32 / 1000.0 * h - 5.0,
    );
    let id = rng.pick(3) as u64;
    let is_finger = rng.pick(2) == 0;
    let pointer = |phase: PointerPhase| {
        Input::Pointer(Pointer {
            id,
            phase,
            at,
            is_finger,
        })
    };
    match rng.pick(1000) {
        0..450 => vec![Input::Press(source), Input::Release(source)],
        450..500 => vec![Input::Press(source)],
        500..600 => vec![Input::Release(source)],
        600..800 => vec![pointer(PointerPhase::Down), pointer(PointerPhase::Up)],
        800..970 => vec![pointer(
            [
                PointerPhase::Down,
                PointerPhase::Move,
                PointerPhase::Move,
                PointerPhase::Up,
                PointerPhase::Cancel,
            ][rng.pick(5)],
        )],
        970..990 => vec![Input::Wheel(rng.pick(9) as f32 - 4.0)],
        990..995 => vec![Input::Unfocus],
        995..998 => vec![Input::Copy],
        998 => vec![
            Input::Typed('a'),
            Input::Paste("localhost/23456789abcdefgh".into()),
        ],
        _ => vec![Input::Paste(PASTES[rng.pick(PASTES.len())].into())],
    }
}

/// Random places seldom hit the small buttons that lead to the deeper screens.
fn click_on_some_item(rng: &mut Rng, app: &App) -> Vec<Input> {
    let layout = screen::layout(&app.top().screen, &app.services);
    let places = Description::of("", &layout).places;
    if places.is_empty() {
        return Vec::new();
    }
    let at = places[rng.pick(places.len())].scaled(app.unit).centre();
    [PointerPhase::Down, PointerPhase::Up]
        .map(|stage| finger(stage, at))
        .into()
}

/// Esc must lead back to the game, and Esc and Enter from there to one that runs.
fn find_the_way_out(rig: &mut Rig) {
    rig.frame(10, [Input::Unfocus]);
    for _ in 0..12 {
        if !rig.app.over.is_empty() {
            rig.keys("Escape");
        }
    }
    assert!(rig.app.over.is_empty(), "stuck at {:?}", rig.texts());
    for _ in 0..10 {
        if rig.phase() == Phase::Running {
            return;
        }
        rig.keys("Enter");
        rig.wait(1300);
    }
    panic!("stuck in {:?} at {:?}", rig.phase(), rig.texts());
}

#[test]
#[ignore = "long"]
fn a_monkey_breaks_nothing_and_can_always_leave() {
    let wanted: usize =
        std::env::var("MONKEY_EVENTS").map_or(60_000, |events| events.parse().unwrap());
    let mut rng = Rng(1);
    let mut events = 0;
    let mut sessions = 0;
    let mut screens = BTreeSet::new();
    let mut canvas = Canvas::default();
    let mut memory = Memory::default();
    // No key leads to the screens of files, so the last sessions begin with these.
    let mut drops = vec![imports::a_match(), library::a_year_of_files(6)];
    while events < wanted || !drops.is_empty() {
        let platform = [
            Platform::Browser,
            Platform::Desktop,
            Platform::Browser,
            Platform::Terminal,
        ][rng.pick(4)];
        let queries = [
            "",
            "",
            "?edition=duel",
            "?edition=console",
            "?mode=dig",
            "?mode=versus",
        ];
        let mut rig = Rig::on_platform(
            platform,
            &memory,
            queries[rng.pick(if platform == Platform::Terminal { 4 } else { 6 })],
        );
        assert!(
            !rig.notices()
                .iter()
                .any(|notice| notice.contains(".json") || notice.contains(".toml")),
            "{:?}",
            rig.notices()
        );
        if events >= wanted {
            rig.frame(10, Vec::from_iter(drops.pop()));
        } else if platform != Platform::Terminal {
            // Chance alone seldom gets this deep.
            rig.app.services.set_lang(Lang::En);
            rig.keys("Escape");
            rig.clicks(DEEP_SCREENS[sessions % DEEP_SCREENS.len()]);
            sessions += 1;
        }
        for _ in 0..1000 {
            screens.insert(rig.screen().name);
            let mut inputs: Vec<Input> = (0..rng.pick(4))
                .flat_map(|_| random_input(&mut rng, rig.app.size))
                .collect();
            if rng.pick(3) == 0 {
                inputs = click_on_some_item(&mut rng, &rig.app);
            }
            inputs.retain(|input| {
                platform != Platform::Terminal
                    || matches!(input, Input::Press(_) | Input::Release(_) | Input::Unfocus)
            });
            events += inputs.len();
            match rng.pick(200) {
                0 => rig
                    .app
                    .resize((rng.pick(3) as f32, rng.pick(3) as f32), 1.0),
                1..4 => rig.app.resize(
                    (rng.pick(2500) as f32, rng.pick(1500) as f32),
                    1.0 + rng.pick(5) as f32 / 2.0,
                ),
                4 => find_the_way_out(&mut rig),
                _ => {}
            }
            rig.frame(
                [0, 1, 16, 16, 16, 16, 250, 250, 5000, -70_000, 9_000_000_000][rng.pick(11)],
                inputs,
            );
            rig.requests.clear();
            if rng.pick(8) == 0 {
                rig.app.draw(&mut canvas);
                assert!(canvas.quads.iter().all(|quad| {
                    (quad.place.x + quad.place.y + quad.place.w + quad.place.h).is_finite()
                }));
                assert!(platform != Platform::Terminal || !rig.app.grid().lines.is_empty());
            }
        }
        if rng.pick(20) == 0 {
            memory = Memory::default();
        }
    }
    // A habit's screen needs ten reviewed rounds, which the monkey seldom waits for.
    screens.retain(|name| !name.contains("::habit::"));
    assert_eq!(
        screens.len(),
        31,
        "the monkey has been through every screen: {screens:?}"
    );
}

/// One accident or another, to one of two copies that share their storage.
fn have_an_accident(rng: &mut Rng, rig: &mut Rig) {
    let queries = ["", "?edition=duel", "?mode=zen", "?mode=sprint", "?seed=3"];
    let query = queries[rng.pick(queries.len())];
    let is_storage_sound = rig.memory.0.borrow().read_only.is_none();
    // Deleting a game on purpose is no accident. Those screens are known by their English words.
    rig.app.services.set_lang(Lang::En);
    if rig.shows("goes for good") || rig.shows("Export Delete") || rig.shows("A false start") {
        return rig.keys("Escape");
    }
    match rng.pick(40) {
        // What is only in memory cannot outlast the program.
        0 if is_storage_sound => *rig = rig.reload(query),
        1 if is_storage_sound => {
            rig.frame(10, [Input::Close]);
            *rig = Rig::on(&rig.memory, query);
        }
        2 => {
            rig.memory.0.borrow_mut().read_only =
                [Some(""), Some("replays/"), Some("saves/"), None, None, None][rng.pick(6)]
        }
        3 | 4 => rig.frame(10, [Input::Unfocus]),
        5 if rig.phase() == Phase::Running
            && rig.app.depth() == 0
            && rig.setup().is_person(0)
            && !rig.is_a::<Drill>()
            && !rig.play().mode.wipes_when_full =>
        {
            rig.lose()
        }
        6..16 if !rig.shows("Delete") => {
            let tap = click_on_some_item(rng, &rig.app);
            rig.frame(600, tap.clone());
            rig.frame(100, tap);
        }
        _ => rig.keys(
            [
                "Escape", "Enter", "P", "R", "Space", "Down", "Left", "Space",
            ][rng.pick(8)],
        ),
    }
}

#[test]
fn no_accident_loses_a_played_game_or_records_one_twice() {
    let events: usize =
        std::env::var("MONKEY_EVENTS").map_or(60_000, |events| events.parse().unwrap());
    let mut games = 0;
    for seed in 0..events as u64 / 1000 {
        let memory = Memory::default();
        let mut rng = Rng(seed);
        let mut copies = [Rig::on(&memory, ""), Rig::on(&memory, "")];
        let mut played = BTreeSet::<GameId>::new();
        for _ in 0..300 {
            let rig = &mut copies[usize::from(rng.pick(4) == 0)];
            let before = (rig.played_id(), rig.setup().start.seed, rig.play().now());
            have_an_accident(&mut rng, rig);
            let after = rig.played_id();
            // A game that both copies have played on goes on under a new id.
            if let (Some(id), seed, time) = before
                && after.is_some()
                && rig.setup().start.seed == seed
                && rig.play().now() >= time
            {
                played.remove(&id);
            }
            played.extend(after);
        }
        memory.0.borrow_mut().read_only = None;
        for rig in &mut copies {
            rig.frame(10, [Input::Close]);
        }
        let store = Store::new(Rc::new(memory));
        assert!(
            played
                .iter()
                .all(|&id| store.state_of(id) != SaveState::Nothing),
            "seed {seed}"
        );
        let counted: Vec<_> = store
            .replays()
            .into_iter()
            .filter(|entry| entry.figure.is_some())
            .collect();
        let ids: BTreeSet<GameId> = counted.iter().map(|entry| entry.id).collect();
        assert_eq!(ids.len(), counted.len(), "seed {seed}");
        games += played.len();
    }
    assert!(games > events / 1000);
}
