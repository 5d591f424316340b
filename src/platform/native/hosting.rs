//! The relay that the menu's Host runs, for the local network.

use super::files;
use super::server::{Options, Server, is_local};
use crate::error::Error;
use crate::net::{Invitation, PORT};
use qrcodegen::{QrCode, QrCodeEcc};
use std::fs::File;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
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

/// The address that this machine reaches other networks from. Connecting a UDP socket chooses it, and sends nothing.
fn default_route() -> Option<IpAddr> {
    const FOR_DOCUMENTATION_ONLY: &str = "192.0.2.1:9";
    let socket = UdpSocket::bind("0.0.0.0:0").ok()?;
    socket.connect(FOR_DOCUMENTATION_ONLY).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// Those that others on the network may reach, the default route's first. With none, it is this machine's own.
fn in_order(mut addresses: Vec<IpAddr>, default_route: Option<IpAddr>) -> Vec<IpAddr> {
    addresses.retain(|&address| address.is_ipv4() && is_local(address) && !address.is_loopback());
    addresses.sort_by_key(|&address| Some(address) != default_route);
    if addresses.is_empty() {
        addresses.push(Ipv4Addr::LOCALHOST.into());
    }
    addresses
}

fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let in_use = interfaces.iter().filter(|interface| interface.is_oper_up());
    in_order(
        in_use.map(|interface| interface.ip()).collect(),
        default_route(),
    )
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
        let host = |&address: &IpAddr| SocketAddr::new(address, server.address.port()).to_string();
        let link_at = |address| format!("http://{}/{room}", host(address));
        let (addresses, own) = match server.address.ip() {
            any if any.is_unspecified() => (own_addresses(), Ipv4Addr::LOCALHOST.into()),
            one => (vec![one], one),
        };
        let link = link_at(&addresses[0]);
        let options = Options {
            page: find_page().map(Into::into),
            is_local: true,
            ..Options::default()
        };
        let invitation = Invitation {
            qr_code: options.page.as_ref().and_then(|_| qr_code(&link)),
            link,
            own_link: link_at(&own),
            other_hosts: addresses[1..].iter().map(host).collect(),
            is_loopback: addresses[0].is_loopback(),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_route_comes_before_a_virtual_adapter() {
        let [own, adapter, real] =
            ["127.0.0.1", "192.168.56.1", "10.0.0.7"].map(|text| text.parse().unwrap());
        assert_eq!(
            in_order(vec![own, adapter, real], Some(real)),
            [real, adapter]
        );
        assert_eq!(in_order(vec![own], None), [own]);
    }
}
