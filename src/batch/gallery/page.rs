//! Writes a catalogue as one HTML file, and reads it back from one.

use std::collections::BTreeMap;

use super::card::CardView;
use super::catalogue::Catalogue;
use super::wording::Wording;
use crate::xml::escape;

/// Tells our own page from one that the author wrote.
const SIGNATURE: &str = r#"<meta name="generator" content="chickrender">"#;
const CATALOGUE_TAG: &str = r#"<script type="application/json">"#;

pub fn is_ours(page: &str) -> bool {
    page.contains(SIGNATURE)
}

pub fn catalogue_in(page: &str) -> Option<Catalogue> {
    serde_json::from_str(page.split_once(CATALOGUE_TAG)?.1.split_once("</script>")?.0).ok()
}

pub fn of(catalogue: &Catalogue) -> String {
    let language = commonest_language(catalogue);
    let words = Wording::of(language);
    let mut chapters: BTreeMap<Vec<&str>, Vec<CardView>> = BTreeMap::new();
    for (name, card) in &catalogue.cards {
        let mut folders: Vec<_> = name.split('/').collect();
        folders.pop();
        chapters.entry(folders).or_default().push(CardView { name, card, words });
    }
    let mut contents = String::new();
    let mut sections = String::new();
    for (folders, cards) in &chapters {
        let [id, name] = ["/", " / "].map(|joint| escape(&folders.join(joint)));
        let mut heading = String::new();
        if let Some(link) = cards[0].folder_link() {
            contents += &format!(r##"<a href="#{link}/">{name} <span>{}</span></a>"##, cards.len());
            heading = format!(r#"<h2 id="{id}/">{name}</h2>"#);
        }
        let cards: String = cards.iter().map(CardView::html).collect();
        sections += &format!("<section>{heading}<div class=\"cards\">\n{cards}</div></section>\n");
    }
    let failures: String = chapters.values().flatten().filter_map(CardView::link_if_failed).collect();
    let [checks, light, dark] = words.backdrops;
    let json = serde_json::to_string(catalogue).expect("its keys are strings");
    format!(
        include_str!("page.html"),
        language = escape(language),
        own_language = words.language,
        signature = SIGNATURE,
        style = include_str!("page.css"),
        figures = words.figures,
        search = words.search,
        pause = words.pause,
        play = words.play,
        backdrop = words.backdrop,
        checks = checks,
        light = light,
        dark = dark,
        contents = contents,
        failures = failures,
        sections = sections,
        copied = words.copied,
        not_copied = words.not_copied,
        nothing_found = words.nothing_found,
        catalogue_tag = CATALOGUE_TAG,
        // No text in it can then end the element.
        catalogue = json.replace('<', "\\u003c"),
        script = include_str!("page.js"),
    )
}

fn commonest_language(catalogue: &Catalogue) -> &str {
    let mut counts = BTreeMap::new();
    for language in catalogue.cards.values().map(|card| card.about.language.as_deref().unwrap_or("en")) {
        *counts.entry(language).or_insert(0) += 1;
    }
    counts.into_iter().rev().max_by_key(|counted| counted.1).map_or("en", |counted| counted.0)
}
