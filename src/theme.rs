//! Default colours that stand out against a background.

use crate::colour::Rgba;

const DARK_INK: Rgba = Rgba::opaque(24, 30, 42);
const LIGHT_INK: Rgba = Rgba::opaque(240, 242, 246);

/// The hues of Okabe and Ito's set for colour-blind readers, deepened for light backgrounds and
/// lifted for dark ones.
const DEEP_TINTS: [[u8; 3]; 5] = [[196, 56, 8], [0, 78, 170], [0, 112, 80], [150, 48, 128], [122, 86, 0]];
const BRIGHT_TINTS: [[u8; 3]; 5] = [[255, 142, 64], [96, 186, 240], [64, 214, 166], [236, 150, 200], [240, 228, 66]];

/// WCAG's least contrast for graphics.
const LEAST_CONTRAST: f64 = 3.0;

/// The default colours for one background.
#[derive(Clone, Copy)]
pub struct Theme {
    pub paper: Rgba,
    pub ink: Rgba,
    pub tints: [Rgba; 5],
}

impl Theme {
    /// A clear background is taken to lie on a white page.
    pub fn on(background: Rgba) -> Self {
        let paper = if background.alpha() == 0 { Rgba::WHITE } else { background.with_alpha(255) };
        let is_dark = paper.contrast(LIGHT_INK) > paper.contrast(DARK_INK);
        let ink = if is_dark { LIGHT_INK } else { DARK_INK };
        let tints = if is_dark { BRIGHT_TINTS } else { DEEP_TINTS };
        let legible = |[r, g, b]: [u8; 3]| {
            let mut towards_ink = (0..10).map(|tenths| Rgba::opaque(r, g, b).mix(ink, f64::from(tenths) / 10.0));
            towards_ink.find(|tint| tint.contrast(paper) >= LEAST_CONTRAST).unwrap_or(ink)
        };
        Self { paper, ink, tints: tints.map(legible) }
    }

    pub fn is_dark(&self) -> bool {
        self.ink == LIGHT_INK
    }

    /// The colour of the Nth arrow or series.
    pub fn tint(&self, number: usize) -> Rgba {
        self.tints[number % self.tints.len()]
    }

    /// The colour of something that lies on the paper, such as a key.
    pub fn card(&self) -> Rgba {
        if self.is_dark() { self.faint(0.07) } else { self.paper.mix(Rgba::WHITE, 0.9) }
    }

    /// An opaque colour that is `share` ink and the rest paper.
    pub fn faint(&self, share: f64) -> Rgba {
        self.paper.mix(self.ink, share)
    }
}
