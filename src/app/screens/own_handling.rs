//! The offer to take a player's handling from their newest imported match, once they have said who they are.

use crate::app::services::Services;
use crate::frame::paint::theme::TEXT;
use crate::play::Handling;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

#[derive(Default)]
pub struct HandlingOffer(Option<Handling>);

impl HandlingOffer {
    pub fn find(services: &mut Services) -> HandlingOffer {
        let matches = services.newest_own_matches();
        let settings = &services.settings;
        let side = matches
            .first()
            .and_then(|game| game.my_side(&settings.my_names));
        let handling = side.and_then(|side| side.handling);
        HandlingOffer(handling.filter(|&handling| handling != settings.handling))
    }

    pub fn add_to<M>(
        &self,
        page: &mut ScreenPage<M>,
        answer: impl Fn(bool) -> M,
        services: &Services,
    ) {
        let Some(handling) = self.0 else {
            return;
        };
        let soft_drop = super::handling::soft_drop_in_words(handling.soft_drop, services);
        let offer =
            Text::HandlingInYourMatch(handling.das, handling.arr, handling.das_cut, &soft_drop);
        page.add(Item::note(services.text(offer)).coloured(TEXT));
        page.row([
            Item::button(services.text(Text::UseThemHere), answer(true)),
            Item::button(services.text(Text::NotNow), answer(false)),
        ]);
    }

    pub fn answer(&mut self, is_taken: bool, services: &mut Services) {
        if let Some(handling) = self.0.take().filter(|_| is_taken) {
            services.settings.handling = handling;
        }
    }
}
