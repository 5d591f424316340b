//! Replays, links and fumen, coming in and going out.

use super::context::{Context, Request};
use super::screens::Viewer;
use crate::sim::{self, link};
use crate::{fumen, text};

impl Context {
    pub fn open_replay(&mut self, name: &str, bytes: Result<Vec<u8>, String>) {
        let name = text::printable(name, 80);
        match bytes.and_then(|bytes| sim::read_file(&bytes)) {
            Ok(line) => Viewer::open_line(line, self),
            Err(why) => self.tell(
                format!("无法打开 {name}：{why}"),
                format!("Cannot open {name}: {why}"),
            ),
        }
    }

    /// A link, a replay or a fumen.
    pub fn paste(&mut self, text: &str) {
        if text.contains(link::PREFIX) {
            self.open_replay(self.lang().pick("链接", "the link"), link::decode(text));
        } else if text
            .trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n'])
            .starts_with('{')
        {
            self.open_replay(
                self.lang().pick("粘贴的录像", "the pasted replay"),
                Ok(text.into()),
            );
        } else {
            match fumen::read(text) {
                Ok(pages) => self.practise(&pages),
                Err(why) => self.tell(
                    format!("无法读取 fumen：{why}"),
                    format!("Cannot read the fumen: {why}"),
                ),
            }
        }
    }

    pub fn copy_board(&mut self) {
        if let Ok(fumen) = fumen::of_well(self.table.play().well()) {
            self.copy_fumen(fumen);
        }
    }

    pub fn copy_fumen(&mut self, fumen: String) {
        self.requests.push(Request::Copy(fumen));
        self.toast("fumen 已复制", "Fumen copied");
    }
}
