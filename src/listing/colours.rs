//! The colours of a listing, chosen so that each can be read on its card and on its highlight.

use super::syntax::CodeRole;
use crate::colour::Rgba;
use crate::theme::Theme;

/// WCAG's least contrast for small text. It is one of brightness, so it holds in gray too.
const LEAST_CONTRAST: f64 = 4.5;
const DARK_CARD: Rgba = Rgba::opaque(26, 30, 40);
const HIGHLIGHTER: Rgba = Rgba::opaque(255, 204, 51);

/// The colours on one card.
pub struct CodeColours {
    /// Behind the highlighted line.
    pub band: Rgba,
    pub border: Rgba,
    pub(super) plain: Rgba,
    keyword: Rgba,
    function: Rgba,
    number: Rgba,
    quoted: Rgba,
    /// For line numbers too.
    pub(super) comment: Rgba,
}

impl CodeColours {
    /// A card that suits a background: nearly white or nearly black, since a middle tone leaves no room for colours.
    pub fn card_on(theme: &Theme) -> Rgba {
        if theme.is_dark() { theme.paper.mix(DARK_CARD, 0.9) } else { theme.card() }
    }

    pub fn on(card: Rgba) -> Self {
        let theme = Theme::on(card);
        let is_dark = card.contrast(Rgba::WHITE) > card.contrast(Rgba::BLACK);
        let [strongest, opposite] = if is_dark { [Rgba::WHITE, Rgba::BLACK] } else { [Rgba::BLACK, Rgba::WHITE] };
        let band = Some(card.mix(HIGHLIGHTER, if is_dark { 0.2 } else { 0.4 }))
            .filter(|band| band.contrast(strongest) >= LEAST_CONTRAST && band.contrast(card) >= 1.1)
            .unwrap_or_else(|| card.mix(opposite, 0.4));
        let hardest = if band.contrast(strongest) < card.contrast(strongest) { band } else { card };
        let legible = |colour: Rgba| {
            let mut stronger = (0..10).map(|tenths| colour.mix(strongest, f64::from(tenths) / 10.0));
            let is_past = |colour: &Rgba| colour.contrast(strongest) <= hardest.contrast(strongest);
            stronger.find(|colour| colour.contrast(hardest) >= LEAST_CONTRAST && is_past(colour)).unwrap_or(strongest)
        };
        let [number, function, quoted, keyword, _] = theme.tints;
        Self {
            band,
            border: theme.faint(0.3),
            plain: legible(theme.ink),
            keyword: legible(keyword),
            function: legible(function),
            number: legible(number),
            quoted: legible(quoted),
            comment: legible(theme.faint(0.66)),
        }
    }

    pub(super) fn of(&self, role: CodeRole) -> Rgba {
        match role {
            CodeRole::Plain => self.plain,
            CodeRole::Keyword => self.keyword,
            CodeRole::Function => self.function,
            CodeRole::Number => self.number,
            CodeRole::Quoted => self.quoted,
            CodeRole::Comment => self.comment,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_can_be_read_on_any_card_and_its_highlight() {
        let levels = || (0..=255).step_by(17);
        for card in levels().flat_map(|r| levels().flat_map(move |g| levels().map(move |b| Rgba::opaque(r, g, b)))) {
            let CodeColours { band, plain, keyword, function, number, quoted, comment, .. } = CodeColours::on(card);
            for colour in [plain, keyword, function, number, quoted, comment] {
                assert!(colour.contrast(card).min(colour.contrast(band)) >= 4.5, "{:?} on {:?}", colour.0, card.0);
            }
        }
    }
}
