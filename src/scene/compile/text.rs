//! Compiles displayed text: its language, its formulas and its fonts.

use super::compiler::{Compiler, next_number};
use super::context::FormulaContext;
use super::declared_group::WORLD;
use super::scope::FormulaScope;
use crate::diagnostic::{Checked, Diagnostic, Result, Span, listed};
use crate::formula::{Checker, Expr, Quoted, Template, TemplatePart, TemplateSettings};
use crate::scene::document::{Data, Node};
use crate::scene::entry::Entry;
use crate::scene::model::{
    CaptionFormulas, Condition, EntryKind, LabelFormulas, SteadyText, TextFormulas, TextShape, WatchedEntry,
};
use crate::text::{Align, Fonts, Typography, Unwritable, VerticalAlign, first_unwritable};

/// What a panel adds to its model.
pub struct CaptionKeys<'a> {
    pub text: Option<&'a Node>,
    pub style: &'a Entry<'a>,
    /// The figure's `fonts`, which a panel from another file lacks.
    pub fonts: Option<&'a Node>,
}

/// The version of a text for the language `lang`, or its first.
pub fn in_language<'a>(node: &'a Node, lang: Option<&Node>) -> Result<&'a Node> {
    let Some(versions) = node.as_table() else { return Ok(node) };
    versions.values().try_for_each(|version| version.node.text().map(drop))?;
    let lang = lang.map(Node::text).transpose()?;
    let found = versions.iter().find(|(code, _)| lang.is_none_or(|lang| code.eq_ignore_ascii_case(lang)));
    found.map(|(_, version)| &version.node).ok_or_else(|| {
        let lang = lang.unwrap_or("en");
        let known = versions.keys().map(String::as_str).collect::<Vec<_>>();
        let is_one_code = lang.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_'));
        let hint = if is_one_code {
            format!("add {lang} = \"...\" beside {}, or give one plain text for all languages", listed(&known))
        } else {
            format!("`lang` is one code, such as {}; for a figure in each of several, use --lang", listed(&known))
        };
        node.span.error(format!("this text has no version in `{lang}`")).hint(hint).into()
    })
}

fn has_language(node: &Node, lang: Option<&Node>) -> bool {
    let (Some(versions), Some(Ok(lang))) = (node.as_table(), lang.map(Node::text)) else { return true };
    versions.keys().any(|code| code.eq_ignore_ascii_case(lang))
}

pub fn refuse_missing(fonts: &Fonts, text: &str, span: &Span) -> Checked<()> {
    let Some((letter, cause)) = first_unwritable(fonts, text) else { return Ok(()) };
    let at = span.text().find(letter).map(|offset| span.range.start + offset);
    let span = at.map_or(span.clone(), |at| Span::new(&span.source, at..at + letter.len_utf8()));
    Err(unwritable(letter, cause, &span).into())
}

fn unwritable(letter: char, cause: Unwritable, span: &Span) -> Diagnostic {
    let letter = format!("`{}` (U+{:04X})", letter.escape_debug(), u32::from(letter));
    match cause {
        Unwritable::NoFont => span
            .error(format!("no font has {letter}"))
            .hint("name a font that has it, at the top of the file: fonts = [\"my-font.ttf\"]"),
        Unwritable::OnlyAsPicture => span
            .error(format!("the font has {letter} as a bitmap, or in more than flat colours, which cannot be drawn"))
            .hint("list before it a font that has plain outlines, such as Noto Emoji, or flat COLR layers, such as Twemoji"),
    }
}

impl<'d> Compiler<'d> {
    /// The model's fonts, behind the files that `first` names, for the scene's language.
    pub fn with_fonts(&mut self, first: Option<&Node>) -> Checked<Fonts> {
        let files = first.map_or(&[][..], Node::one_or_many);
        let faces = files.iter().map(|file| self.assets.font(file)).collect::<Result<Vec<_>>>()?;
        let fonts = self.fonts.behind(&faces);
        // Values and the ticks of plots may need any of these, though no text spells them.
        if let Some(node) = first
            && let Some((letter, cause)) = first_unwritable(&fonts, "\u{2212}0.123456789")
        {
            return Err(unwritable(letter, cause, &node.span).into());
        }
        // The loader reports a `lang` that is no text.
        Ok(match self.document.get("lang").and_then(|lang| lang.text().ok()) {
            Some(lang) => fonts.for_language(lang),
            None => fonts,
        })
    }

    pub fn typography(&self, top: &Entry) -> Checked<Typography> {
        let scale = top.number("text_scale")?;
        let lang = self.document.get("lang");
        let Some(node) = top.given("decimal").filter(|node| has_language(node, lang)) else {
            return Ok(Typography { scale, ..Typography::default() });
        };
        let node = in_language(node, lang)?;
        let is_mark = |mark: &char| !mark.is_alphanumeric() && !mark.is_whitespace();
        let Some(decimal_mark) = node.text().ok().and_then(|text| text.parse().ok()).filter(is_mark) else {
            let error = node.span.error("a decimal mark is one sign, such as a point or a comma");
            return Err(error
                .hint("write decimal = \",\"; for a number of decimals, write `{x:.2}` in the text")
                .into());
        };
        refuse_missing(&self.fonts, node.text()?, &node.span)?;
        Ok(Typography { scale, decimal_mark })
    }

    /// By the entry, or its house style, or else `[defaults]` itself.
    pub fn has_markup(&self, entry: &Entry) -> Result<bool> {
        let for_all = || self.document.get("defaults")?.get("markup");
        entry.given("markup").or_else(for_all).map_or(Ok(false), Node::flag)
    }

    pub fn caption(&mut self, panel: &CaptionKeys<'d>) -> Checked<Option<CaptionFormulas>> {
        let Some(node) = panel.text else { return Ok(None) };
        let context = FormulaContext { has_markup: self.has_markup(panel.style)?, ..FormulaContext::drawing(WORLD) };
        let mut fonts = self.with_fonts(panel.fonts)?;
        std::mem::swap(&mut self.fonts, &mut fonts);
        let mut scope = self.at(context);
        let text = scope.text(panel.style, node);
        let fill = scope.optional(panel.style, "fill");
        self.fonts = fonts;
        let mut text = text?;
        if text.template.has_live_numbers() {
            self.at(FormulaContext::drawing(WORLD)).keep_steady(&mut text.template);
        }
        if text.size.as_constant().is_none_or(|size| size.number() <= 0.0) {
            let error = panel.style.span_of("size").error("a caption's size must be a constant above 0");
            return Err(error.hint("give a number, such as 16").into());
        }
        let watch = self.watch(WatchedEntry {
            kind: EntryKind::Caption,
            span: node.span.clone(),
            condition: Condition::MayNeverHold,
        });
        Ok(Some(CaptionFormulas { text, fill, watch, span: node.span.clone() }))
    }
}

impl FormulaScope<'_, '_> {
    pub fn template(&mut self, node: &Node, fonts: &Fonts) -> Checked<Template> {
        let node = in_language(node, self.compiler.document.get("lang"))?;
        self.charge(node, fonts.own_count())?;
        let text = if let Data::Number(_) = node.data { node.span.text() } else { node.text()? };
        let decimal_mark = self.compiler.typography.decimal_mark;
        let settings = TemplateSettings { has_markup: self.context.has_markup, decimal_mark };
        let mut template = Template::compile(&Quoted::new(text, &node.span), settings, &mut Checker::new(self))?;
        for part in &template.parts {
            match part {
                TemplatePart::Words { words, span, .. } => refuse_missing(fonts, words, span)?,
                TemplatePart::Maths { maths, span, .. } => {
                    maths.borrowed_words().try_for_each(|words| refuse_missing(fonts, words, span))?
                }
                TemplatePart::Value { .. } => {}
            }
            for value in part.values() {
                let mut texts = value.texts.iter().map(|text| self.compiler.texts.get(*text));
                texts.try_for_each(|text| refuse_missing(fonts, text, &value.span))?;
            }
        }
        if template.has_live_maths() {
            self.keep_steady(&mut template);
        }
        self.reads = self.reads | template.reads;
        Ok(template)
    }

    /// Makes a text keep room for its numbers, whenever it is drawn. A shape then says when that is.
    fn keep_steady(&mut self, template: &mut Template) {
        if template.steady_id.is_none() {
            template.steady_id = Some(self.compiler.steady_texts.len());
            let [when, count] = [Expr::constant(true), Expr::constant(1.0)];
            self.compiler.steady_texts.push(SteadyText {
                template: template.clone(),
                on: self.context.own,
                when,
                count,
            });
        }
    }

    /// The height of some letters, with the scene's `text_scale`.
    pub fn letter_size(&mut self, entry: &Entry, key: &str) -> Expr {
        let size = self.typed(entry, key).map(|size| size.scaled(self.compiler.typography.scale).expr);
        self.compiler.errors.report(size).unwrap_or_else(Expr::Invalid)
    }

    /// `words`, in the style that `entry` gives.
    pub fn text(&mut self, entry: &Entry, words: &Node) -> Checked<TextFormulas> {
        let mut fonts = self.compiler.with_fonts(entry.given("font"))?;
        // Without `lang`, a text in several languages is in its first.
        if self.compiler.document.get("lang").is_none()
            && let Some(first) = words.as_table().and_then(|versions| versions.keys().next())
        {
            fonts = fonts.for_language(first);
        }
        let size = self.letter_size(entry, "size");
        let [align, bold, italic, mono] = ["align", "bold", "italic", "mono"].map(|key| self.expr(entry, key));
        Ok(TextFormulas { template: self.template(words, &fonts)?, size, align, bold, italic, mono, fonts })
    }

    pub fn text_shape(&mut self, entry: &Entry, pos: Expr) -> Checked<TextShape> {
        let width = self.optional(entry, "width");
        let valign = self.expr(entry, "valign");
        let text = self.text(entry, &*entry.require("text")?)?;
        let size = text.size.as_constant().map_or(0.0, |size| size.number());
        if width.as_ref().and_then(Expr::as_constant).is_some_and(|width| width.number() < size.max(1.0)) {
            let error = entry.span_of("width").error("this width has no room for a single letter");
            return Err(error.hint("give the width of a whole line, in pixels, such as 200").into());
        }
        Ok(TextShape { pos, above: None, text, width, valign })
    }

    /// Text for a body that gives no `pos` stands above the body, where it can be read.
    pub fn name_tag(&mut self, entry: &Entry) -> Checked<TextShape> {
        let pos = self.compiler.own_key(self.context.own, "pos")?.expr;
        let above = Some(Box::new(self.compiler.own_key(self.context.own, "size")?.expr));
        let mut shape = TextShape { above, ..self.text_shape(entry, pos)? };
        if entry.given("align").is_none() {
            shape.text.align = Expr::constant(Align::Center as usize);
        }
        // Further lines and the foot of a fraction would hang over the body.
        let has_maths = shape.text.template.parts.iter().any(|part| matches!(part, TemplatePart::Maths { .. }));
        if entry.given("valign").is_none() && (has_maths || shape.width.is_some()) {
            shape.valign = Expr::constant(VerticalAlign::Bottom as usize);
        }
        Ok(shape)
    }

    /// A text that may be left out, in the scene's fonts.
    pub fn prose(&mut self, entry: &Entry, key: &str) -> Checked<Option<Template>> {
        entry.given(key).map(|node| self.template(node, &self.compiler.fonts.clone())).transpose()
    }

    pub fn label(&mut self, entry: &Entry) -> Checked<Option<LabelFormulas>> {
        let size = self.letter_size(entry, "label_size");
        let at = entry.word("label_at")?;
        if let Some(place) = entry.written("label_at").filter(|_| entry.given("label").is_none()) {
            let error = place.span.error("this says where a label goes, but there is none");
            return Err(error.hint("add one, as in label = \"v\", or take `label_at` away").into());
        }
        Ok(self.prose(entry, "label")?.map(|template| LabelFormulas {
            id: next_number(&mut self.compiler.shape_counts.labels),
            template,
            size,
            at,
        }))
    }
}
