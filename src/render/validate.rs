//! Finds all that a render of a scene would, in each of its variants and formats, and writes nothing.

use std::io;

use super::request::Render;
use crate::diagnostic::{ErrorSink, Result};
use crate::scene::Scene;

impl Scene {
    /// Fails if rendering would, in any of the formats that the scene asks for. It draws every frame, and runs the
    /// checks. Unless one variant was chosen, it does the same for each. It also checks the looks that no body wears.
    pub fn validate(&self) -> Result<()> {
        let mut errors = ErrorSink::default();
        errors.keep(self.validate_figures());
        for name in &self.variants {
            let outcome = self.in_variant(name).and_then(|variant| variant.validate_figures());
            errors.keep(outcome.map_err(|error| error.hint(&format!("this is in the variant `{name}`"))));
        }
        errors.keep(self.check_unworn_looks());
        errors.finish()
    }

    fn validate_figures(&self) -> Result<()> {
        self.output.frame.clone()?;
        let render = Render::new(self);
        for &format in self.formats() {
            if format.is_animated() {
                self.size(format)?;
            } else {
                render.write(format, io::sink())?;
            }
        }
        if self.formats().iter().any(|format| format.is_animated()) {
            render.draw_all()?;
        }

        // A frame that these formats pass over may be asked for later.
        let mut run = render.start()?;
        while run.advance()? {
            run.next_picture()?;
        }
        run.finish(false).map(drop)
    }
}
