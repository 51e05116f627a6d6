//! Puts a scene together: the file, its variant, the overrides, and then each panel.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::assets::Assets;
use super::compile::{CaptionKeys, Compiled, compile, in_language};
use super::document::{Document, Node, Table, Wanted, with_paths_spelt_out};
use super::entry::Entry;
use super::fields;
use super::loaded::{Panels, Scene, SceneOrigin, in_panel};
use super::mentions::{self, Reading};
use super::model::Sketch;
use super::output::Output;
use crate::diagnostic::{Checked, ErrorSink, Result, Source};
use crate::formula::{Quoted, plain_reading};
use crate::lesson::LessonScene;
use crate::limits;
use crate::monitor::Monitor;

/// As for the key `fps`.
const LEAST_FPS: f64 = 0.01;

/// Loads scenes with the changes that the command line would make.
///
/// ```
/// let loader = chickrender::Loader::new().set("chick.size=80").set("output.scale=2");
/// let scene = loader.parse("[chick]")?;
/// assert_eq!(scene.size(chickrender::Format::Gif)?, [800, 800]);
/// # Ok::<(), chickrender::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Loader {
    overrides: Vec<Arc<Source>>,
    variant: Option<String>,
    monitor: Option<Arc<dyn Monitor>>,
}

impl Scene {
    /// Reads a scene file. A [`Loader`] can also apply overrides.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load(path)
    }

    /// Reads a scene from its text. Paths in it are relative to the working folder.
    pub fn parse(text: &str) -> Result<Self> {
        Loader::new().parse(text)
    }

    /// The same file with the same overrides, in one of its variants.
    pub(crate) fn in_variant(&self, name: &str) -> Result<Self> {
        let mut assets = Assets::default();
        let (loader, document) = Loader::reopen(&self.origin, &mut assets)?;
        loader.variant(name).build(document, self.origin.identity.clone(), &mut assets)
    }
}

impl Loader {
    /// A loader that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides a key, as `--set PATH=VALUE` does. Later ones win.
    #[must_use]
    pub fn set(self, assignment: &str) -> Self {
        self.set_from("--set", assignment)
    }

    /// As [`Loader::set`], with the name of the option that an error should blame.
    #[must_use]
    pub fn set_from(mut self, option: &str, assignment: &str) -> Self {
        self.overrides.push(Source::new(option, "", assignment));
        self
    }

    /// Applies the scene's `[variants.NAME]`, before any overrides. A name such as `print+dark` applies several, in order.
    #[must_use]
    pub fn variant(self, name: &str) -> Self {
        Self { variant: Some(Source::new("", "", name).text.clone()), ..self }
    }

    /// Has a monitor follow each scene that it loads, through loading and through every render.
    #[must_use]
    pub fn monitor(self, monitor: Arc<dyn Monitor>) -> Self {
        Self { monitor: Some(monitor), ..self }
    }

    fn new_assets(&self) -> Assets {
        let mut assets = Assets::default();
        assets.files.monitor = self.monitor.clone();
        assets
    }

    /// Reads a scene file.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scene> {
        self.load_and_list(path.as_ref()).0
    }

    /// Reads a scene file, and lists the files that it asked for, even if it failed.
    pub fn load_and_list(&self, path: &Path) -> (Result<Scene>, Vec<PathBuf>) {
        let mut assets = self.new_assets();
        let document = Document::open(&Wanted { path: path.into(), by: None }, &mut assets.files);
        let scene = document.and_then(|document| self.build(document, path.canonicalize().ok(), &mut assets));
        (scene, assets.files.opened)
    }

    /// As [`Loader::load_and_list`], for a comment in the lesson at `path`.
    pub(crate) fn load_from_lesson(&self, comment: &Arc<LessonScene>, path: &Path) -> (Result<Scene>, Vec<PathBuf>) {
        let mut assets = self.new_assets();
        assets.files.note(path);
        let document = Document::of_comment(comment, &mut assets.files);
        (document.and_then(|document| self.build(document, None, &mut assets)), assets.files.opened)
    }

    /// The files that a scene names, read or not, and so that no figure may be written over.
    pub(crate) fn named_files(&self, path: &Path, comment: Option<&LessonScene>, has_loaded: bool) -> Vec<PathBuf> {
        let reading = if has_loaded { Reading::ByKey } else { Reading::ByGuess };
        let mut files = match comment {
            Some(comment) => mentions::named_by_comment(comment, reading),
            None => mentions::named_by_scene(path, reading),
        };
        for assignment in &self.overrides {
            files.extend(mentions::named_by_text(&assignment.text, &assignment.folder, reading));
        }
        files
    }

    /// Reads a scene from its text.
    pub fn parse(&self, text: &str) -> Result<Scene> {
        let mut assets = self.new_assets();
        let document = Document::parse(&Source::new("scene", "", text), None, &mut assets.files)?;
        self.build(document, None, &mut assets)
    }

    /// The loader that a scene came from, and the scene's document once more.
    pub(super) fn reopen(origin: &SceneOrigin, assets: &mut Assets) -> Result<(Self, Document)> {
        let document = match &origin.comment {
            Some(comment) => Document::of_comment(comment, &mut assets.files)?,
            None => Document::parse(&origin.source, origin.identity.clone(), &mut assets.files)?,
        };
        Ok((Self { overrides: origin.overrides.clone(), variant: origin.variant.clone(), monitor: None }, document))
    }

    /// Applies the variant and the overrides. It also gives how long the scene ran before the overrides.
    pub(super) fn change(&self, mut document: Document) -> Result<(Document, Option<u32>)> {
        if let Some(variant) = &self.variant {
            document = document.into_variant(variant)?;
        }
        let own_frames = frames_as_written(&document);
        let mut errors = ErrorSink::default();
        for assignment in &self.overrides {
            errors.keep(document.set(assignment));
        }
        errors.finish().map(|()| (document, own_frames))
    }

    fn build(&self, document: Document, identity: Option<PathBuf>, assets: &mut Assets) -> Result<Scene> {
        let (document, own_frames) = self.change(document)?;
        let mut errors = ErrorSink::default();
        let scene = self.assemble(&document, identity, assets, &mut errors);
        let mut scene = errors.finish_with(scene)?;
        let is_overridden =
            document.root.get("frames").is_some_and(|item| self.overrides.contains(&item.key_span.source));
        let is_shortened = is_overridden && own_frames.is_none_or(|frames| scene.frames < frames);
        scene.models.iter_mut().for_each(|model| model.is_shortened = is_shortened);
        Ok(scene)
    }

    fn assemble(
        &self,
        document: &Document,
        identity: Option<PathBuf>,
        assets: &mut Assets,
        errors: &mut ErrorSink,
    ) -> Checked<Scene> {
        let top = Entry::top_level(document);
        let title = errors.report(prose(&top, "title"));
        let description = errors.report(prose(&top, "description"));
        let lang = errors.report(top.given("lang").map(Node::text).transpose());
        let fps = errors.report(top.number("fps"));
        let columns = errors.report(top.whole_if_given("columns"));
        // With a wrong length, any other serves to find the rest of the mistakes.
        let frames = errors.keep(top.whole("frames")).unwrap_or(limits::FRAMES);
        let panels = Entry::list(document, "panels", &fields::PANEL);
        let compiled = errors.report(match panels[..] {
            [] => compile(document, frames, 1, None, assets).map(|only| vec![only]),
            _ => self.compile_panels(document, &panels, assets),
        });
        let frames = compiled.as_ref().map_or(frames, |compiled| compiled[0].model.frames);
        let output = errors.report(Output::read(document, frames));

        let compiled = compiled?;
        let columns = columns?.map_or(panels.len(), |columns| panels.len().min(columns as usize));
        let paper = compiled.last().and_then(|panel| panel.paper);
        let backdrop = compiled.last().and_then(|panel| panel.backdrop.clone());
        let mut output = output?;
        let mut fps = fps?;
        let mut default_description = None;
        if let Some(Sketch { opening, .. }) = compiled.iter().find_map(|panel| panel.model.sketch.as_ref()) {
            default_description = opening.description.clone();
            if top.given("fps").is_none() && opening.frame_rate > 0.0 {
                fps = opening.frame_rate.clamp(LEAST_FPS, fps);
            }
            if document.get("output").and_then(|output| output.get("scale")).is_none() {
                output.scale = opening.size.density;
            }
        }
        if let Some(LessonScene { figures, .. }) = document.comment.as_deref() {
            default_description = figures[0].alt.clone().or(default_description);
            output.formats = figures.iter().map(|figure| figure.format).collect();
        }
        let lang = lang?.map(str::to_lowercase);
        Ok(Scene {
            title: title?,
            description: description?,
            default_description,
            prose_language: lang.clone().or_else(|| first_language(&top)),
            inputs: assets.files.opened.clone(),
            blocks_run: assets.blocks_run.clone(),
            origin: SceneOrigin {
                source: document.comment.as_ref().map_or(&document.span.source, |comment| &comment.toml).clone(),
                comment: document.comment.clone(),
                identity,
                overrides: self.overrides.clone(),
                variant: self.variant.clone(),
            },
            variants: document.variant_names().into_iter().map(String::from).collect(),
            lang,
            frames,
            fps,
            output,
            models: compiled.into_iter().map(|panel| panel.model).collect(),
            monitor: self.monitor.clone(),
            paced: OnceLock::new(),
            panels: (!panels.is_empty()).then_some(Panels { columns, paper, backdrop }),
        })
    }

    fn compile_panels(&self, document: &Document, panels: &[Entry], assets: &mut Assets) -> Result<Vec<Compiled>> {
        if let Some(extra) = panels.get(limits::PANELS) {
            let message = format!("this is past the limit of {} panels", limits::PANELS);
            return Err(extra.span.error(message).hint("split the figure").into());
        }
        let mut errors = ErrorSink::default();
        let document_of = |panel| errors.keep(self.panel_document(document, panel, assets));
        let documents: Vec<_> = panels.iter().filter_map(document_of).collect();
        let lengths = documents.iter().filter_map(|own| errors.keep(Entry::top_level(own).whole("frames")));
        let frames = lengths.max().unwrap_or(1);
        errors.finish()?;

        let mut errors = ErrorSink::default();
        let style = Entry::new(None, &fields::CAPTION, &document.span).styled(document, "caption");
        let mut compiled = Vec::new();
        for (number, (panel, own)) in panels.iter().zip(&documents).enumerate() {
            let caption = CaptionKeys { text: panel.given("caption"), style: &style, fonts: document.get("fonts") };
            assets.panel = number;
            let result = compile(own, frames, panels.len(), Some(&caption), assets);
            // The other panels would probably run into the same fault, and might take as long to.
            let has_sketch_failed = result.is_err() && own.get("sketch").is_some();
            compiled.extend(errors.keep(result.map_err(|error| in_panel(number, error))));
            if errors.is_full() || has_sketch_failed {
                break;
            }
        }
        errors.finish().map(|()| compiled)
    }

    pub(super) fn panel_document(&self, document: &Document, panel: &Entry, assets: &mut Assets) -> Result<Document> {
        let mut own = match panel.given("scene") {
            None => document.copy(&mut assets.files.budget, &panel.span)?,
            Some(file) => self.other_scene(document, file, assets)?,
        };
        if let Some(set) = panel.given("set") {
            let table = set.as_table().ok_or_else(|| set.expected("a table", "write set = { chick.max_speed = 3 }"))?;
            let changes = with_paths_spelt_out(table);
            refuse_shared(&changes)?;
            own.change(&changes)?;
        }
        Ok(own)
    }

    /// Another file as a panel. It takes the figure's variant, language, seed, length and `text_scale`, and any
    /// setting from the command line.
    fn other_scene(&self, document: &Document, file: &Node, assets: &mut Assets) -> Result<Document> {
        let mut other = Document::open(&Wanted::by(file)?, &mut assets.files)?;
        other = match self.variant.as_deref().filter(|asked| other.variant_names().contains(asked)) {
            Some(own) => other.into_variant(own)?,
            None => other.into_variants(document.applied_variants.clone())?,
        };
        if other.get("panels").is_some() {
            let message = "panels do not nest, and this scene has panels of its own";
            return Err(file.span.error(message).hint("name a scene without any").into());
        }
        for (key, item) in &document.root {
            let is_override = fields::is_setting(key) && self.overrides.contains(&item.key_span.source);
            if is_override || matches!(key.as_str(), "lang" | "seed" | "frames" | "text_scale") {
                other.root.insert(key.clone(), item.clone());
            }
        }
        Ok(other)
    }
}

/// How long a scene runs, unless that is left to the files that its panels name.
fn frames_as_written(document: &Document) -> Option<u32> {
    let names_a_scene = |panel: &Entry| panel.given("scene").is_some();
    let is_left =
        document.get("frames").is_none() && Entry::list(document, "panels", &fields::PANEL).iter().any(names_a_scene);
    Entry::top_level(document).whole("frames").ok().filter(|_| !is_left)
}

/// A top-level text, in the scene's language.
fn prose(top: &Entry, key: &str) -> Result<Option<String>> {
    let Some(node) = top.given(key) else { return Ok(None) };
    let node = in_language(node, top.given("lang"))?;
    plain_reading(&Quoted::new(node.text()?, &node.span)).map(Some)
}

/// The language that the title or the description is taken in, if the scene chooses none.
fn first_language(top: &Entry) -> Option<String> {
    ["title", "description"].iter().find_map(|key| top.given(key)?.as_table()?.keys().next().cloned())
}

/// Refuses a panel's change to what belongs to the whole figure.
fn refuse_shared(changes: &Table) -> Result<()> {
    const SHARED: [&str; 7] = ["frames", "fps", "output", "panels", "columns", "title", "description"];
    let caption_style = || changes.get("defaults")?.node.as_table()?.get("caption");
    let Some(item) = SHARED.iter().find_map(|key| changes.get(*key)).or_else(caption_style) else { return Ok(()) };
    let error = item.key_span.error("all the panels share this, so one cannot change it");
    Err(error.hint("set it for the whole figure, outside [[panels]]").into())
}
