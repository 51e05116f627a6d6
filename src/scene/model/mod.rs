//! A scene with every name resolved and nothing left to validate. The later stages read only this.

mod bodies;
mod camera;
mod charts;
mod input;
mod mechanics;
mod paint;
mod panel;
mod physics;
mod shapes;
mod sketch;
mod timeline;
mod watched;

pub use bodies::{Appearance, EdgeKind, Edges, Emission, Group, Init, Key, Look, Role, StepSlots, row};
pub use camera::{Camera, Length};
pub use charts::{
    AxesFormulas, AxisTitles, BarPattern, Bars, Chart, ChartData, Histogram, Plot, Series, YDirection, frame_word,
};
pub use input::{Input, ScriptedKey, ScriptedMouse};
pub use mechanics::{LinkEnd, LinkPattern, Linkage, Mechanics, ReactionSlots, StepClock, Wall};
pub use paint::{BitmapCells, GradientFormulas, Sprite, SpriteCells};
pub use panel::{Background, Model, Setup};
pub use physics::{
    Action, Check, Claim, Collision, Events, Falloff, Flock, Force, Law, Pull, Response, Rule, RulePart, Target, Turn,
};
pub use shapes::{
    ArcFormulas, Arrow, Blending, CaptionFormulas, CodeShape, Form, LabelAt, LabelFormulas, Layer, LayerContent,
    Measure, Reveal, Shape, SteadyText, StyleFormulas, TextFormulas, TextShape, is_right_angle,
};
pub use sketch::{HeadStart, Opening, Sketch};
pub use timeline::{EntryLength, TimelineEntry, Trigger, TriggerKind};
pub use watched::{Condition, EntryKind, WatchId, WatchedEntry};
