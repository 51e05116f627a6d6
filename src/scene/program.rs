//! Reads `[sketch]` and the JavaScript of `[[probes]]` into a program that can be run.

use std::path::Path;
use std::time::Duration;

use super::assets::Assets;
use super::document::{Data, Document, Node, Wanted};
use super::entry::Entry;
use super::fields;
use crate::diagnostic::{Diagnostic, ErrorSink, Result, Span};
use crate::limits;
use crate::paths::{is_page, is_sketch};
use crate::sketch::{HtmlPage, PageScript, ProbeCode, ProbedValue, Program, Sandbox, Script, with_portable_powers};
use crate::text::Fonts;
use crate::vector::Vec2;

/// The keys of a probe that are read from the sketch, each with whether it is a vector.
const PROBED_KEYS: [(&str, bool); 6] =
    [("pos", true), ("vel", true), ("acc", true), ("life", false), ("size", false), ("mass", false)];

/// One key or variable that a probe reads.
pub struct ProbedKey<'d> {
    pub name: &'d str,
    pub node: &'d Node,
    pub is_vector: bool,
}

/// What a probe reads, in the order of its numbers.
pub fn probed_keys<'d>(entry: &Entry<'d>) -> Vec<ProbedKey<'d>> {
    let own = PROBED_KEYS
        .iter()
        .filter_map(|&(name, is_vector)| Some(ProbedKey { name, node: entry.given(name)?, is_vector }));
    let variables = entry.given("vars").and_then(Node::as_table).into_iter().flatten();
    let variables =
        variables.map(|(name, item)| ProbedKey { name, node: &item.node, is_vector: item.node.as_list().is_some() });
    own.chain(variables).collect()
}

/// `panels` is how many may run beside it.
pub fn read(document: &Document, window: Vec2, panels: usize, assets: &mut Assets) -> Result<Program> {
    let top = Entry::top_level(document);
    let entry = Entry::section(document, "sketch", &fields::SKETCH);
    let files = entry.given("files").map_or(&[][..], Node::one_or_many);
    let code = entry.given("code");
    let Some(first) = files.first().or(code) else {
        return Err(entry.span.error("this sketch has no code").hint("give it `files` or `code`").into());
    };
    let folder = match files.first() {
        Some(file) => Wanted::by(file)?.path.parent().unwrap_or(Path::new("")).into(),
        None => first.span.source.folder.clone(),
    };
    let mut program = Program {
        scripts: Vec::new(),
        probes: probes(document)?,
        span: first.span.clone(),
        elements: None,
        is_version_1: false,
        window,
        seed: top.whole("seed")?,
        fonts: Fonts::default(),
        named_faces: Vec::new(),
        sandbox: Sandbox::new(&folder),
        time_limit: Duration::from_secs_f64(entry.number("time_limit")?),
        panels,
    };
    for file in files {
        add_file(&mut program, file, assets)?;
    }
    program.scripts.extend(code.map(script_in).transpose()?);
    for pair in entry.given("replace").map(replacements).transpose()?.unwrap_or_default() {
        replace(&mut program.scripts, pair)?;
    }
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

fn script_in(node: &Node) -> Result<Script> {
    Ok(Script::quoted(node.text()?, &node.span))
}

/// The engine would take a zero for the end of the code.
fn runnable(script: Script) -> Result<Script> {
    match script.text().find('\0') {
        Some(at) => {
            Err(script.locate(at..at + 1).error("JavaScript cannot hold this character").hint("write it as \\0").into())
        }
        None => Ok(with_portable_powers(script)),
    }
}

fn replacements(node: &Node) -> Result<Vec<[&Node; 2]>> {
    const FORM: &str = "write replace = [[\"old text\", \"new text\"]]";
    let pairs = node.as_list().ok_or_else(|| node.expected("a list of pairs", FORM))?;
    let pairs = pairs.iter().map(|pair| match pair.as_list() {
        Some([old, new]) => Ok([old, new]),
        _ => Err(pair.span.error("this is not a pair of an old text and a new one").hint(FORM).into()),
    });
    pairs.collect()
}

fn replace(scripts: &mut [Script], [old, new]: [&Node; 2]) -> Result<()> {
    let wanted = old.text()?.replace("\r\n", "\n");
    let places_in = |(number, script): (usize, &Script)| {
        // Places may overlap, as those of `aa` do in `aaa`.
        let code = script.text();
        let after = |at: &usize| {
            code.get(code.ceil_char_boundary(at + 1)..)?
                .find(&wanted)
                .map(|next| code.ceil_char_boundary(at + 1) + next)
        };
        std::iter::successors(code.find(&wanted), after).take(2).map(|at| (number, at)).collect::<Vec<_>>()
    };
    let places: Vec<_> = scripts.iter().enumerate().flat_map(places_in).collect();
    let line_of = |&(number, at): &(usize, usize)| {
        let error = scripts[number].locate(at..at).error("");
        error.location().map_or_else(String::new, |place| format!("{}:{}", place.file, place.line))
    };
    match &places[..] {
        _ if wanted.is_empty() => {
            Err(old.span.error("there is nothing here to replace").hint("give the old text").into())
        }
        [] => {
            let error = old.span.error("the sketch's code does not hold this text");
            let nearest = nearest_line(scripts, &wanted)
                .map(|(line, place)| format!("the nearest is `{line}`, at {}", line_of(&place)));
            Err(nearest
                .into_iter()
                .fold(error, Diagnostic::hint)
                .hint("copy it from the code as it is now, spaces and all")
                .into())
        }
        &[(number, at)] => {
            scripts[number] = scripts[number].edited([(at..at + wanted.len(), script_in(new)?)]);
            Ok(())
        }
        [first, second, ..] => {
            let message = format!("this text occurs more than once: at {} and at {}", line_of(first), line_of(second));
            Err(old.span.error(message).hint("give more of the line that is meant").into())
        }
    }
}

/// The line of the author's code that is most like a text, with the number of its script and its offset there.
fn nearest_line<'s>(scripts: &'s [Script], wanted: &str) -> Option<(&'s str, (usize, usize))> {
    const LONGEST: usize = 200;
    const LEAST_LIKENESS: f64 = 0.4;
    let own = scripts.iter().enumerate().filter(|(_, script)| !script.is_minified());
    let lines = own.flat_map(|(number, script)| {
        let offset = move |line: &str| line.as_ptr().addr() - script.text().as_ptr().addr();
        script.text().lines().map(str::trim).map(move |line| (line, (number, offset(line))))
    });
    let wanted = &wanted[..wanted.floor_char_boundary(LONGEST)];
    let scored = lines.filter(|line| line.0.len() <= LONGEST).map(|line| (strsim::sorensen_dice(line.0, wanted), line));
    scored.filter(|scored| scored.0 >= LEAST_LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0)).map(|scored| scored.1)
}

fn probes(document: &Document) -> Result<Vec<ProbeCode>> {
    let mut errors = ErrorSink::default();
    let mut probe = |entry: Entry| {
        let each = entry.given("each").and_then(|each| errors.keep(script_in(each).and_then(as_function)));
        let mut value = |key: ProbedKey| {
            let script = errors.keep(expression(&key).and_then(as_function))?;
            Some(ProbedValue { key: key.name.into(), script, is_vector: key.is_vector })
        };
        let values = probed_keys(&entry).into_iter().filter_map(&mut value).collect();
        ProbeCode { name: entry.name.unwrap_or_default(), each, values }
    };
    let probes = Entry::list(document, "probes", &fields::PROBES).into_iter().map(&mut probe).collect();
    errors.finish().map(|()| probes)
}

/// The line break ends any comment.
fn as_function(expression: Script) -> Result<Script> {
    runnable(expression.wrapped("(function (it) { return (", "\n); })"))
}

fn expression(key: &ProbedKey) -> Result<Script> {
    let single = |node: &Node| match node.data {
        Data::Number(number) => Ok(Script::at(node.span.clone()).made_up(number.to_string(), 0)),
        Data::Text(_) => script_in(node),
        _ => Err(node.expected("JavaScript in quotes", "write it as in \"ball.pos\", or as a pair: [\"x\", \"y\"]")),
    };
    match key.node.as_list() {
        Some([x, y]) if key.is_vector => {
            let first = single(x)?.wrapped("[", "\n,");
            let end = first.text().len();
            Ok(first.edited([(end..end, single(y)?.wrapped("", "\n]"))]))
        }
        _ => single(key.node),
    }
}
