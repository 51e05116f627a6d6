//! Sets QuickJS up for one sketch, within its limits, and takes it from frame to frame.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rquickjs::context::EvalOptions;
use rquickjs::convert::List;
use rquickjs::function::IntoArgs;
use rquickjs::{Context, Ctx, FromJs, Function, Object, Runtime, Value};

use super::artwork::Seen;
use super::failure::{self, Failed};
use super::frame::{AskedFiles, FrameInput, SketchFrame};
use super::installation::install_host;
use super::keyboard::key_named;
use super::modules::{BuiltInModules, exports_of};
use super::natives::{SketchDice, SketchHost, Thrown, text_of};
use super::probes::ProbeReader;
use super::program::Program;
use crate::diagnostic::{Error, Result};
use crate::limits;

/// The engine's share of it allows about 12,000 calls, as a browser does. The rest is for the natives that they reach.
pub const THREAD_STACK: usize = 32 << 20;
const ENGINE_STACK: usize = 8 << 20;
/// The least that a sketch gets of [`limits::SKETCH_HEAP_BYTES`], however many panels share it.
const LEAST_HEAP: usize = 8 << 20;
/// Of the promises that fail with nobody to catch them, the first is reported. A few more are kept, lest it be caught.
const MOST_REJECTIONS: usize = 100;

/// What an engine is started with.
pub struct Setting {
    pub program: Arc<Program>,
    pub scale: f64,
    /// Whether nobody wants its frames any more.
    pub is_dropped: Arc<AtomicBool>,
    pub files: AskedFiles,
}

/// A sketch that is running.
pub struct Engine<'js> {
    ctx: Ctx<'js>,
    host: Rc<SketchHost>,
    watch: Rc<EngineWatch>,
    /// The exports of `main.js`.
    main: Option<Object<'js>>,
    probes: Vec<ProbeReader<'js>>,
    frame: u32,
    handed_over: Seen,
    /// As the set-up left them.
    lap_dice: Option<SketchDice>,
}

/// What the engine's callbacks keep an eye on.
struct EngineWatch {
    deadline: Cell<Instant>,
    /// Each with a number that tells its promise from others.
    rejections: RefCell<Vec<(u64, Thrown)>>,
}

/// What some work in the engine gives.
type Attempted<T> = std::result::Result<T, Failed>;

/// Makes an engine on this thread, and lends it to `work`.
pub fn run(setting: Setting, work: impl FnOnce(&mut Engine) -> Result<()>) -> Result<()> {
    let Setting { program, scale, is_dropped, files } = setting;
    let no_memory = |_| Error::from(failure::explain(Failed::OutOfMemory, &program, 0));
    let host = SketchHost::new(program.clone(), scale, files);
    let watch =
        Rc::new(EngineWatch { deadline: (Instant::now() + program.time_limit).into(), rejections: RefCell::default() });
    let runtime = Runtime::new().map_err(no_memory)?;
    runtime.set_memory_limit((limits::SKETCH_HEAP_BYTES / program.panels).max(LEAST_HEAP));
    runtime.set_max_stack_size(ENGINE_STACK);
    runtime.set_loader(BuiltInModules, BuiltInModules);
    runtime.set_interrupt_handler(Some(Box::new({
        let host = host.clone();
        let watch = watch.clone();
        move || {
            let is_unwanted = is_dropped.load(Ordering::Relaxed) || host.program.is_stopped();
            is_unwanted || watch.is_late() || host.refusal.borrow().is_some()
        }
    })));
    runtime.set_host_promise_rejection_tracker(Some(Box::new({
        let watch = watch.clone();
        move |_, promise, reason, is_handled| watch.note_rejection(&promise, &reason, is_handled)
    })));
    let context = Context::full(&runtime).map_err(no_memory)?;
    context.with(|ctx| {
        work(&mut Engine {
            ctx,
            host,
            watch,
            main: None,
            probes: Vec::new(),
            frame: 0,
            handed_over: Seen::default(),
            lap_dice: None,
        })
    })
}

impl EngineWatch {
    fn is_late(&self) -> bool {
        Instant::now() > self.deadline.get()
    }

    fn note_rejection(&self, promise: &Value, reason: &Value, is_handled: bool) {
        let id = BuildHasherDefault::<DefaultHasher>::new().hash_one(promise);
        if is_handled {
            self.rejections.borrow_mut().retain(|rejection| rejection.0 != id);
        } else if self.rejections.borrow().len() < MOST_REJECTIONS {
            let thrown = Thrown::from_value(reason);
            self.rejections.borrow_mut().push((id, thrown));
        }
    }
}

impl<'js> Engine<'js> {
    /// Runs the scripts, `preload` and `setup`.
    pub fn set_up(&mut self) -> Result<SketchFrame> {
        self.in_frame(|engine| {
            engine.main = Some(engine.attempt(|| {
                install_host(&engine.ctx, &engine.host)?;
                exports_of(&engine.ctx, "main.js")
            })?);
            let program = engine.host.program.clone();
            let mut values =
                program.all_scripts().enumerate().map(|(number, script)| engine.evaluate(number, script.text()));
            values.by_ref().take(program.scripts.len()).try_for_each(|value| value.map(drop))?;
            let mut functions = values.collect::<Attempted<Vec<_>>>()?.into_iter();
            engine.probes = program.probes.iter().map(|code| ProbeReader::new(code, &mut functions)).collect();
            engine.call::<()>("start", ())?;
            while engine.call("continueSetUp", ())? {}
            engine.lap_dice = Some(engine.host.dice.borrow().clone());
            Ok(())
        })
    }

    pub fn step(&mut self, input: &FrameInput) -> Result<SketchFrame> {
        self.frame += 1;
        self.host.console.start_step(input.starts_lap);
        self.host.shared.keeps_words.set(input.keeps_words);
        self.in_frame(|engine| {
            if let Some(dice) = engine.lap_dice.clone().filter(|_| input.starts_lap) {
                engine.host.dice.replace(dice);
                engine.call::<()>("startLap", ())?;
            }
            if engine.frame > 1 {
                engine.call::<()>("advanceClock", ())?;
            }
            while engine.call("runDueTimer", ())? {}
            let keys = engine.attempt(|| {
                input.keys.iter().map(|name| key_object(&engine.ctx, name)).collect::<rquickjs::Result<Vec<_>>>()
            })?;
            engine.call::<()>("takeInput", (input.pointer.x, input.pointer.y, input.is_pressed, keys))?;
            engine.call("draw", ())
        })
    }

    /// Does a frame's work within the time limit, and gathers what it has drawn.
    fn in_frame(&mut self, work: impl FnOnce(&mut Self) -> Attempted<()>) -> Result<SketchFrame> {
        let program = self.host.program.clone();
        self.watch.deadline.set(Instant::now() + program.time_limit);
        self.host.shared.copied_marks.set(0);
        work(self)
            .and_then(|()| self.finish_frame())
            .map_err(|failed| failure::explain(failed, &program, self.frame).into())
    }

    fn finish_frame(&mut self) -> Attempted<SketchFrame> {
        let mut probes = Vec::new();
        for (number, probe) in self.probes.iter().enumerate() {
            let identify = |items: Value<'js>| self.function("identify")?.call((number, items));
            let rows = self.attempt(|| {
                probe.read(&self.host.program.probes[number], &self.function("sketch")?.call(())?, identify)
            });
            // What a probe reads need not be there before the first draw().
            probes.push(match rows.and_then(|rows| rows.map_err(Failed::Explained)) {
                Err(Failed::Threw(_) | Failed::Explained(_)) if self.frame == 0 => Default::default(),
                rows => rows?,
            });
        }
        let List((id, frame_rate, description, resize)): List<(u32, f64, Value, Value)> = self.call("report", ())?;
        let canvas = self.host.canvas(id).ok_or(Failed::Crashed)?;
        let mut canvas = canvas.borrow_mut();
        canvas.end_frame().map_err(Failed::Explained)?;
        Ok(SketchFrame {
            additions: canvas.backing().artwork().catch_up(&mut self.handed_over),
            size: canvas.size(),
            resized_at: resize
                .is_error()
                .then(|| failure::place_of(&Thrown::from_value(&resize), &self.host.program))
                .flatten(),
            probes,
            frame_rate,
            description: description.is_string().then(|| text_of(&description)),
        })
    }

    fn evaluate(&self, number: usize, code: &str) -> Attempted<Value<'js>> {
        let mut options = EvalOptions::default();
        options.strict = false;
        options.filename = Some(failure::script_name(number));
        self.attempt(|| self.ctx.eval_with_options(code, options))
    }

    fn function(&self, name: &str) -> rquickjs::Result<Function<'js>> {
        self.main.as_ref().expect("main.js is loaded first").get(name)
    }

    fn call<T: FromJs<'js>>(&self, name: &str, arguments: impl IntoArgs<'js>) -> Attempted<T> {
        self.attempt(|| self.function(name)?.call(arguments))
    }

    /// Runs some JavaScript and then the promises that it has settled, and finds out what went wrong if anything did.
    fn attempt<T>(&self, work: impl FnOnce() -> rquickjs::Result<T>) -> Attempted<T> {
        let outcome = work().ok().filter(|_| self.ctx.drain_jobs().is_ok());
        let thrown = outcome.is_none().then(|| Thrown::from_value(&self.ctx.catch()));
        let thrown = thrown.or_else(|| self.watch.rejections.take().into_iter().next().map(|rejection| rejection.1));
        if let Some(refusal) = self.host.refusal.borrow().clone() {
            return Err(Failed::Refused(refusal));
        }
        match (outcome, thrown) {
            (_, thrown) if self.watch.is_late() => Err(Failed::TooSlow(thrown)),
            (Some(value), None) => Ok(value),
            (_, thrown) => Err(Failed::Threw(thrown.unwrap_or_default())),
        }
    }
}

fn key_object<'js>(ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Object<'js>> {
    let key = key_named(name).expect("the compiler has checked each key's name");
    let object = Object::new(ctx.clone())?;
    object.set("key", key.key)?;
    object.set("code", key.code)?;
    object.set("keyCode", key.number)?;
    Ok(object)
}
