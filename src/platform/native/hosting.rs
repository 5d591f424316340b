//! The relay that the menu's Host runs, for the local network.

use super::files;
use super::server::{Options, Server, is_local};
use crate::error::Error;
use crate::net::{Invitation, PORT};
use qrcodegen::{QrCode, QrCodeEcc};
use std::fs::File;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::time::Duration;
use tokio::sync::oneshot;

const MAX_PAGE_BYTES: usize = 16 << 20;
/// For the host's last words to be passed on.
const LINGERING: Duration = Duration::from_millis(400);

/// The relay stops when this is dropped.
pub struct Hosting {
    _stop: oneshot::Sender<()>,
}

pub fn read_page(path: &Path) -> Result<Vec<u8>, Error> {
    let page = files::read_up_to(File::open(path)?, MAX_PAGE_BYTES)?;
    match page.len() {
        0 => Err(Error::Empty),
        1..=MAX_PAGE_BYTES => Ok(page),
        _ => Err(Error::PageTooBig),
    }
}

/// Beside the program, as in an archive, or where `cargo wasm` puts it. Any other index.html is not ours to serve.
pub fn find_page() -> Option<Vec<u8>> {
    let program = std::env::current_exe().ok()?;
    let places = ["index.html", "../web/index.html"].map(|place| program.with_file_name(place));
    let mut pages = places.iter().filter_map(|place| read_page(place).ok());
    pages.find(|page| {
        String::from_utf8_lossy(&page[..page.len().min(500)]).contains("<title>Fangkuai")
    })
}

/// The address that others on the network are likeliest to reach: a home router's before a container's or a VPN's.
fn own_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().filter(|interface| interface.is_oper_up());
    let rank = |address: &IpAddr| match address {
        IpAddr::V4(four) if is_local(*address) => [192, 10, 172, 100, 169]
            .iter()
            .position(|&first| first == four.octets()[0]),
        _ => None,
    };
    let best = addresses
        .map(|interface| interface.ip())
        .filter(|address| rank(address).is_some())
        .min_by_key(rank);
    best.unwrap_or(Ipv4Addr::LOCALHOST.into())
}

fn qr_code(link: &str) -> Option<Vec<Vec<bool>>> {
    let code = QrCode::encode_text(link, QrCodeEcc::Medium).ok()?;
    let row = |y| (0..code.size()).map(|x| code.get_module(x, y)).collect();
    Some((0..code.size()).map(row).collect())
}

impl Hosting {
    pub fn start(room: &str) -> Result<(Hosting, Invitation), Error> {
        let server = match std::env::var("FANGKUAI_LISTEN") {
            Ok(address) => Server::bind(&address)?,
            Err(_) => {
                Server::bind(&format!("0.0.0.0:{PORT}")).or_else(|_| Server::bind("0.0.0.0:0"))?
            }
        };
        let link_at = |address: IpAddr| {
            format!(
                "http://{}/{room}",
                SocketAddr::new(address, server.address.port())
            )
        };
        let (link, own_link) = match server.address.ip() {
            any if any.is_unspecified() => {
                (link_at(own_address()), link_at(Ipv4Addr::LOCALHOST.into()))
            }
            one => (link_at(one), link_at(one)),
        };
        let options = Options {
            page: find_page().map(Into::into),
            is_local: true,
            ..Options::default()
        };
        let invitation = Invitation {
            qr_code: options.page.as_ref().and_then(|_| qr_code(&link)),
            link,
            own_link,
        };
        let (stop, stopped) = oneshot::channel();
        std::thread::spawn(move || {
            server.run(options, async {
                let _ = stopped.await;
                tokio::time::sleep(LINGERING).await;
            })
        });
        Ok((Hosting { _stop: stop }, invitation))
    }
}
