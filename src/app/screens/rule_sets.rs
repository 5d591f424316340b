//! Choosing a rule set, on the screens that start versus or zen.

use crate::app::services::Services;
use crate::game::NamedRules;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

pub fn add_choice<M: Clone>(
    page: &mut ScreenPage<M>,
    rules: NamedRules,
    step: fn(i32) -> M,
    services: &Services,
) {
    page.add(Item::choice(
        services.text(Text::RulesChoice),
        services.text(rules.text()),
        step,
    ));
    let about = match rules {
        NamedRules::Standard => Text::AboutStandardRules,
        NamedRules::League => Text::AboutLeagueRules,
        NamedRules::Chaining => Text::AboutChainingRules,
    };
    page.add(Item::note(services.text(about)));
}
