//! Joins each of a lesson's scene comments to the code above it and to the images below it.

use std::sync::Arc;

use super::comment::{CommentKind, SceneComment, scene_comment};
use super::link::LinkedFigure;
use super::markdown::{CodeBlock, CodeLanguage, LessonImage, LessonPart, parts_of};
use crate::diagnostic::{ErrorSink, Result, Source, Span};

/// A scene in a lesson, and the figures that are made of it.
pub struct LessonScene {
    pub kind: CommentKind,
    /// The comment's first two words.
    pub heading: Span,
    /// The line that they are on, from 1.
    pub line: usize,
    pub toml: Arc<Source>,
    /// At least one, each with a path of its own.
    pub figures: Vec<LinkedFigure>,
    /// Those of the whole lesson.
    blocks: Arc<[CodeBlock]>,
    blocks_above: usize,
}

impl LessonScene {
    /// The code above it in one language, nearest first.
    pub fn code_above(&self, language: CodeLanguage) -> impl Iterator<Item = &Arc<Source>> {
        let above = self.blocks[..self.blocks_above].iter().rev();
        above.filter(move |block| block.language == Some(language)).map(|block| &block.code)
    }
}

/// The prose between the parts of a scene may differ.
impl PartialEq for LessonScene {
    fn eq(&self, other: &Self) -> bool {
        let code =
            |scene: &Self, language| scene.code_above(language).map(|code| code.text.clone()).collect::<Vec<_>>();
        let is_same_figure = |(a, b): (&LinkedFigure, &LinkedFigure)| a.path == b.path && a.alt == b.alt;
        (self.kind, self.line, self.figures.len()) == (other.kind, other.line, other.figures.len())
            && self.toml.text == other.toml.text
            && self.figures.iter().zip(&other.figures).all(is_same_figure)
            && [CodeLanguage::JavaScript, CodeLanguage::Toml].into_iter().all(|it| code(self, it) == code(other, it))
    }
}

/// One result for each comment that is meant for us, so that a mistake in one stops no other.
pub fn scenes_in(lesson: &Arc<Source>) -> Vec<Result<LessonScene>> {
    let parts = parts_of(lesson);
    let blocks = parts.iter().filter_map(|part| match part {
        LessonPart::Code(block) => Some(block.clone()),
        _ => None,
    });
    let blocks: Arc<[_]> = blocks.collect();
    let line_ends: Vec<_> = lesson.text.match_indices('\n').map(|(at, _)| at).collect();
    let mut blocks_above = 0;
    let mut scenes = Vec::new();
    for (place, part) in parts.iter().enumerate() {
        blocks_above += usize::from(matches!(part, LessonPart::Code(_)));
        let LessonPart::Comment(comment) = part else { continue };
        let Some(comment) = scene_comment(comment) else { continue };
        scenes.push(comment.and_then(|SceneComment { kind, heading, toml }| {
            let figures = figures_of(&images_at_start(&parts[place + 1..]), &heading)?;
            let start = heading.in_file().range.start;
            let line = 1 + line_ends.partition_point(|end| *end < start);
            Ok(LessonScene { kind, heading, line, toml, figures, blocks: blocks.clone(), blocks_above })
        }));
    }
    scenes
}

/// The images of the first block that shows anything. A bare `<div>` or another comment shows nothing.
fn images_at_start(parts: &[LessonPart]) -> Vec<&LessonImage> {
    let mut images = Vec::new();
    let mut has_prose = false;
    for part in parts {
        match part {
            LessonPart::Image(image) => images.push(image),
            LessonPart::Prose => has_prose = true,
            LessonPart::Edge if has_prose || !images.is_empty() => break,
            LessonPart::Comment(comment) if scene_comment(comment).is_some() => break,
            LessonPart::Code(_) => break,
            LessonPart::Edge | LessonPart::Comment(_) => {}
        }
    }
    images
}

fn figures_of(images: &[&LessonImage], heading: &Span) -> Result<Vec<LinkedFigure>> {
    if images.is_empty() {
        let hint = "put one on the line after `-->`, such as ![what it shows](figures/name.gif)";
        return Err(heading.error("no image follows this comment, so its figure has no file").hint(hint).into());
    }
    let mut errors = ErrorSink::default();
    let mut figures = indexmap::IndexMap::new();
    for figure in images.iter().filter_map(|image| errors.keep(LinkedFigure::of(image))) {
        figures.entry(figure.path.clone()).or_insert(figure);
    }
    // They all show one scene, so one alt text serves those that have none.
    let first_alt = figures.values().find_map(|figure| figure.alt.clone());
    let with_alt = |figure: LinkedFigure| LinkedFigure { alt: figure.alt.or_else(|| first_alt.clone()), ..figure };
    errors.finish().map(|()| figures.into_values().map(with_alt).collect())
}
