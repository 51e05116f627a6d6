//! The parts of a formula that are no glyphs: the bars of fractions, boxes, and signs that stretch.

use ratex_types::display_item::DisplayItem;
use ratex_types::path_command::PathCommand;
use tiny_skia::{Path, PathBuilder, Rect, Stroke};

use crate::picture::Outline;
use crate::text::glyph::GlyphLayer;
use crate::text::shaper::ShapedRun;
use crate::vector::Vec2;

/// The width of TeX's rules, in ems.
const RULE_WIDTH: f32 = 0.04;
/// The length of a dash, and of a gap, in a matrix's dashed rule.
const DASH: f64 = 0.16;
/// The most dashes in one rule.
const MOST_DASHES: usize = 1000;
/// A stroke is followed as closely as it would be at this many pixels to the em.
const STROKE_RESOLUTION: f32 = 200.0;

/// The outlines of an item, around its own `x` and `y`. A glyph has none here.
pub fn run_of(item: &DisplayItem) -> ShapedRun {
    let paths: Vec<Path> = match *item {
        DisplayItem::GlyphPath { .. } => Vec::new(),
        DisplayItem::Rect { width, height, .. } => Vec::from_iter(rectangle(0.0, 0.0, width, height)),
        DisplayItem::Line { width, thickness, dashed, .. } => {
            let dash = if dashed { DASH } else { width };
            let starts = (0..MOST_DASHES).map(|number| 2.0 * dash * number as f64).take_while(|start| *start < width);
            starts.filter_map(|start| rectangle(start, -thickness / 2.0, dash.min(width - start), thickness)).collect()
        }
        // Parts that overlap may run opposite ways, and so would cancel out in one outline.
        DisplayItem::Path { ref commands, fill: true, .. } => {
            commands.chunk_by(|_, next| !matches!(next, PathCommand::MoveTo { .. })).filter_map(path_of).collect()
        }
        DisplayItem::Path { ref commands, fill: false, .. } => {
            let stroke = Stroke { width: RULE_WIDTH, ..Stroke::default() };
            Vec::from_iter(path_of(commands).and_then(|path| path.stroke(&stroke, STROKE_RESOLUTION)))
        }
    };
    let layer = |path| (GlyphLayer { outline: Outline::new(path), tint: None }, Vec2::ZERO);
    ShapedRun { layers: paths.into_iter().map(layer).collect(), ..ShapedRun::default() }
}

fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Option<Path> {
    Rect::from_xywh(x as f32, y as f32, width as f32, height as f32).map(PathBuilder::from_rect)
}

fn path_of(commands: &[PathCommand]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for command in commands {
        match *command {
            PathCommand::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            PathCommand::LineTo { x, y } => path.line_to(x as f32, y as f32),
            PathCommand::QuadTo { x1, y1, x, y } => path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
            }
            PathCommand::Close => path.close(),
        }
    }
    path.finish()
}
