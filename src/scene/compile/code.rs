//! Compiles a `code` shape: finds its script, takes its lines, and sees that they fit on the canvas.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use super::compiler::Compiler;
use super::scope::FormulaScope;
use super::text::refuse_missing;
use crate::diagnostic::{Checked, Result, Source, Span};
use crate::formula::Expr;
use crate::lesson::CodeLanguage;
use crate::limits;
use crate::listing::{CodeLine, Listing, NumberedCode};
use crate::paths::{is_page, is_sketch};
use crate::scene::document::{Data, Node, Wanted, named_blocks};
use crate::scene::entry::Entry;
use crate::scene::model::{CodeShape, Form};
use crate::scene::written_script::WrittenScript;
use crate::sketch::{HtmlPage, PageScript, Script};
use crate::vector::Vec2;

/// The keys that say which code to show.
const SOURCE_KEYS: [&str; 3] = ["code", "file", "block"];
/// No cure suggests smaller letters than this.
const LEAST_LEGIBLE_SIZE: f64 = 7.0;

impl FormulaScope<'_, '_> {
    pub fn code(&mut self, entry: &Entry) -> Checked<Form> {
        let pos = self.expr(entry, "pos");
        let highlight = self.optional(entry, "highlight");
        let Some(size) = self
            .typed(entry, "size")?
            .expr
            .as_constant()
            .map(|size| size.number())
            .filter(|size| (1.0..=1000.0).contains(size))
        else {
            let error = entry.span_of("size").error("the size of code must be a constant, from 1 to 1000");
            return Err(error.hint("give the height of its letters, such as 13").into());
        };
        let written = self.compiler.script_to_show(entry)?;
        let numbers = numbers_to_show(entry, written.numbered())?;
        let lines = self.compiler.excerpt(entry, &written, &numbers)?;
        let Compiler { fonts, typography, size: canvas, .. } = &*self.compiler;
        let block = Listing::new(&lines, entry.flag("line_numbers")?, fonts, size * typography.scale);
        require_room(entry, &block, &pos, size, *canvas)?;

        let is_outside = |number: &f64| *number != 0.0 && block.row_of(*number).is_none();
        if let Some(number) = highlight.as_ref().and_then(Expr::as_constant).map(|it| it.number()).filter(is_outside) {
            let hint =
                format!("give a number from {} to {}, as in the file, or 0 for none", numbers.start(), numbers.end());
            return Err(entry.span_of("highlight").error(format!("line {number} is not shown")).hint(hint).into());
        }
        Ok(Form::Code(Box::new(CodeShape { block, pos, highlight })))
    }
}

impl Compiler<'_> {
    fn script_to_show(&mut self, entry: &Entry) -> Result<WrittenScript> {
        let written: Vec<_> = SOURCE_KEYS.into_iter().filter(|key| entry.written(key).is_some()).collect();
        if let [first, second, ..] = written[..] {
            let error = entry.span_of(second).error(format!("`{first}` and `{second}` both say which code to show"));
            return Err(error.hint("keep one of them").into());
        }
        match written.into_iter().chain(SOURCE_KEYS).find_map(|key| Some((key, entry.given(key)?))) {
            Some(("code", code)) => script_in_scene(code),
            Some(("file", file)) => self.script_in_file(file),
            Some((_, number)) => {
                let Some(lesson) = self.document.comment.as_deref() else {
                    let error = number.span.error("only a comment in a Markdown lesson has blocks of code above it");
                    return Err(error.hint("name a script instead, as in file = \"sketch.js\"").into());
                };
                entry.whole("block")?;
                let blocks = named_blocks(number, CodeLanguage::JavaScript, Some(lesson))?;
                Ok(self.script_in_block(&blocks[0]))
            }
            None => self.own_script().ok_or_else(|| {
                let error = entry.span.error("there is no code to show, since this scene has no sketch");
                error.hint("add file = \"sketch.js\", or the JavaScript itself as `code`").into()
            }),
        }
    }

    fn sketch_scripts(&self) -> &[WrittenScript] {
        if self.document.get("sketch").is_some() { &self.assets.sketch_scripts } else { &[] }
    }

    /// That of the sketch, or else the nearest block of the lesson.
    fn own_script(&mut self) -> Option<WrittenScript> {
        WrittenScript::main_of(self.sketch_scripts()).cloned().or_else(|| {
            let nearest = self.document.comment.as_deref()?.code_above(CodeLanguage::JavaScript).next()?;
            Some(self.script_in_block(nearest))
        })
    }

    /// If the sketch runs the block, it is shown with its replacements.
    fn script_in_block(&mut self, block: &Arc<Source>) -> WrittenScript {
        self.assets.blocks_run.push(block.clone());
        let running = self.sketch_scripts().iter().find(|written| Arc::ptr_eq(&written.origin.source, block));
        running.cloned().unwrap_or_else(|| Script::at(Span::whole(block)).into())
    }

    /// If the sketch runs the file, it is shown with its replacements.
    fn script_in_file(&mut self, file: &Node) -> Result<WrittenScript> {
        let wanted = Wanted::by(file)?;
        let source = self.assets.files.read_text(&wanted, "script", limits::SCRIPT_BYTES)?;
        let running = self.sketch_scripts().iter().filter(|written| written.origin.source.text == source.text);
        if let Some(running) = WrittenScript::main_of(running) {
            return Ok(running.clone());
        }
        if !is_page(&wanted.path) {
            return Ok(Script::at(Span::whole(&source)).into());
        }
        let inline = |script| if let PageScript::Inline(code) = script { Some(Script::at(code).into()) } else { None };
        let scripts: Vec<_> = HtmlPage::read(&source)?.scripts.into_iter().filter_map(inline).collect();
        WrittenScript::main_of(&scripts).cloned().ok_or_else(|| {
            file.span.error("this page holds no JavaScript itself").hint("name the script that it loads").into()
        })
    }

    fn excerpt(
        &mut self,
        entry: &Entry,
        written: &WrittenScript,
        numbers: &RangeInclusive<usize>,
    ) -> Checked<Vec<CodeLine>> {
        let code = written.numbered();
        let bytes = code.bytes_of(numbers);
        if bytes.len() > limits::SHOWN_CODE_BYTES {
            let most = limits::grouped(limits::SHOWN_CODE_BYTES);
            let error = entry.span_of("lines").error(format!("this is past the limit of {most} bytes of code to show"));
            return Err(error.hint("show a part of it, as in lines = \"12..20\"").into());
        }
        self.assets.files.budget.charge(bytes.end, &entry.span)?;
        let lines = code.excerpt(numbers, entry.whole("tab_size")? as usize);
        let place = written.script.locate(bytes);
        lines.iter().try_for_each(|line| refuse_missing(&self.fonts, &line.text(), &place))?;
        Ok(lines)
    }
}

fn script_in_scene(code: &Node) -> Result<WrittenScript> {
    let text = code.text()?;
    if is_sketch(Path::new(text)) && !text.contains([' ', '\n']) {
        let error = code.span.error("`code` takes the JavaScript itself, and this is the name of a file");
        return Err(error.hint(format!("write file = {}", code.span.text())).into());
    }
    Ok(Script::quoted(text, &code.span).into())
}

/// An end that `lines` leaves open is the first or the last line that is not blank.
fn numbers_to_show(entry: &Entry, code: NumberedCode) -> Result<RangeInclusive<usize>> {
    let [first, last] = entry.given("lines").map_or(Ok([None; 2]), ends_of)?;
    let all = code.first_number..=code.last_number();
    let extent = format!("the code has lines {} to {}", all.start(), all.end());
    if let Some(number) = [first, last].into_iter().flatten().find(|number| !all.contains(number)) {
        return Err(entry.span_of("lines").error(format!("there is no line {number}")).hint(extent).into());
    }
    match code.written_among(&(first.unwrap_or(*all.start())..=last.unwrap_or(*all.end()))) {
        Some(written) => Ok(first.unwrap_or(*written.start())..=last.unwrap_or(*written.end())),
        None if entry.given("lines").is_some() => {
            Err(entry.span_of("lines").error("these lines are blank").hint(extent).into())
        }
        None => Err(entry.span.error("the code to show is empty").hint("give it at least one line").into()),
    }
}

fn ends_of(lines: &Node) -> Result<[Option<usize>; 2]> {
    let text = match &lines.data {
        Data::Text(text) => text,
        _ => lines.span.text(),
    };
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str| Some(end.trim()).filter(|end| !end.is_empty()).map(str::parse::<usize>).transpose();
    match (end(first), end(last)) {
        (Ok(Some(first)), Ok(Some(last))) if first > last => {
            Err(lines.span.error("these lines run backwards").hint(format!("write \"{last}..{first}\"")).into())
        }
        (Ok(first), Ok(last)) if first.or(last).is_some() => Ok([first, last]),
        _ => {
            let error = lines.span.error("this is not a span of lines");
            Err(error.hint("write the first and the last, as in lines = \"12..20\"").into())
        }
    }
}

/// A block whose `pos` changes is kept on the canvas, so only its size matters.
fn require_room(entry: &Entry, block: &Listing, pos: &Expr, letter_size: f64, canvas: Vec2) -> Result<()> {
    let corner = pos.as_constant().map_or(Vec2::ZERO, |pos| pos.vector());
    let size = block.size();
    let room = canvas - corner;
    if corner.x >= 0.0 && corner.y >= 0.0 && size.x <= room.x && size.y <= room.y {
        return Ok(());
    }
    let message = format!(
        "this code would be cut off: it takes {} x {} pixels from [{}, {}], on a canvas of {} x {}",
        size.x, size.y, corner.x, corner.y, canvas.x, canvas.y
    );
    let mut error = entry.span_of("pos").error(message);
    let spare = canvas - size;
    if spare.x >= 0.0 && spare.y >= 0.0 {
        error = error.hint(format!("give it a `pos` between [0, 0] and [{}, {}]", spare.x, spare.y));
    }
    let fitting = (2.0 * letter_size * block.scale_to_fit(room)).floor() / 2.0;
    if (LEAST_LEGIBLE_SIZE..letter_size).contains(&fitting) {
        error = error.hint(format!("it fits where it is with size = {fitting}"));
    }
    if size.y > room.y {
        error = error.hint("show fewer lines, as in lines = \"12..20\", or make the canvas taller");
    }
    if size.x > room.x {
        error =
            error.hint(format!("shorten line {}, which is the longest, or make the canvas wider", block.widest_line()));
    }
    Err(error.into())
}
