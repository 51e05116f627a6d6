//! Turns the times of pictures into the whole delays that GIF, APNG and WebP store.

/// Browsers stretch a shorter delay in an APNG or a WebP.
pub const LEAST_DELAY_MS: u32 = 11;

/// Holds each picture back until the next change, so that a standstill is stored as one long delay.
/// Delays come from rounding the running time, so they never drift.
pub struct Pacer<T> {
    ticks_per_second: f64,
    least: u64,
    most: u64,
    held: Option<T>,
    ticks_given: u64,
    until: f64,
}

/// A picture and its delays. It needs several, and is stored for each, only if one would overflow.
pub type Paced<T> = (T, Vec<u32>);

impl<T> Pacer<T> {
    pub const fn new(ticks_per_second: u32, least: u32, most: u32) -> Self {
        Self {
            ticks_per_second: ticks_per_second as f64,
            least: least as u64,
            most: most as u64,
            held: None,
            ticks_given: 0,
            until: 0.0,
        }
    }

    /// Takes a picture, or nothing if it changes nothing, and may give an earlier one back.
    pub fn push(&mut self, picture: Option<T>, until: f64) -> Option<Paced<T>> {
        let mut done = None;
        if picture.is_some() {
            done = self.finish();
            self.held = picture;
        }
        self.until = until;
        done
    }

    pub fn finish(&mut self) -> Option<Paced<T>> {
        let picture = self.held.take()?;
        // The small excess keeps a time that is exactly a half from rounding now up and now down.
        let end = (self.until * self.ticks_per_second + 1e-6).round() as u64;
        let ticks = end.saturating_sub(self.ticks_given).max(self.least);
        self.ticks_given += ticks;
        let parts = ticks.div_ceil(self.most);
        Some((picture, (0..parts).map(|part| ((ticks + part) / parts) as u32).collect()))
    }
}
