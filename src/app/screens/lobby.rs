//! A room: its address until the friend comes, and then the menu of a match.

use super::confirm::Confirm;
use super::friends::name_of;
use super::handicap::Handicaps;
use super::own_name::OwnName;
use super::pictures;
use super::settings::SettingsScreen;
use crate::app::online::Hosting;
use crate::app::playing;
use crate::app::screen::{Go, KeyPress, Screen};
use crate::app::services::{Request, Services};
use crate::frame::cell_rect;
use crate::frame::paint::easyx::{BLACK, WHITE};
use crate::frame::paint::theme::{ACCENT, DANGER};
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::net::{Room, State};
use crate::store::settings::Settings;
use crate::ui::{Item, Nav, ScreenPage};
use crate::words::Text;

/// The light squares that a QR code needs round it.
const QUIET_ZONE: i32 = 4;

pub struct Lobby;

#[derive(Clone)]
pub enum Message {
    Back,
    CopyLink,
    Settings,
    Name,
    PasteKeys,
    Leave,
    Game(playing::Message),
    Ready,
    StepHandicap(i32),
}

fn link(room: &Room, services: &Services) -> String {
    match &services.online.hosting {
        Some(Hosting::Running(invitation)) => invitation.link.clone(),
        _ => room.address.link(),
    }
}

/// On two lines: where the relay is, and the room's code.
fn draw_link(canvas: &mut Canvas, area: Rect, link: &str) {
    let (relay, code) = link.split_at(link.rfind('/').map_or(0, |slash| slash + 1));
    for (line, text) in [relay, code].into_iter().enumerate() {
        let place = rect(area.x, area.y + 9.0 + 26.0 * line as f32, area.w, 24.0);
        canvas.label(place, text, Ink::new(20.0, ACCENT).mono());
    }
}

/// In black on white whatever the theme, for a camera's sake.
fn draw_qr_code(canvas: &mut Canvas, area: Rect, rows: &[Vec<bool>]) {
    let squares = (rows.len() as i32 + 2 * QUIET_ZONE) as f32;
    let code = rect(area.x, area.y + 8.0, area.w, area.h - 16.0).fit((1.0, 1.0));
    let size = code.w / squares;
    canvas.fill(code, WHITE);
    for (y, row) in (QUIET_ZONE..).zip(rows) {
        for (x, _) in (QUIET_ZONE..).zip(row).filter(|(_, is_dark)| **is_dark) {
            canvas.fill(cell_rect((code.x, code.y), size, (y, x)), BLACK);
        }
    }
}

fn add_invitation<'a>(page: &mut ScreenPage<'a, Message>, room: &Room, services: &'a Services) {
    let link = link(room, services);
    page.add(Item::chart(68.0, move |canvas, area| {
        draw_link(canvas, area, &link)
    }));
    if let Some(Hosting::Running(invitation)) = &services.online.hosting
        && let Some(rows) = &invitation.qr_code
    {
        page.add(Item::chart(221.0, |canvas, area| {
            draw_qr_code(canvas, area, rows)
        }));
    }
    let has_page = match &services.online.hosting {
        Some(Hosting::Running(invitation)) => invitation.qr_code.is_some(),
        _ => services.online.relay.is_some(),
    };
    let how = if has_page {
        Text::GiveThisAddress
    } else {
        Text::GiveThisToJoin
    };
    page.add(Item::note(services.text(how)));
    if let Some(Hosting::Running(invitation)) = &services.online.hosting {
        if invitation.is_loopback {
            page.add(Item::note(services.text(Text::OnlyThisComputer)).coloured(DANGER));
        }
        if !invitation.other_hosts.is_empty() {
            page.add(Item::note(
                services.text(Text::OtherAddresses(&invitation.other_hosts.join(", "))),
            ));
        }
    }
}

/// A browser keeps settings by address, and a page from a relay is at an address of its own.
fn may_miss_own_keys(services: &Services) -> bool {
    let settings = &services.settings;
    services.online.relay.is_some() && *settings == settings.with_keys_of(&Settings::default())
}

/// With a friend there, it asks first.
fn leave(services: &Services) -> Go {
    match services.has_a_friend() {
        true => Go::open(Confirm::LeaveRoom(None)),
        false => Go::LeaveRoom,
    }
}

impl Screen for Lobby {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let button = |label, message| Item::button(services.text(label), message);
        let (Some(room), Some((status, colour))) = (services.room(), services.room_status()) else {
            return ScreenPage::headed(vec![button(Text::Back, Message::Back)]);
        };
        let mut page = ScreenPage::headed(vec![Item::title(name_of(room.terms, services))]);
        page.keeps_to_top = true;
        page.add(Item::note(status).coloured(colour));
        let state = room.state();
        page.add(match state {
            State::Closed(_) => button(Text::Back, Message::Leave),
            State::Connecting | State::Alone => button(Text::CopyLink, Message::CopyLink),
            _ if room.shown().is_some() => button(Text::Resume, Message::Back),
            _ => button(Text::Ready, Message::Ready),
        });
        match state {
            State::Closed(_) => return page,
            State::Connecting => {}
            State::Alone => add_invitation(&mut page, room, services),
            _ => {
                page.add(Item::chart(150.0, |canvas, area| {
                    pictures::draw_two_wells(canvas, area.inset(12.0), services.look())
                }));
                let names = services.names_in(&room.terms.setup());
                page.row(
                    names
                        .into_iter()
                        .zip(room.wins)
                        .map(|(name, wins)| Item::figure(name, wins.to_string())),
                );
                if room.friend_knows_handicaps() && !room.is_ready() {
                    let names = [Text::You, Text::Friend];
                    page.add(Handicaps([room.handicap, 0]).choice(
                        names,
                        Message::StepHandicap,
                        services,
                    ));
                }
            }
        }
        if room.shown().is_some() {
            page.add(Item::note(services.text(Text::TheRoundGoesOn)));
        } else if room.has_begun {
            page.row([
                button(Text::Review, Message::Game(playing::Ask::Review.into())),
                button(Text::Replay, Message::Game(playing::Ask::Watch.into())),
            ]);
        }
        page.row([
            button(Text::Settings, Message::Settings),
            button(Text::YourName, Message::Name),
            button(Text::LeaveTheRoom, Message::Leave).coloured(DANGER),
        ]);
        if may_miss_own_keys(services) {
            page.add(Item::note(services.text(Text::UsualKeysHere)));
            page.add(button(Text::PasteMyKeys, Message::PasteKeys));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match (message, services.room()) {
            (Message::Game(message), _) => return Go::Game(message),
            (Message::Ready, _) => return Go::Ready,
            (Message::Back, _) | (_, None) => return Go::Back,
            (Message::StepHandicap(step), _) => {
                if let Some(room) = &mut services.online.room {
                    room.handicap = Handicaps::own_stepped(room.handicap, step);
                }
            }
            (Message::Leave, _) => return leave(services),
            (Message::Name, _) => return Go::open(OwnName::new(services)),
            (Message::PasteKeys, _) => services.ask_for_text(Text::PasteMyKeys, ""),
            (Message::Settings, Some(room)) => {
                return Go::open(SettingsScreen::new(&room.terms.setup().of_seat(0)));
            }
            (Message::CopyLink, Some(room)) => {
                services.request(Request::Copy(link(room, services)))
            }
        }
        Go::Stay
    }

    /// Before the first round there is no game to go back to, so Esc leaves.
    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let has_begun = services.room().is_some_and(|room| room.has_begun);
        let leaves = key.source.nav() == Some(Nav::Back) && !key.repeats && !has_begun;
        leaves.then(|| leave(services))
    }

    fn copy(&self, services: &mut Services) -> Go {
        Lobby.handle(Message::CopyLink, services)
    }
}
