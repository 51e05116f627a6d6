//! The settings that all of a figure's lettering follows.

/// A scene's `text_scale` and `decimal`.
#[derive(Clone, Copy)]
pub struct Typography {
    /// Multiplies the size of all lettering.
    pub scale: f64,
    pub decimal_mark: char,
}

impl Default for Typography {
    fn default() -> Self {
        Self { scale: 1.0, decimal_mark: '.' }
    }
}

impl Typography {
    /// A number that was printed with a point, with the scene's decimal mark.
    pub fn numeral(self, number: &str) -> String {
        number.replace('.', self.decimal_mark.encode_utf8(&mut [0; 4]))
    }
}
