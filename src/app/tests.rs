//! The whole app, driven with no window.

mod accidental_input;
mod board;
mod controls;
mod damage;
mod drill_judging;
mod editor;
mod first_visit;
mod friends;
mod imports;
mod inside;
mod keyboards;
mod league;
mod library;
mod looks;
mod monkey;
mod online;
mod people;
mod phones;
mod records;
mod recovery;
mod report;
mod saved_games;
mod screens;
mod storage;
mod study;
mod training;

use super::*;
use crate::block::Block;
use crate::editions::Edition;
use crate::error::Error;
use crate::frame::Phase;
use crate::frame::paint::{Canvas, Point};
use crate::game::Rng;
use crate::jobs::{Machine, Worker};
use crate::play::{Mode, Play, Setup};
use crate::store::settings::Settings;
use crate::store::{Batch, Given};
use crate::ui::{Button, Key, Layout, PointerPhase};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::task::{Poll, ready};

#[derive(Default)]
struct Disk {
    files: BTreeMap<String, Vec<u8>>,
    /// Names that start with this cannot be written.
    read_only: Option<&'static str>,
    /// The most bytes that it holds.
    room: Option<usize>,
    /// As a browser does, it packs replays, and answers what may be slow only when it is asked again.
    is_a_browser: bool,
    was_asked: bool,
    ticks: u64,
    clock: Millis,
    cores: usize,
    /// How many were given to workers.
    tasks: usize,
    unix_time: i64,
}

#[derive(Clone, Default)]
struct Memory(Rc<RefCell<Disk>>);

impl Memory {
    fn with(name: &str, bytes: impl Into<Vec<u8>>) -> Memory {
        let memory = Memory::default();
        memory
            .0
            .borrow_mut()
            .files
            .insert(name.into(), bytes.into());
        memory
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let disk = self.0.borrow();
        let within = |name: &String| Some(name.strip_prefix(folder)?[1..].to_owned());
        disk.files.keys().filter_map(within).collect()
    }

    fn take_time(&self) -> Poll<()> {
        let disk = &mut *self.0.borrow_mut();
        disk.was_asked = disk.is_a_browser && !disk.was_asked;
        if disk.was_asked {
            Poll::Pending
        } else {
            Poll::Ready(())
        }
    }

    fn duplicate(&self) -> Memory {
        let copy = Memory::default();
        copy.0.borrow_mut().files = self.0.borrow().files.clone();
        copy
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.0.borrow().files[name].clone()).unwrap()
    }
}

thread_local! {
    static GIVEN: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// A drop of these files.
fn files<B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (impl AsRef<str>, B)>) -> Input {
    let mut paths = Vec::new();
    for (name, bytes) in files {
        GIVEN.with_borrow_mut(|given| {
            paths.push(format!("{}/{}", given.len(), name.as_ref()).into());
            given.push(bytes.into());
        });
    }
    Input::Files(paths)
}

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Input {
    files([(name, bytes)])
}

struct MemoryBatch(Memory, Vec<(String, Vec<u8>)>);

impl Batch for MemoryBatch {
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.1.push((name.into(), bytes.into()));
        Ok(())
    }

    fn commit(&mut self) -> Poll<Result<(), Error>> {
        ready!(self.0.take_time());
        let before = self.0.0.borrow().files.clone();
        let mut files = self.1.iter();
        let written = files.try_for_each(|(name, bytes)| self.0.write(name, bytes, true));
        if written.is_err() {
            self.0.0.borrow_mut().files = before;
        }
        Poll::Ready(written)
    }
}

impl Machine for Memory {
    /// Each look at the clock uses up a frame's time, so a job stops at every pause.
    fn now(&self) -> Millis {
        self.0.borrow_mut().clock += 100;
        self.0.borrow().clock
    }

    fn cores(&self) -> usize {
        self.0.borrow().cores
    }

    /// A worker answers in the frame after it is asked.
    fn start(&self, request: &[u8]) -> Option<Worker> {
        self.cores().checked_sub(1)?;
        self.0.borrow_mut().tasks += 1;
        let answer = tasks::work(request.into(), || true);
        let mut answers = [Poll::Pending, Poll::Ready(answer)].into_iter();
        Some(Box::new(move || answers.next().unwrap()))
    }
}

impl Host for Memory {
    fn size(&self, name: &str) -> Option<usize> {
        self.0.borrow().files.get(name).map(Vec::len)
    }

    fn fetch(&self, name: &str) -> Poll<()> {
        match name.starts_with("replays/modern-imported") {
            true => self.take_time(),
            false => Poll::Ready(()),
        }
    }

    fn begin_batch(&self) -> Box<dyn Batch> {
        Box::new(MemoryBatch(self.clone(), Vec::new()))
    }

    fn packs_replays(&self) -> bool {
        self.0.borrow().is_a_browser
    }

    fn read_given(&self, path: &Path, limit: usize) -> Poll<Result<Given, Error>> {
        ready!(self.take_time());
        let number: usize = path.parent().unwrap().to_str().unwrap().parse().unwrap();
        Poll::Ready(Ok(GIVEN.with_borrow(|given| match &given[number] {
            bytes if bytes.len() > limit => Given::TooLong(bytes[..256].into()),
            bytes => Given::Whole(bytes.clone()),
        })))
    }

    fn stamp_at(&self, unix_time: i64) -> String {
        let time = chrono::DateTime::from_timestamp(unix_time, 0).unwrap();
        time.format("%Y-%m-%d-%H%M%S").to_string()
    }
    fn read(&self, name: &str, _: usize) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.0.borrow().files.get(name).cloned())
    }

    fn write(&self, name: &str, text: &[u8], _: bool) -> Result<(), Error> {
        let mut disk = self.0.borrow_mut();
        if disk
            .read_only
            .is_some_and(|prefix| name.starts_with(prefix))
        {
            return Err(std::io::Error::other("the disk is read-only").into());
        }
        let others: usize = disk
            .files
            .iter()
            .filter(|(other, _)| *other != name)
            .map(|(_, bytes)| bytes.len())
            .sum();
        if disk.room.is_some_and(|room| others + text.len() > room) {
            return Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into());
        }
        disk.ticks += 1;
        disk.files.insert(name.into(), text.into());
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> Result<(), Error> {
        let mut disk = self.0.borrow_mut();
        let bytes = disk.files.remove(from).unwrap();
        disk.files.insert(to.into(), bytes);
        Ok(())
    }

    fn remove(&self, name: &str) {
        self.0.borrow_mut().files.remove(name);
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, Error> {
        Ok(Memory::list(self, folder))
    }

    fn stamp(&self) -> String {
        let day = match self.unix_time() {
            0 => "2026-01-01".into(),
            time => self.stamp_at(time)[..10].to_owned(),
        };
        format!("{day}-{:06}", self.0.borrow().ticks % 1_000_000)
    }

    fn unix_time(&self) -> i64 {
        self.0.borrow().unix_time
    }

    fn random(&self) -> u64 {
        self.0.borrow_mut().ticks += 1;
        Rng(self.0.borrow().ticks).next()
    }
}

/// A screen as it is laid out.
pub struct Description {
    name: &'static str,
    targets: Vec<Target>,
    places: Vec<Rect>,
}

/// An item that can be used.
struct Target {
    label: String,
    place: Rect,
    /// The scroll that brings it into view.
    scroll: f32,
}

impl Description {
    fn of(name: &'static str, layout: &Layout) -> Description {
        let mut targets = Vec::new();
        for (i, placed) in layout.items.iter().enumerate() {
            if placed.item.is_usable() {
                targets.push(Target {
                    label: placed.item.label.clone(),
                    place: placed.place,
                    scroll: layout.reveal(i, 0.0),
                });
            }
        }
        Description {
            name,
            targets,
            places: layout.items.iter().map(|placed| placed.place).collect(),
        }
    }
}

struct Rig {
    app: App,
    memory: Memory,
    now: Millis,
    requests: Vec<Request>,
}

fn key(name: &str) -> Source {
    Source::Key(Key::named(name).unwrap())
}

fn finger(phase: PointerPhase, at: Point) -> Input {
    Input::Pointer(Pointer {
        id: 1,
        phase,
        at,
        is_finger: true,
    })
}

impl Rig {
    /// Starts as the page would with this query.
    fn new(query: &str) -> Rig {
        Rig::on(&Memory::default(), query)
    }

    fn on(memory: &Memory, query: &str) -> Rig {
        Rig::on_platform(Platform::Browser, memory, query)
    }

    fn on_platform(platform: Platform, memory: &Memory, query: &str) -> Rig {
        Rig::visiting(platform, memory, query, None)
    }

    /// As the browser does it: the page is put away, and then loaded at the same address.
    fn reload(&mut self, query: &str) -> Rig {
        self.frame(10, [Input::Unfocus]);
        Rig::visiting(
            Platform::Browser,
            &self.memory,
            query,
            Some(self.app.visit()),
        )
    }

    fn visiting(
        platform: Platform,
        memory: &Memory,
        query: &str,
        visit: Option<HistoryState>,
    ) -> Rig {
        let (query, fragment) = query.split_at(query.find('#').unwrap_or(query.len()));
        let launch = Launch {
            visit,
            ..Launch::from_address(query, fragment)
        };
        let mut app = App::new(Rc::new(memory.clone()), platform, launch);
        app.resize((525.0, 660.0), 1.0);
        let mut rig = Rig {
            app,
            memory: memory.clone(),
            now: 0,
            requests: Vec::new(),
        };
        rig.frame(0, []);
        rig
    }

    fn replays(&self) -> Vec<crate::store::records::Entry> {
        self.app.services.store.replays()
    }

    fn frame(&mut self, after: Millis, inputs: impl Into<Vec<Input>>) {
        self.now += after;
        self.app.frame(self.now, inputs.into());
        self.requests.extend(self.app.take_requests());
    }

    /// Gives an input, and lets any job that it starts come to its end.
    fn give(&mut self, input: Input) {
        self.frame(10, [input]);
        self.finish_working();
    }

    fn finish_working(&mut self) {
        while self.screen().name.ends_with("Working") {
            self.frame(10, []);
        }
    }

    fn wait(&mut self, time: Millis) {
        for _ in 0..time / 20 {
            self.frame(20, []);
        }
    }

    fn keys(&mut self, names: &str) {
        for name in names.split(' ') {
            self.frame(10, [Input::Press(key(name)), Input::Release(key(name))]);
        }
    }

    fn tap(&mut self, at: Point) {
        self.frame(10, [finger(PointerPhase::Down, at)]);
        self.frame(10, [finger(PointerPhase::Up, at)]);
    }

    fn screen(&self) -> Description {
        let top = &self.app.top().screen;
        Description::of(top.name(), &screen::layout(top, &self.app.services))
    }

    /// Where the item whose label starts like this is, after scrolling to it.
    fn find(&mut self, label: &str) -> Point {
        let targets = self.screen().targets.into_iter();
        let found = targets
            .filter(|target| target.label.starts_with(label))
            .min_by_key(|target| target.label != label);
        let Target { place, scroll, .. } =
            found.unwrap_or_else(|| panic!("no {label} among {:?}", self.texts()));
        for by in [-1e6, scroll] {
            self.app
                .with_top(|screen, services| screen.scroll(by, services));
        }
        (
            (place.right() - 12.0) * self.app.unit,
            (place.centre().1 - scroll) * self.app.unit,
        )
    }

    fn click_at(&mut self, at: Point) {
        self.frame(
            10,
            [PointerPhase::Down, PointerPhase::Up].map(|phase| {
                Input::Pointer(Pointer {
                    id: 0,
                    phase,
                    at,
                    is_finger: false,
                })
            }),
        );
    }

    fn click(&mut self, label: &str) {
        self.app.guard = TapGuard::default();
        self.app.last_tap = TapGuard::default();
        let at = self.find(label);
        self.click_at(at);
    }

    /// Clicks each of some labels, with commas between them.
    fn clicks(&mut self, labels: &str) {
        for label in labels.split(", ") {
            self.click(label);
        }
    }

    fn live(&mut self) -> &mut live::LiveGame {
        let table = self.app.game.screen.table_mut();
        table.begin();
        &mut table.game
    }

    fn is_a<Kind: GameScreen>(&self) -> bool {
        self.app.game.screen.as_a::<Kind>().is_some()
    }

    fn seen<T>(&self, look: impl FnMut(&frame::View) -> T) -> T {
        self.app.game.screen.with_view(&self.app.services, look)
    }

    fn hinted(&self) -> Option<Block> {
        self.seen(|view| view.hint)
    }

    fn is_racing(&self) -> bool {
        self.seen(|view| view.racer.is_some())
    }

    fn exercise(&self) -> Option<&dyn crate::train::Exercise> {
        self.app.game.screen.as_a::<Drill>()?.exercise()
    }

    /// Its id, once a person has placed a piece in it.
    fn played_id(&self) -> Option<crate::store::GameId> {
        let solo = self.app.game.screen.as_a::<playing::Solo>()?;
        let replay = self.app.table().game.session.replay();
        (self.play().has_pieces() && replay.is_worth_keeping()).then(|| solo.id())
    }

    fn setup(&self) -> &Setup {
        self.app.table().setup()
    }

    /// Drops every piece where it appears.
    fn lose(&mut self) {
        self.live();
        let start = self.now;
        while !self.play().is_over() {
            assert!(
                self.now < start + 600_000,
                "it will not end at {:?}",
                self.texts()
            );
            self.live().drop_piece(0);
            self.frame(50, []);
        }
    }

    fn canvas(&self) -> Canvas {
        let mut canvas = Canvas::default();
        self.app.draw(&mut canvas);
        canvas
    }

    fn texts(&self) -> Vec<String> {
        self.canvas()
            .texts
            .into_iter()
            .map(|(text, _)| text)
            .collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.texts().join(" ").contains(text)
    }

    fn notices(&self) -> Vec<&str> {
        self.requests
            .iter()
            .filter_map(|request| {
                if let Request::Log(notice) = request {
                    Some(&**notice)
                } else {
                    None
                }
            })
            .collect()
    }

    fn play(&self) -> &Play {
        self.app.table().play()
    }

    fn block(&self) -> Block {
        self.play().well().block()
    }

    fn phase(&self) -> Phase {
        self.app.table().phase()
    }

    fn report(&self) -> (Millis, crate::formats::sim::Report) {
        (
            self.play().now(),
            crate::formats::sim::Report::of(self.play()),
        )
    }

    fn game(&self) -> (Edition, Mode) {
        (self.setup().edition, self.play().mode)
    }
}
