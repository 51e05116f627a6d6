//! The scene format, described once, in tables of fields.
//!
//! Reading, suggestions, the JSON Schema and the reference page all come from them.

mod bodies;
mod charts;
mod code;
mod figure;
mod mechanics;
mod paint;
mod physics;
mod reference;
mod schema;
mod shapes;
mod sketch;
mod table;
mod timeline;

pub use bodies::{BODIES, CHICK, EDGES, EMITTERS, EdgeType, Side, TARGETS};
pub use charts::{BAR, SERIES};
pub use figure::{CAMERA, CAPTION, MOUSE, OUTPUT, PANEL, SCENE, is_setting, misplaced, move_to_top};
pub use mechanics::{LINK, PHYSICS, WALL};
pub use paint::{FILE_LOOK, GRADIENT};
pub use physics::{CHECK, COLLISION, FORCE, ForceType, Pick, RULE, Stage};
pub use reference::reference;
pub use schema::json_schema;
pub use shapes::{SHAPE, ShapeType};
pub use sketch::{PROBES, SKETCH};
pub use table::{BOOL, COLOUR, Field, Kind, NUMBER, Section, Subtype, VECTOR, alternative};
pub use timeline::TIMELINE;
