//! A scene with every name resolved and nothing left to validate. The later stages read only this.

mod bodies;
mod panel;
mod physics;
mod shapes;
mod watched;

pub use bodies::{Appearance, EdgeKind, Edges, Emission, Group, Init, Key, Look, Role, StepSlots, row};
pub use panel::{Background, Input, Model, ScriptedKey, ScriptedMouse, Setup};
pub use physics::{
    Action, Check, Claim, Collision, Events, Falloff, Flock, Force, Law, Pull, Response, Rule, RulePart, Target, Turn,
};
pub use shapes::{
    ArcFormulas, Arrow, Blending, CaptionFormulas, Form, LabelFormulas, Layer, LayerContent, Plot, Series, Shape,
    StyleFormulas, TextFormulas, frame_word,
};
pub use watched::{Condition, EntryKind, WatchId, WatchedEntry};
