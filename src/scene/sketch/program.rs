//! Reads `[sketch]`, with its files and its probes, into a program that can be run.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::scripts::{runnable, script_in};
use super::{probes, replace};
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::lesson::{CodeLanguage, CommentKind};
use crate::limits;
use crate::paths::{is_page, is_sketch};
use crate::scene::assets::Assets;
use crate::scene::document::{Document, Node, Wanted, named_blocks, nearest_block};
use crate::scene::entry::Entry;
use crate::scene::fields;
use crate::scene::written_script::WrittenScript;
use crate::sketch::{HtmlPage, PageScript, Program, Sandbox, Script};
use crate::text::Fonts;
use crate::vector::Vec2;

/// `panels` is how many may run beside it.
pub fn read_program(document: &Document, window: Vec2, panels: usize, assets: &mut Assets) -> Result<Program> {
    let top = Entry::top_level(document);
    let entry = Entry::section(document, "sketch", &fields::SKETCH);
    let files = entry.given("files").map_or(&[][..], Node::one_or_many);
    let code = entry.given("code");
    let blocks = blocks_to_run(document, &entry)?;
    let starts = blocks.last().map(|block| Span::new(block, 0..0));
    let Some(span) = starts.or_else(|| Some(files.first().or(code)?.span.clone())) else {
        return Err(entry.span.error("this sketch has no code").hint("give it `files` or `code`").into());
    };
    let folder = match files.first() {
        Some(file) if blocks.is_empty() => Wanted::by(file)?.path.parent().unwrap_or(Path::new("")).into(),
        _ => span.source.folder.clone(),
    };
    let mut program = Program {
        scripts: Vec::new(),
        probes: probes::read(document)?,
        span,
        elements: None,
        is_version_1: false,
        has_blocks: !blocks.is_empty(),
        window,
        seed: top.whole("seed")?,
        fonts: Fonts::default(),
        named_faces: Vec::new(),
        sandbox: Sandbox::new(&folder),
        time_limit: Duration::from_secs_f64(entry.number("time_limit")?),
        panels,
        panel: assets.panel,
        monitor: assets.files.monitor.clone(),
    };
    for file in files {
        add_file(&mut program, file, assets)?;
    }
    program.scripts.extend(blocks.iter().map(|block| Script::at(Span::whole(block))));
    assets.blocks_run.extend(blocks);
    program.scripts.extend(code.map(script_in).transpose()?);
    let origins: Vec<_> = program.scripts.iter().map(|script| script.locate(0..0)).collect();
    if let Some(pairs) = entry.given("replace") {
        replace::apply(&mut program.scripts, pairs)?;
    }
    let written = program.scripts.iter().cloned().zip(origins);
    assets.sketch_scripts = written.map(|(script, origin)| WrittenScript { script, origin }).collect();
    program.scripts = program.scripts.into_iter().map(runnable).collect::<Result<_>>()?;
    // Where the scene only stands for a file, the file itself is to blame.
    if let Some(script) = program.scripts.last().filter(|_| is_sketch(Path::new(&program.span.source.name))) {
        program.span = script.locate(0..0);
    }
    for name in program.named_files() {
        program.sandbox.path_of(&name).iter().filter(|path| path.is_file()).for_each(|path| assets.files.note(path));
    }
    add_fonts(&mut program, &top, assets)?;
    Ok(program)
}

fn blocks_to_run(document: &Document, sketch: &Entry) -> Result<Vec<Arc<Source>>> {
    match (sketch.given("blocks"), document.comment.as_deref()) {
        (Some(key), comment) => named_blocks(key, CodeLanguage::JavaScript, comment),
        (None, Some(comment)) if comment.kind == CommentKind::Sketch => {
            Ok(vec![nearest_block(comment, CodeLanguage::JavaScript)?])
        }
        (None, _) => Ok(Vec::new()),
    }
}

fn add_file(program: &mut Program, file: &Node, assets: &mut Assets) -> Result<()> {
    let wanted = Wanted::by(file)?;
    let source = assets.files.read_text(&wanted, "sketch", limits::SCRIPT_BYTES)?;
    if !is_page(&wanted.path) {
        program.scripts.push(Script::at(Span::whole(&source)));
        return Ok(());
    }
    let page = HtmlPage::read(&source)?;
    if page.scripts.is_empty() {
        let error = Span::new(&source, 0..0).error("this page has no script of its own");
        return Err(error.hint("add <script src=\"sketch.js\"></script>, or name the script instead").into());
    }
    for script in page.scripts {
        program.scripts.push(Script::at(match script {
            PageScript::Inline(code) => code,
            PageScript::File { name, tag } => {
                let path = Sandbox::new(&source.folder).path_of(&name).map_err(|error| error.or_at(&tag))?;
                assets.files.note(&path);
                Sandbox::require_file(&path).map_err(|denial| Diagnostic::from(denial).or_at(&tag))?;
                Span::whole(&assets.files.read_text(&Wanted { path, by: Some(tag) }, "script", limits::SCRIPT_BYTES)?)
            }
        }));
    }
    program.elements.get_or_insert_default().extend(page.elements);
    program.is_version_1 |= page.is_version_1;
    Ok(())
}

fn add_fonts(program: &mut Program, top: &Entry, assets: &mut Assets) -> Result<()> {
    for file in top.given("fonts").map_or(&[][..], Node::one_or_many) {
        let name = Wanted::by(file)?.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        program.named_faces.push((name, assets.font(file)?));
    }
    let faces: Vec<_> = program.named_faces.iter().map(|named| named.1.clone()).collect();
    let fonts = Fonts::default().behind(&faces);
    program.fonts = match top.given("lang").and_then(Node::as_text) {
        Some(lang) => fonts.for_language(lang),
        None => fonts,
    };
    Ok(())
}
