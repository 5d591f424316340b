//! Replays, links and fumen, coming in and going out.

use super::playing::Playing;
use super::screen::Go;
use super::screens::Viewer;
use super::services::{Request, Services};
use crate::error::Error;
use crate::formats::sim::{self, Line};
use crate::formats::text::printable;
use crate::formats::{fumen, link};
use crate::game::Well;
use crate::play::Timeline;
use crate::words::Text;
use std::rc::Rc;

pub fn open_file(name: &str, bytes: Result<Vec<u8>, Error>, services: &mut Services) -> Go {
    match bytes.and_then(|bytes| sim::read_file(&bytes)) {
        Ok(line) => watch(&line, services),
        Err(why) => {
            services.warn(Text::CannotOpen {
                name: &printable(name, 80),
                why: &services.cause(&why),
            });
            Go::Stay
        }
    }
}

pub fn watch(line: &Line, services: &mut Services) -> Go {
    let timeline = Timeline::new(line.replay.clone());
    if let Err(why) = line.check(&timeline.outcome) {
        services.warn(Text::ReplayDisagrees(&services.cause(&why)));
    }
    Go::open(Viewer::new(Rc::new(timeline)))
}

/// A link, a replay or a fumen.
pub fn paste(text: &str, services: &mut Services) -> Go {
    if text.contains(link::PREFIX) {
        return open_file(&services.text(Text::TheLink), link::decode(text), services);
    }
    if text.contains('{') && !text.contains("115@") {
        // Quotes, backticks or words may stand round it.
        let start = text.find('{').unwrap_or(0);
        let end = text
            .rfind('}')
            .filter(|&end| end > start)
            .map_or(text.len(), |end| end + 1);
        return open_file(
            &services.text(Text::ThePastedReplay),
            Ok(text[start..end].into()),
            services,
        );
    }
    match fumen::read(text).and_then(|pages| fumen::practice(&pages)) {
        Ok(start) => Go::play(Playing::practise(start, services)),
        Err(why) => {
            services.warn(Text::CannotReadFumen(&services.cause(&why)));
            Go::Stay
        }
    }
}

pub fn copy_board(well: &dyn Well, services: &mut Services) {
    if fumen::can_hold(well.rules()) {
        copy_fumen(fumen::of_well(well), services);
    }
}

pub fn copy_fumen(fumen: Result<String, Error>, services: &mut Services) {
    match fumen {
        Ok(fumen) => {
            services.request(Request::Copy(fumen));
            services.tell(Text::FumenCopied);
        }
        Err(why) => services.warn(Text::CannotShare(&services.cause(&why))),
    }
}
