//! Compiles displayed text: its language, its formulas and its fonts.

use super::compiler::{Compiler, next_number};
use super::context::FormulaContext;
use super::declared_group::WORLD;
use super::scope::FormulaScope;
use crate::diagnostic::{Checked, Diagnostic, Result, Span, listed};
use crate::formula::{Checker, Quoted, Template, TemplatePart};
use crate::scene::document::{Data, Node};
use crate::scene::entry::Entry;
use crate::scene::model::{CaptionFormulas, Condition, EntryKind, LabelFormulas, TextFormulas, WatchedEntry};
use crate::text::{Fonts, Typography, Unwritable, first_unwritable};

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
        let Some(decimal_mark) = node.text()?.parse().ok().filter(is_mark) else {
            let error = node.span.error("a decimal mark is one sign, such as a point or a comma");
            return Err(error
                .hint("write decimal = \",\"; for a number of decimals, write `{x:.2}` in the text")
                .into());
        };
        refuse_missing(&self.fonts, node.text()?, &node.span)?;
        Ok(Typography { scale, decimal_mark })
    }

    pub fn caption(&mut self, panel: &CaptionKeys<'d>) -> Checked<Option<CaptionFormulas>> {
        let Some(node) = panel.text else { return Ok(None) };
        let mut fonts = self.with_fonts(panel.fonts)?;
        std::mem::swap(&mut self.fonts, &mut fonts);
        let mut scope = self.at(FormulaContext::drawing(WORLD));
        let text = scope.text(panel.style, node);
        let fill = scope.optional(panel.style, "fill");
        self.fonts = fonts;
        let text = text?;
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
        let template = Template::compile(&Quoted::new(text, &node.span), &mut Checker::new(self))?;
        for part in &template.parts {
            match part {
                TemplatePart::Words(words, span) => refuse_missing(fonts, words, span)?,
                TemplatePart::Value { texts, span, .. } => {
                    texts.iter().try_for_each(|text| refuse_missing(fonts, self.compiler.texts.get(*text), span))?
                }
            }
        }
        self.reads = self.reads | template.reads;
        Ok(template)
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
        let [size, align, bold] = ["size", "align", "bold"].map(|key| self.expr(entry, key));
        Ok(TextFormulas { template: self.template(words, &fonts)?, size, align, bold, fonts })
    }

    pub fn label_template(&mut self, entry: &Entry) -> Checked<Option<Template>> {
        entry.given("label").map(|node| self.template(node, &self.compiler.fonts.clone())).transpose()
    }

    pub fn label(&mut self, entry: &Entry) -> Checked<Option<LabelFormulas>> {
        let size = self.expr(entry, "label_size");
        Ok(self.label_template(entry)?.map(|template| LabelFormulas {
            id: next_number(&mut self.compiler.shape_counts.labels),
            template,
            size,
        }))
    }
}
