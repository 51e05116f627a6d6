//! Builds the `host` object through which our JavaScript reaches Rust, and replaces `Math`'s functions.

use std::collections::BTreeMap;
use std::rc::Rc;

use rquickjs::{Ctx, Object};
use serde_json::json;

use super::code::PageElement;
use super::modules::exports_of;
use super::names::{self, Provider, REFUSED};
use super::natives::{
    NativeFunction, SketchHost, add_functions, add_methods, add_methods_by_id, colours, context, files, numbers,
    pixels, text,
};
use crate::diagnostic::Diagnostic;

/// What `natives.d.ts` lists besides the natives of the topics.
const PLUMBING: &[NativeFunction] = &[
    ("load", |call| call.give(exports_of(call.ctx(), &call.text(0))?)),
    ("refuse", |call| Err(Diagnostic::new(call.text(0)).hint(call.text(1)).into())),
    ("refuseName", |call| Err(names::refusal_of(&call.text(0)).into())),
    ("bind", |call| {
        let target = call.value(0).and_then(|target| target.into_object());
        if let Some((target, canvas)) = target.zip(call.host.canvas(call.number(1) as u32)) {
            for provider in names::providers() {
                if let Provider::Methods(table) = provider {
                    add_methods(&target, call.host, &canvas, table)?;
                }
            }
        }
        call.done()
    }),
    ("setVersion1", |call| {
        call.host.shared.is_version_1.set(true);
        call.done()
    }),
    ("setDegrees", |call| {
        call.host.shared.is_in_degrees.set(call.flag(0));
        call.done()
    }),
    ("print", |call| {
        call.host.console.print(&call.host.program, &call.text(0));
        call.done()
    }),
    ("random", |call| call.give(call.host.dice.borrow_mut().p5.unit())),
    ("reseed", |call| {
        call.host.reseed();
        call.done()
    }),
];

pub fn install_host<'js>(ctx: &Ctx<'js>, host: &Rc<SketchHost>) -> rquickjs::Result<()> {
    let object = Object::new(ctx.clone())?;
    let part = |name: &str| Object::new(ctx.clone()).and_then(|part| object.set(name, part.clone()).map(|()| part));
    [PLUMBING, files::FUNCTIONS, colours::FUNCTIONS]
        .iter()
        .try_for_each(|table| add_functions(&object, host, table))?;
    [colours::BY_ID, pixels::BY_ID, text::BY_ID]
        .iter()
        .try_for_each(|table| add_methods_by_id(&object, host, table))?;
    add_methods_by_id(&part("contextProperties")?, host, context::PROPERTIES)?;
    add_methods_by_id(&part("contextMethods")?, host, context::PATHS)?;

    let functions = part("functions")?;
    let mut topics = BTreeMap::<_, Vec<_>>::new();
    for provider in names::providers() {
        match provider {
            Provider::Functions(table) => add_functions(&functions, host, table)?,
            Provider::Module(file, names) => topics.entry(file).or_default().push(names),
            Provider::Methods(_) | Provider::Given(_) => {}
        }
    }
    object
        .set("topics", topics.into_iter().map(|(file, names)| (file, names.join(" "))).collect::<BTreeMap<_, _>>())?;
    let refused =
        REFUSED.iter().flat_map(|group| group.names.split(' ')).filter(|name| !name.starts_with("drawingContext."));
    object.set("refused", refused.collect::<Vec<_>>().join(" "))?;

    let program = &host.program;
    let elements = program.elements.as_ref().map(|elements| {
        let attributes = |pairs: &[(String, String)]| pairs.iter().cloned().collect::<BTreeMap<_, _>>();
        let element = |PageElement { tag, attributes: own }: &_| json!({ "tag": tag, "attributes": attributes(own) });
        elements.iter().map(element).collect::<Vec<_>>()
    });
    object.set("pageElements", ctx.json_parse(json!(elements).to_string())?)?;
    object.set("window", vec![program.window.x, program.window.y])?;
    object.set("isMonitored", program.monitor.is_some())?;
    object.set("isVersion1", program.is_version_1)?;

    add_functions(&ctx.globals().get("Math")?, host, numbers::MATH)?;
    ctx.globals().set("__host", object)
}
