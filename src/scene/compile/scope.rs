//! What names mean in each place where a formula can stand.

use std::f64::consts::PI;

use super::compiler::{Compiler, REACTIONS};
use super::context::{FormulaContext, Timing};
use super::declared_group::WORLD;
use super::declared_key::Need;
use crate::diagnostic::{Checked, Span, did_you_mean};
use crate::formula::{Expr, GroupId, KeyId, MemoId, Reach, Reads, Scope, Subject, Texts, Type, Typed, Who};

pub const WORLD_NAMES: [&str; 9] =
    ["frame", "frames", "width", "height", "center", "pi", "mouse", "mouse_pressed", "mouse_clicked"];
/// Colours that follow the background. An author's own names hide them.
const THEME_NAMES: [&str; 3] = ["ink", "paper", "palette"];
/// Words that the language keeps, besides the world's names.
pub const KEYWORDS: [&str; 8] = ["keys", "forces", "other", "and", "or", "not", "true", "false"];
/// A body's values that a variable of the same name does not hide.
pub const OWN_NAMES: [&str; 9] = ["pos", "vel", "acc", "mass", "size", "radius", "life", "age", "i"];

/// The compiler, as the formulas of one context see it.
pub struct FormulaScope<'c, 'd> {
    pub compiler: &'c mut Compiler<'d>,
    pub context: FormulaContext,
    /// What the values compiled here so far read.
    pub reads: Reads,
    /// The keys and the groups that they read.
    pub needs: Vec<Need>,
}

impl<'d> Compiler<'d> {
    pub fn at(&mut self, context: FormulaContext) -> FormulaScope<'_, 'd> {
        FormulaScope { compiler: self, context, reads: Reads::NOTHING, needs: Vec::new() }
    }
}

impl FormulaScope<'_, '_> {
    fn current_key(&self) -> Option<KeyId> {
        match self.context.timing {
            Timing::Birth(key) => Some(key),
            _ => None,
        }
    }

    /// Whose key a bare name is: the body's own, or the world's.
    pub fn owner_of(&self, name: &str, span: &Span) -> Checked<Option<Subject>> {
        let find = |group: GroupId| self.compiler.find_key(group, name);
        let world = || Subject { who: Who::World, groups: vec![WORLD], reads: Reads::WORLD, span: span.clone() };
        let own = find(self.context.own).filter(|_| self.context.own != WORLD);
        match (own, find(WORLD)) {
            (None, None) => Ok(None),
            (Some(_), None) => self.own(span).map(Some),
            // In `damping = "damping"`, the name can only mean the variable.
            (None, Some(_)) => Ok(Some(world())),
            (own, Some(_)) if own == self.current_key() => Ok(Some(world())),
            (Some(_), Some(_)) if OWN_NAMES.contains(&name) => {
                let message = format!("`{name}` could be the body's own, or the one in [vars]");
                Err(span.error(message).hint("give the variable another name").into())
            }
            (Some(own), Some(_)) if self.compiler.keys[own].is_variable() => self.own(span).map(Some),
            (Some(_), Some(_)) => Ok(Some(world())),
        }
    }

    /// The key `name` in each group that the subject may belong to.
    pub fn keys_of(&self, subject: &Subject, name: &str, span: &Span) -> Checked<Vec<(GroupId, KeyId)>> {
        let find = |&group: &GroupId| {
            let declared = &self.compiler.groups[group];
            let unknown = || {
                let hint = match name {
                    "x" | "y" => format!("write `.pos.{name}`"),
                    _ => did_you_mean(name, &declared.key_names().collect::<Vec<_>>()),
                };
                span.error(format!("`{}` has no value `{name}`", declared.name)).hint(hint)
            };
            Ok((group, self.compiler.find_key(group, name).ok_or_else(unknown)?))
        };
        subject.groups.iter().map(find).collect()
    }

    /// Whether a bare name is a value here, or a group.
    pub fn knows(&self, name: &str) -> bool {
        let is_key = |group| self.compiler.find_key(group, name).is_some();
        WORLD_NAMES.contains(&name)
            || is_key(self.context.own)
            || is_key(WORLD)
            || self.compiler.group_ids.contains_key(name)
    }

    /// Fails if one of a shape's own names is also a variable's.
    fn refuse_hidden_variable(&self, name: &str, span: &Span) -> Checked<()> {
        let mut keys = [self.context.own, WORLD].into_iter().filter_map(|group| self.compiler.find_key(group, name));
        if !keys.any(|key| self.compiler.keys[key].is_variable()) {
            return Ok(());
        }
        let message = format!("`{name}` could be this shape's own, or the variable of that name");
        Err(span.error(message).hint("give the variable another name").into())
    }

    fn world_name(&self, name: &str) -> Option<Typed> {
        let size = self.compiler.size;
        let during = |spans| Typed::new(Expr::During(spans), Type::Bool, Reads::CLOCK);
        Some(match name {
            "frame" => Typed::new(Expr::Frame, Type::Number, Reads::CLOCK),
            "frames" => Typed::constant(f64::from(self.compiler.frames), Type::Number),
            "width" => Typed::constant(size.x, Type::Number),
            "height" => Typed::constant(size.y, Type::Number),
            "center" => Typed::constant(size / 2.0, Type::Vector),
            "pi" => Typed::constant(PI, Type::Number),
            "mouse_pressed" => during(self.compiler.input.presses.clone()),
            "mouse_clicked" => during(self.compiler.input.clicks.clone()),
            "n" if self.context.repeats => Typed::new(Expr::Counter, Type::Number, Reads::SHAPE),
            "t" if self.context.sample == Some(name) => Typed::new(Expr::Sample, Type::Number, Reads::SHAPE),
            "pos" if self.context.sample == Some(name) => Typed::new(Expr::Sample, Type::Vector, Reads::SHAPE),
            _ => return None,
        })
    }
}

impl Scope for FormulaScope<'_, '_> {
    fn name(&mut self, name: &str, span: &Span) -> Checked<Option<Typed>> {
        if let Some(value) = self.world_name(name) {
            if value.reads.any(Reads::SHAPE) {
                self.refuse_hidden_variable(name, span)?;
            }
            return Ok(Some(value));
        }
        if let Some(owner) = self.owner_of(name, span)? {
            return self.key(owner, name, span).map(Some);
        }
        if let Some(value) = self.clock_name(name) {
            return Ok(Some(value));
        }
        let error = match name {
            _ if self.compiler.group_ids.contains_key(name) && THEME_NAMES.contains(&name) => return Ok(None),
            "ink" => return Ok(Some(Typed::colour(self.compiler.theme(span)?.ink))),
            "paper" => return Ok(Some(Typed::colour(self.compiler.theme(span)?.paper))),
            "palette" => span.error("`palette` is a list of colours").hint("pick one, as in `palette[0]`"),
            "keys" => span.error("`keys` needs the name of a key").hint("write `keys.space`"),
            "timeline" if !self.knows(name) => {
                span.error("`timeline` needs the name of an entry").hint("write `timeline.impact`")
            }
            "forces" => span.error("`forces` needs the name of a force").hint("write `forces.gravity`"),
            "n" => span
                .error("there is no `n` here")
                .hint("`n` counts the repeats of a shape that has a `count`; a body's number is `i`"),
            _ if OWN_NAMES.contains(&name) => span
                .error(format!("`{name}` belongs to a body, and this formula has none"))
                .hint(format!("say whose it is, as in `chick.{name}`, or add `on`")),
            _ => return Ok(None),
        };
        Err(error.into())
    }

    fn list(&mut self, name: &str, span: &Span) -> Checked<Option<Vec<Typed>>> {
        if name != "palette" || self.knows(name) {
            return Ok(None);
        }
        Ok(Some(self.compiler.theme(span)?.tints.map(Typed::colour).into()))
    }

    fn names(&self) -> Vec<&str> {
        let keys = [self.context.own, WORLD].into_iter().flat_map(|group| self.compiler.groups[group].key_names());
        // `ink` would be suggested for `pink`, which only lacks its quotes.
        let theme_names = THEME_NAMES.into_iter().filter(|name| *name != "ink");
        keys.chain(WORLD_NAMES).chain(self.group_names()).chain(theme_names).chain(["time"]).collect()
    }

    fn group(&mut self, name: &str) -> Option<GroupId> {
        let group = *self.compiler.group_ids.get(name)?;
        self.needs.push(Need::Members(group));
        Some(group)
    }

    fn group_names(&self) -> Vec<&str> {
        self.compiler.group_ids.keys().map(String::as_str).collect()
    }

    fn own(&self, span: &Span) -> Checked<Subject> {
        if self.context.own == WORLD {
            let hint = "add `on`, or name the body";
            return Err(span.error("this needs a body, and the formula has none").hint(hint).into());
        }
        Ok(Subject { who: Who::Own, groups: vec![self.context.own], reads: Reads::OWN, span: span.clone() })
    }

    fn others(&self) -> &[GroupId] {
        &self.context.others
    }

    fn key(&mut self, mut subject: Subject, name: &str, span: &Span) -> Checked<Typed> {
        // In the keys of a lone body, its name is itself, even before it has joined its group.
        if let Who::Member(group, Expr::Constant(place)) = subject.who
            && (group, place.number()) == (self.context.own, 0.0)
            && self.current_key().is_some()
            && self.compiler.groups[group].is_lone()
        {
            subject = self.own(span)?;
        }
        let keys = self.keys_of(&subject, name, span)?;
        keys.iter().for_each(|(_, key)| self.needs.push(Need::Key(*key)));
        let is_radius = name == "radius" && subject.groups != [WORLD];
        let value = self.compiler.read(subject, keys, span)?;
        Ok(if is_radius { value.scaled(0.5) } else { value })
    }

    fn force(&mut self, subject: Subject, name: &str, span: &Span) -> Checked<Typed> {
        let forces = &self.compiler.forces;
        if !forces.names.contains(name) && !self.compiler.is_reaction(name) {
            let hint = if let Some((_, section)) = REACTIONS.iter().find(|(force, _)| *force == name) {
                format!("`forces.{name}` is what [[{section}]] do to a body, and this scene has none")
            } else if forces.has_unnamed {
                "give it a `name`, which forces that share a type, or have none, need".into()
            } else {
                let measured =
                    REACTIONS.into_iter().map(|(force, _)| force).filter(|force| self.compiler.is_reaction(force));
                did_you_mean(name, &forces.names.iter().map(String::as_str).chain(measured).collect::<Vec<_>>())
            };
            return Err(span.error(format!("unknown force `{name}`")).hint(hint).into());
        }
        let record = |&group: &GroupId| Ok((group, self.compiler.record_force(group, name)?));
        let keys = subject.groups.iter().map(record).collect::<Checked<_>>()?;
        self.compiler.read(subject, keys, span)
    }

    fn keyboard(&mut self, name: &str, span: &Span) -> Checked<Typed> {
        let keyboard = &self.compiler.input.keyboard;
        let Some(spans) = keyboard.get(name) else {
            let mut error = span.error(format!("`{name}` is never pressed"));
            if !keyboard.is_empty() {
                error = error.hint(did_you_mean(name, &keyboard.keys().map(String::as_str).collect::<Vec<_>>()));
            }
            return Err(error.hint(format!("list its frames under [keys], as in {name} = [40]")).into());
        };
        Ok(Typed::new(Expr::During(spans.clone()), Type::Bool, Reads::CLOCK))
    }

    fn timeline(&mut self, name: &str, span: &Span) -> Checked<Option<Typed>> {
        self.timeline_progress(name, span)
    }

    fn roll(&mut self, call: Typed, reach: Reach, span: &Span) -> Checked<Typed> {
        match self.context.timing {
            Timing::Birth(key) => Ok(self.compiler.keep(key, call, reach, span)),
            Timing::Event => Ok(call),
            Timing::Drawing | Timing::Watching => {
                let hint = "roll it in [vars] or in a body's `vars`, or use `noise(...)`";
                let message = "shapes and checks cannot roll dice, because that would change the simulation";
                Err(span.error(message).hint(hint).into())
            }
        }
    }

    fn once(&mut self, value: Typed, reach: Reach, span: &Span) -> Checked<Typed> {
        let hint = "give the value a name in [vars] or in a body's `vars`, and use `once` there";
        let key = self
            .current_key()
            .ok_or_else(|| span.error("`once` keeps a value from birth, and nothing is born here").hint(hint))?;
        Ok(self.compiler.keep(key, value, reach, span))
    }

    fn value_of_other(&mut self, value: Typed, reach: Reach) -> Typed {
        // A newborn knows `other` only at birth.
        match self.current_key() {
            Some(key) => self.compiler.keep(key, value, reach, &self.compiler.keys[key].span.clone()),
            None => value,
        }
    }

    fn memo(&mut self, reads: Reads) -> MemoId {
        self.compiler.memo(reads)
    }

    fn texts(&mut self) -> &mut Texts {
        &mut self.compiler.texts
    }
}
