//! Checks the looks that no body wears, which loading passes over.

use std::sync::Arc;

use super::assets::Assets;
use super::compile::try_looks;
use super::entry::Entry;
use super::fields;
use super::loaded::Scene;
use super::loader::Loader;
use crate::diagnostic::{Result, Source};
use crate::outcome::{Outcome, require_each_to_act};

impl Scene {
    /// Fails if a look in the scene's own file would be a mistake on every group, in every panel and variant.
    /// One in a parent may be meant for another scene's bodies.
    pub(crate) fn check_unworn_looks(&self) -> Result<()> {
        let mut outcomes = self.try_looks(None)?;
        if outcomes.iter().any(|outcome| outcome.idleness.is_some()) {
            // A variant that does not load has been reported already.
            outcomes.extend(self.variants.iter().flat_map(|name| self.try_looks(Some(name)).unwrap_or_default()));
        }
        outcomes.retain(|outcome| Arc::ptr_eq(&outcome.part.source, &self.origin.source));
        require_each_to_act(&outcomes)
    }

    fn try_looks(&self, variant: Option<&str>) -> Result<Vec<Outcome>> {
        let mut assets = Assets::default();
        let (mut loader, document) = Loader::reopen(&self.origin, &mut assets)?;
        if let Some(name) = variant {
            loader = loader.variant(name);
        }
        let (document, _) = loader.change(document)?;
        if document.get("looks").is_none() {
            return Ok(Vec::new());
        }

        let panels = Entry::list(&document, "panels", &fields::PANEL);
        let mut documents = Vec::new();
        for panel in panels.iter().filter(|panel| panel.given("scene").is_none()) {
            documents.push(loader.panel_document(&document, panel, &mut assets)?);
        }
        if documents.is_empty() {
            documents.push(document);
        }

        let mut outcomes = Vec::new();
        for mut document in documents {
            if !["chick", "bodies", "targets", "emitters", "probes"]
                .iter()
                .any(|section| document.get(section).is_some())
            {
                document.add(&Source::new("", "", "[chick]"))?;
            }
            outcomes.extend(try_looks(&document, self.frames, &mut assets)?);
        }
        Ok(outcomes)
    }
}
