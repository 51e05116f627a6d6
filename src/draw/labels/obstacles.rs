//! What labels keep off: arrows, lines, bodies, text and plots.

use crate::pen::{Affine, Bounds};
use crate::vector::Vec2;

/// More labels, members or repeats than this are a crowd. It is passed over, so that it costs no more than its size.
pub const CROWD: usize = 100;
/// Past this many, further lines are passed over too.
const MOST_OBSTACLES: usize = 4000;
/// A line is followed in pieces of at least this length, in the model's units.
const LEAST_PIECE: f64 = 5.0;

/// Something that a label should not hide, in the canvas's units.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Arrow {
        ends: [Vec2; 2],
        half_width: f64,
        head_width: f64,
    },
    Line {
        ends: [Vec2; 2],
        half_width: f64,
    },
    Body {
        centre: Vec2,
        radius: f64,
    },
    /// Text, a plot, or another label.
    Writing(Bounds),
}

impl Obstacle {
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Arrow { ends, head_width: reach, .. } | Self::Line { ends, half_width: reach } => {
                Bounds::around(ends).grown(reach)
            }
            Self::Body { centre, radius } => Bounds::around([centre; 2]).grown(radius),
            Self::Writing(bounds) => bounds,
        }
    }

    /// How deep a label here would lie in it, or how much of its length the label would cover.
    pub fn depth_in(&self, label: Bounds) -> f64 {
        let along = |[from, to]: [Vec2; 2], half_width: f64| {
            label.grown(half_width).segment(from, to).map_or(0.0, |[from, to]| from.dist(to))
        };
        let within = |centre: Vec2, radius: f64| (radius - label.nearest_to(centre).dist(centre)).max(0.0);
        match *self {
            Self::Arrow { ends: [from, to], half_width, head_width } => {
                let head = to - (to - from).limit(1.5 * head_width);
                along([from, to], half_width) + within(head, head_width)
            }
            Self::Line { ends, half_width } => along(ends, half_width),
            Self::Body { centre, radius } => within(centre, radius),
            Self::Writing(other) => 2.0 * label.depth_in(other).max(0.0),
        }
    }
}

/// The obstacles of one frame. Only the pass that lays labels out gathers any.
pub struct Obstacles(Option<Vec<Obstacle>>);

impl Obstacles {
    pub const UNWANTED: Self = Self(None);
    pub const WANTED: Self = Self(Some(Vec::new()));

    #[inline]
    pub fn are_wanted(&self) -> bool {
        self.0.is_some()
    }

    pub fn all(&self) -> &[Obstacle] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn into_vec(self) -> Vec<Obstacle> {
        self.0.unwrap_or_default()
    }

    pub fn truncate(&mut self, count: usize) {
        self.0.iter_mut().for_each(|all| all.truncate(count));
    }

    #[inline]
    pub fn add(&mut self, obstacle: Obstacle) {
        self.0.iter_mut().for_each(|all| all.push(obstacle));
    }

    /// Adds the line through some points, which `transform` puts on the canvas.
    #[inline]
    pub fn add_line(&mut self, points: impl IntoIterator<Item = Vec2>, weight: f64, transform: Affine) {
        let Some(all) = self.0.as_mut().filter(|all| all.len() < MOST_OBSTACLES) else { return };
        let mut points = points.into_iter().map(|point| transform.map_point(point)).peekable();
        let Some(mut from) = points.next() else { return };
        while let Some(to) = points.next() {
            if points.peek().is_none() || (to - from).mag_squared() >= LEAST_PIECE * LEAST_PIECE {
                all.push(Obstacle::Line { ends: [from, to], half_width: weight / 2.0 + 1.0 });
                from = to;
            }
        }
    }
}
