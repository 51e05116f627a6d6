//! The keys of forces, collisions, rules and checks.

use super::table::{BOOL, Field, Kind, NAME, NUMBER, Section, VECTOR, field, section, subtype};
use crate::scene::model::{Falloff, Response};
use crate::words::{WordList, word_enum};

word_enum! {
    /// The `type` of a force.
    pub enum ForceType {
        Gravity = "gravity",
        Wind = "wind",
        Attract = "attract",
        Repel = "repel",
        Vortex = "vortex",
        Spring = "spring",
        Friction = "friction",
        Drag = "drag",
        Seek = "seek",
        Flock = "flock",
    }
}

word_enum! {
    /// Which members of a force's target group act.
    pub enum Pick {
        Nearest = "nearest",
        All = "all",
    }
}

word_enum! {
    /// Whether a rule runs before the bodies move, or after.
    pub enum Stage {
        Before = "before",
        After = "after",
    }
}

const WHEN: Field = field("when", BOOL, "true", "It acts only while this holds.");
const DO: Field = field(
    "do",
    Kind::Texts,
    "[]",
    "An action, or a list of them: `NAME = x`, `+=`, `-=`, `*=`, `remove()`, `emit(group, n)`.",
);

#[rustfmt::skip]
const AIM: &[Field] = &[
    field("target", Kind::Target, "", "A group's name, or a vector such as `\"mouse\"`."),
    field("pick", Kind::Word(WordList::of::<Pick>()), "\"nearest\"", "Which members of a target group act."),
];

#[rustfmt::skip]
const PULL: &[Field] = &[
    field("strength", NUMBER, "0.5", "The size of the force, before any falloff."),
    field("falloff", Kind::Word(WordList::of::<Falloff>()), "\"none\"", "Divides the strength by the distance, or by its square."),
    field("min_distance", NUMBER, "5", "The least distance to divide by."),
    field("max_distance", NUMBER, "", "The greatest distance to divide by."),
    field("range", NUMBER, "", "No force beyond this distance."),
];

const RESISTANCE: &[Field] = &[field("strength", NUMBER, "0.1", "The size of the force.")];

#[rustfmt::skip]
pub static FORCE: Section = Section {
    subtypes: &[
        subtype(&[&ForceType::Gravity], "`vector * mass`: all masses fall alike.", &[&[field("vector", VECTOR, "[0, 0.2]", "The acceleration.")]]),
        subtype(&[&ForceType::Wind], "`vector` itself, so any formula can be a force.", &[&[field("vector", VECTOR, "", "The force.")]]),
        subtype(&[&ForceType::Attract, &ForceType::Repel, &ForceType::Vortex], "Towards the target, away from it, or clockwise around it.", &[AIM, PULL]),
        subtype(&[&ForceType::Spring], "Towards the target, by `stiffness * (distance - length)`.", &[AIM, &[
            field("stiffness", NUMBER, "0.02", "The force for each pixel of stretch."),
            field("length", NUMBER, "0", "Its length at rest."),
        ]]),
        subtype(&[&ForceType::Friction], "Against `vel`, of constant size.", &[RESISTANCE, &[
            field("rests", Kind::Flag, "false", "Stops the body, and holds it against weaker forces. Without it, a slow body trembles."),
        ]]),
        subtype(&[&ForceType::Drag], "Against `vel`, times the square of the speed.", &[RESISTANCE]),
        subtype(&[&ForceType::Seek], "Steers towards the target at the body's `max_speed`.", &[AIM, &[
            field("max_force", NUMBER, "0.2", "The limit on the steering."),
            field("slow_within", NUMBER, "0", "It slows down inside this distance."),
        ]]),
        subtype(&[&ForceType::Flock], "Three steerings within the group, at the body's `max_speed`.", &[&[
            field("range", NUMBER, "50", "How far it sees for alignment and cohesion."),
            field("spacing", NUMBER, "25", "It steers away from those nearer than this."),
            field("separation", NUMBER, "1.5", "The weight of keeping apart."),
            field("alignment", NUMBER, "1", "The weight of matching velocities."),
            field("cohesion", NUMBER, "1", "The weight of keeping together."),
            field("max_force", NUMBER, "0.05", "The limit on each steering."),
        ]]),
    ],
    ..section("a force", "Summed for each body in file order: `acc += force / mass`.", &[&[
        field("type", Kind::Text, "\"wind\"", "The law that it follows."),
        NAME,
        field("on", Kind::Texts, "", "A group, or a list of them. By default, all moving bodies."),
        WHEN,
    ]])
};

#[rustfmt::skip]
pub static COLLISION: Section = section("a collision", "Two bodies touch when their distance is under the sum of their radii.", &[&[
    NAME,
    field("between", Kind::Texts, "", "Two groups, or the same one twice. Actions run as the first; the second is `other`."),
    field("response", Kind::Word(WordList::of::<Response>()), "\"bounce\"", "True reflection; the first turns back; the second is removed; or only the actions."),
    field("restitution", NUMBER, "1", "The share of the speed that is kept."),
    WHEN,
    DO,
]]);

#[rustfmt::skip]
pub static RULE: Section = section("a rule", "Runs once for each member of `on`, or once if it has no `on`.", &[&[
    NAME,
    field("on", Kind::Texts, "", "A group, or a list of them."),
    field("stage", Kind::Word(WordList::of::<Stage>()), "\"after\"", "`before` runs it before anything moves, as p5 runs its event handlers."),
    WHEN,
    DO,
]]);

#[rustfmt::skip]
pub static CHECK: Section = section("a check", "A claim about the run. If it is false, the render fails and names the frame.", &[&[
    NAME,
    field("always", BOOL, "", "Must hold at every frame."),
    field("ever", BOOL, "", "Must hold at some frame."),
    field("finally", BOOL, "", "Must hold at the last frame."),
    field("when", BOOL, "true", "The claim is tested only while this holds. It is an error if it never is."),
]]);
