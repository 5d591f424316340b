//! `modern` at its big moments. `PICTURES=folder cargo test moments` leaves a picture of each.

use crate::formats::sim;
use crate::frame::paint::{Canvas, Sprite, contrast, rasterise, rect, rgb, save_png};
use crate::frame::{Look, View, draw};
use crate::game::Millis;
use crate::listed::Listed;
use crate::play::{Recording, Timeline};
use crate::store::themes::ThemeName;
use crate::words::Lang;
use serde_json::{Value, json};

/// Each ends with a lock at 100 ms.
fn moments() -> Vec<(String, Value)> {
    let well = |rows| vec![".#########"; rows];
    let i_down_the_left = json!([
        [1, "B", 1],
        [2, "L", 2],
        [3, "L", 3],
        [4, "L", 4],
        [5, "L", 5],
        [100, "H", 100]
    ]);
    let quad =
        json!({"pieces": "I", "board": well(7), "keys": i_down_the_left, "back_to_back": true});
    let with = |mut line: Value, name: &str, value: Value| {
        line[name] = value;
        line
    };
    let mut into_the_slot = vec![json!([1, "T", 1])];
    into_the_slot.extend((2..24).map(|time| json!([time, "D", time])));
    into_the_slot.extend([json!([50, "T", 50]), json!([100, "H", 100])]);
    let spin = json!({"pieces": "T", "board": ["####......", "###...####", "####.#####", "#.########"], "keys": into_the_slot});
    let attack = with(
        with(quad.clone(), "mode", json!("versus")),
        "rival_keys",
        json!([[9, "H", 9]]),
    );
    let mut moments = vec![
        ("spin".into(), spin),
        (
            "perfect".into(),
            with(quad.clone(), "board", json!(well(4))),
        ),
        (
            "danger".into(),
            json!({"pieces": "O", "board": well(15), "keys": [[100, "H", 100]]}),
        ),
        (
            "loss".into(),
            json!({"pieces": "O", "board": well(20), "keys": [[100, "H", 100]]}),
        ),
        ("win".into(), with(attack.clone(), "board", json!(well(20)))),
        ("attack".into(), attack),
    ];
    for level in 1..=7 {
        moments.push((
            format!("quad at level {level}"),
            with(quad.clone(), "level", json!(level)),
        ));
    }
    moments
}

fn each_frame(ages: &[Millis], mut check: impl FnMut(&str, Canvas, &View)) {
    for (name, mut line) in moments() {
        line["edition"] = json!("modern");
        line["until"] = json!(101);
        let game = Timeline::new(sim::read_line(&line.to_string()).unwrap().replay);
        for (theme, age) in ThemeName::ALL[..4]
            .iter()
            .flat_map(|theme| ages.iter().map(move |age| (theme, age)))
        {
            for narrow in [false, true] {
                let view = View {
                    recent: game.landmarks(),
                    now: 100 + age,
                    look: Look {
                        narrow,
                        ..Look::default()
                    },
                    ..View::of(game.setup(), &game.outcome, Lang::En)
                };
                let (w, h) = view.size();
                let mut canvas = Canvas::default();
                canvas.begin((w, h));
                canvas.theme = theme.theme().unwrap();
                draw(&mut canvas, rect(0.0, 0.0, w, h), &view);
                check(
                    &format!("{name} {} {age} {narrow}", theme.word()).replace(' ', "-"),
                    canvas,
                    &view,
                );
            }
        }
    }
}

#[test]
fn text_over_the_backdrop_meets_wcag_aa_at_every_level() {
    let mut poor = Vec::new();
    each_frame(&[700], |name, mut canvas, _| {
        let is_glyph = |sprite| matches!(sprite, Sprite::Glyph { .. });
        let glyphs: Vec<_> = canvas
            .quads
            .extract_if(.., |quad| is_glyph(quad.sprite))
            .collect();
        // Confetti passes in a moment.
        canvas
            .quads
            .retain(|quad| quad.place.w.max(quad.place.h) > 9.0);
        let under = rasterise(&canvas);
        assert!(glyphs.len() > 20);
        let ratios = glyphs.iter().map(|glyph| {
            let (x, y) = glyph.shown.centre();
            let [r, g, b, _] = under.get_image_data()[y as usize * under.width() + x as usize];
            (
                contrast(glyph.colour, rgb(u32::from_be_bytes([0, r, g, b]))),
                x,
                y,
            )
        });
        let worst = ratios.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        poor.extend((worst.0 < 4.5).then(|| format!("{name}: {worst:?}")));
    });
    assert!(poor.is_empty(), "{poor:#?}");
}

#[test]
fn no_effect_of_a_game_in_play_hides_the_stack() {
    each_frame(&[30, 200, 450], |name, canvas, view| {
        if let Ok(folder) = std::env::var("PICTURES") {
            save_png(&canvas, &format!("{folder}/{name}.png"));
        }
        let tiles = canvas.quads.iter().enumerate().filter(|(_, quad)| {
            matches!(quad.sprite, Sprite::Tile { hollow: false, .. }) && quad.place.w == 30.0
        });
        for (i, tile) in tiles.filter(|_| !view.play.is_over()) {
            let mut over = canvas.quads[i + 1..]
                .iter()
                .filter(|quad| quad.colour.0[3] > 200);
            assert!(
                over.all(|quad| quad.shown.overlap(tile.shown) != tile.shown),
                "{name}"
            );
        }
    });
}
