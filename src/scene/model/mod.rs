//! A scene with every name resolved and nothing left to validate. The later stages read only this.

mod bodies;
mod charts;
mod input;
mod mechanics;
mod paint;
mod panel;
mod physics;
mod shapes;
mod sketch;
mod watched;

pub use bodies::{Appearance, EdgeKind, Edges, Emission, Group, Init, Key, Look, Role, StepSlots, row};
pub use charts::{
    AxesFormulas, AxisTitles, BarPattern, Bars, Chart, ChartData, Histogram, Plot, Series, YDirection, frame_word,
};
pub use input::{Input, ScriptedKey, ScriptedMouse};
pub use mechanics::{Clock, LinkEnd, LinkPattern, Linkage, Mechanics, ReactionSlots, Wall};
pub use paint::{BitmapCells, GradientFormulas, Sprite, SpriteCells};
pub use panel::{Background, Model, Setup};
pub use physics::{
    Action, Check, Claim, Collision, Events, Falloff, Flock, Force, Law, Pull, Response, Rule, RulePart, Target, Turn,
};
pub use shapes::{
    ArcFormulas, Arrow, Blending, CaptionFormulas, Form, LabelAt, LabelFormulas, Layer, LayerContent, Measure, Shape,
    SteadyText, StyleFormulas, TextFormulas, TextShape,
};
pub use sketch::{HeadStart, Opening, Sketch};
pub use watched::{Condition, EntryKind, WatchId, WatchedEntry};
