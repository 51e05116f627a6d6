//! The model of a gradient, and of a picture from a file.

use std::sync::Arc;

use crate::bitmap::Bitmap;
use crate::colour::{Colour, Rgba};
use crate::formula::{Expr, Value};
use crate::pen::GradientFill;
use crate::svg_file::SvgDrawing;
use crate::vector::{Vec2, vec2};

/// The keys of a gradient.
pub struct GradientFormulas {
    /// At least two colours, each with its place from 0 to 1.
    pub stops: Vec<(f32, Expr)>,
    pub from: Option<Expr>,
    pub to: Option<Expr>,
    pub radius: Option<Expr>,
    pub alpha: Option<Expr>,
}

impl GradientFormulas {
    /// Evaluates it with `value`. `alpha` is that of the shape that it fills.
    pub fn evaluate(&self, alpha: f64, mut value: impl FnMut(&Expr) -> Value) -> GradientFill {
        let alpha = self.alpha.as_ref().map_or(alpha, |alpha| value(alpha).number());
        let colours: Vec<_> = self.stops.iter().map(|(place, colour)| (*place, value(colour).colour())).collect();
        // A fill that fades as a whole keeps its stops, so a vector file can use them again.
        let fades_as_one = colours.iter().all(|(_, colour)| !matches!(colour, Colour::Rgba(..)));
        let [of_stops, of_all] = if fades_as_one { [255.0, alpha] } else { [alpha, 255.0] };
        GradientFill {
            stops: stops_of(&colours, of_stops),
            from: self.from.as_ref().map(|from| value(from).vector()),
            to: self.to.as_ref().map(|to| value(to).vector()),
            radius: self.radius.as_ref().map(|radius| value(radius).number()),
            alpha: of_all as u8,
        }
    }
}

/// `none` becomes each of its neighbours with no alpha, or they would fade through grey.
fn stops_of(colours: &[(f32, Colour)], alpha: f64) -> Vec<(f32, Rgba)> {
    let mut stops = Vec::new();
    for (number, &(place, colour)) in colours.iter().enumerate() {
        if colour == Colour::None {
            let neighbours = [number.wrapping_sub(1), number + 1].into_iter().filter_map(|other| colours.get(other));
            stops.extend(neighbours.map(|(_, neighbour)| (place, neighbour.to_bytes(alpha).with_alpha(0))));
        } else {
            stops.push((place, colour.to_bytes(alpha)));
        }
    }
    stops
}

/// A picture from a file, or one of the cells of a strip.
pub struct Sprite {
    pub cells: SpriteCells,
    /// Counts the cells in reading order, round and round.
    pub cell: Expr,
}

/// A file's picture, cut into one cell or more.
#[derive(Clone)]
pub enum SpriteCells {
    Bitmaps(BitmapCells),
    /// With its columns and rows.
    Drawing(Arc<SvgDrawing>, [u32; 2]),
}

/// Each is apart from the others, so that no colour bleeds in from its neighbours.
pub type BitmapCells = Arc<[Arc<Bitmap>]>;

impl SpriteCells {
    /// Of one cell, in the file's own pixels.
    pub fn size(&self) -> Vec2 {
        match self {
            Self::Bitmaps(cells) => vec2(cells[0].pixels.width().into(), cells[0].pixels.height().into()),
            Self::Drawing(drawing, [columns, rows]) => {
                vec2(drawing.size.x / f64::from(*columns), drawing.size.y / f64::from(*rows))
            }
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Bitmaps(cells) => cells.len(),
            Self::Drawing(_, [columns, rows]) => (columns * rows) as usize,
        }
    }
}
