//! The model of what is drawn: layers, shapes and their styles, as formulas.

use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use super::camera::Length;
use super::charts::{AxesFormulas, Chart};
use super::paint::{GradientFormulas, Sprite};
use super::watched::WatchId;
use crate::diagnostic::Span;
use crate::formula::{Expr, GroupId, Template};
use crate::listing::Listing;
use crate::text::Fonts;
use crate::words::word_enum;

/// Something that is drawn once for each member of a group, at a depth.
pub struct Layer {
    /// The group whose members it is drawn for. The world has one.
    pub on: GroupId,
    pub z: Expr,
    pub content: LayerContent,
}

/// What a layer draws for each member.
pub enum LayerContent {
    /// The members themselves, each in its look.
    Bodies,
    Shape(Box<Shape>),
}

/// One entry of `[[draw]]`, or of a look.
pub struct Shape {
    pub form: Form,
    pub style: StyleFormulas,
    pub when: Expr,
    pub count: Expr,
    /// Turns it about its form's pivot.
    pub angle: Option<Expr>,
    pub reveal: Option<Reveal>,
    /// Whether it is in the canvas's pixels, whatever the camera does.
    pub is_fixed: bool,
    /// Whether it is the same at every frame, but for the camera.
    pub is_still: bool,
    pub watch: WatchId,
    pub span: Span,
}

/// How much of a shape is drawn.
pub struct Reveal {
    pub share: Expr,
    /// Where it is written, if it is keyframes. It is a mistake if those never rise above 0.
    pub keyframes: Option<Span>,
}

/// The fill and the stroke of a shape or a body.
///
/// An absent colour is left to the drawing stage, which knows what stands out.
#[derive(Clone)]
pub struct StyleFormulas {
    pub fill: Option<Expr>,
    /// It takes the place of the `fill`, which is then one of its colours.
    pub gradient: Option<Arc<GradientFormulas>>,
    /// The share of a circle's radius over which its fill fades out.
    pub soft: Option<Expr>,
    pub stroke: Option<Expr>,
    pub weight: Expr,
    /// The lengths of a dash and a gap.
    pub dash: Option<Expr>,
    pub alpha: Expr,
    /// Gives a [`Blending`].
    pub blend: Expr,
    /// Whether its colours are worked out, rather than chosen among those that the scene names.
    pub is_computed: bool,
}

word_enum! {
    /// The `blend` of a body or a shape.
    pub enum Blending {
        Normal = "normal",
        Add = "add",
    }
}

/// A shape's type, with the keys that only that type has.
pub enum Form {
    Circle {
        pos: Expr,
        size: Length,
    },
    Rect {
        pos: Expr,
        size: Length,
        round: Expr,
    },
    Line {
        from: Expr,
        to: Expr,
        label: Option<LabelFormulas>,
    },
    Brace {
        measure: Measure,
        width: Expr,
    },
    Dimension(Measure),
    Spring {
        from: Expr,
        to: Expr,
        coils: u32,
        width: Length,
    },
    Polygon {
        points: Vec<Expr>,
        closed: Expr,
    },
    Curve {
        point: Expr,
        closed: Expr,
    },
    Arc(ArcFormulas),
    Arrow(Arrow),
    Text(TextShape),
    /// `id` numbers the model's trails.
    Trail {
        id: usize,
        length: u32,
        every: Option<u32>,
    },
    Grid {
        step: Length,
        labels: Expr,
        label_size: Expr,
    },
    Field {
        vector: Expr,
        step: Length,
        scale: Option<Expr>,
    },
    /// The links of one entry of `[[links]]`.
    Links {
        linkage: usize,
    },
    Chart(Box<Chart>),
    Axes(Box<AxesFormulas>),
    Code(Box<CodeShape>),
    Image {
        sprite: Sprite,
        pos: Expr,
        size: Expr,
    },
}

impl Form {
    /// The point that an `angle` turns it about, if it takes one.
    pub const fn pivot(&self) -> Option<&Expr> {
        match self {
            Self::Circle { pos, .. }
            | Self::Rect { pos, .. }
            | Self::Image { pos, .. }
            | Self::Text(TextShape { pos, .. }) => Some(pos),
            _ => None,
        }
    }

    pub const fn label(&self) -> Option<&LabelFormulas> {
        match self {
            Self::Line { label, .. }
            | Self::Brace { measure: Measure { label, .. }, .. }
            | Self::Dimension(Measure { label, .. })
            | Self::Arc(ArcFormulas { label, .. })
            | Self::Arrow(Arrow { label, .. }) => label.as_ref(),
            _ => None,
        }
    }
}

/// The keys that a `brace` and a `dimension` share.
pub struct Measure {
    pub from: Expr,
    pub to: Expr,
    /// To the left of the way from `from` to `to`.
    pub offset: Length,
    pub label: Option<LabelFormulas>,
}

/// Part of a circle, between two angles.
pub struct ArcFormulas {
    pub pos: Expr,
    pub radius: Length,
    pub from: Expr,
    pub to: Expr,
    /// Whether it is drawn as a corner, whose sides are `radius` long.
    pub is_square: bool,
    pub label: Option<LabelFormulas>,
}

/// Whether an angle passes for a right one, either way round. `1.57` does.
pub fn is_right_angle(angle: f64) -> bool {
    const TOLERANCE: f64 = 0.02;
    (angle.abs() % PI - FRAC_PI_2).abs() <= TOLERANCE
}

/// The keys of an `arrow`.
pub struct Arrow {
    pub from: Expr,
    /// Its end if `points_at_something`, and else its vector.
    pub reach: Expr,
    pub points_at_something: bool,
    pub scale: Expr,
    pub head: Option<Expr>,
    pub label: Option<LabelFormulas>,
    /// Which of the default colours is its own.
    pub tint: usize,
}

/// The label of an arrow, a line or a mark.
pub struct LabelFormulas {
    /// Numbers the model's labels.
    pub id: usize,
    pub template: Template,
    pub size: Expr,
    pub at: LabelAt,
}

word_enum! {
    /// Where a label stands. Left and right are as seen on the way along what it names.
    pub enum LabelAt {
        Auto = "auto",
        Tip = "tip",
        Left = "left",
        Right = "right",
        Along = "along",
    }
}

/// The keys of a `text`.
pub struct TextShape {
    pub pos: Expr,
    /// For a name tag, the size of the body that it stands above.
    pub above: Option<Box<Expr>>,
    pub text: TextFormulas,
    /// Where it wraps.
    pub width: Option<Expr>,
    /// Gives a [`VerticalAlign`](crate::text::VerticalAlign).
    pub valign: Expr,
}

/// The keys of a `code`, whose lines are already set.
pub struct CodeShape {
    pub block: Listing,
    pub pos: Expr,
    /// Gives the number of a line.
    pub highlight: Option<Expr>,
}

/// A text that keeps room for each of its numbers at its widest, and when it is drawn.
pub struct SteadyText {
    pub template: Template,
    pub on: GroupId,
    pub when: Expr,
    pub count: Expr,
}

/// The words under a panel, and their style.
pub struct CaptionFormulas {
    pub text: TextFormulas,
    pub fill: Option<Expr>,
    pub watch: WatchId,
    pub span: Span,
}

/// The words of a `text` or a caption, and how they are set.
pub struct TextFormulas {
    pub template: Template,
    pub size: Expr,
    /// Gives an [`Align`](crate::text::Align).
    pub align: Expr,
    pub bold: Expr,
    pub italic: Expr,
    pub mono: Expr,
    pub fonts: Fonts,
}
