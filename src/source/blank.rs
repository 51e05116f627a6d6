//! Runs a scene whose figure came out blank once more, to say why and what to change.

use crate::diagnostic::{Diagnostic, Result};
use crate::draw::{Drawer, Projection, unseen_projection};
use crate::pen::Bounds;
use crate::picture::{Area, Blend, Mark, Viewport};
use crate::plot_ranges::PlotRanges;
use crate::scene::{Layer, LayerContent, Model, row};
use crate::sim::{Simulation, Store};
use crate::vector::Vec2;

/// Paint with no more alpha than this cannot be made out.
const FAINT: u8 = 3;

/// What one layer drew.
struct LayerRecord<'m> {
    layer: &'m Layer,
    /// Those that touch the canvas at the last frame.
    marks: Vec<Mark>,
    /// The last frame at which any mark had its middle on the canvas.
    last_seen: Option<u32>,
}

/// The message is a clause that can follow "because".
pub fn explain(model: &Model) -> Result<Diagnostic> {
    let mut simulation = Simulation::new(model);
    let mut records = record(model, &mut simulation)?;
    let projection = unseen_projection(&mut simulation.view());
    let store = simulation.store();
    records.sort_by_key(|record| std::cmp::Reverse(record.last_seen));

    let covering = || records.iter().find_map(|record| why_covered(model, record, projection));
    let unseen = || records.iter().find_map(|record| why_unseen(model, record, projection));
    let absent = || records.first().map(|record| why_absent(store, record, projection));
    let unknown = || Diagnostic::new("nothing is drawn on the canvas").hint("add a body or a shape");
    Ok(covering().or_else(unseen).or_else(absent).unwrap_or_else(unknown))
}

fn record<'m>(model: &'m Model, simulation: &mut Simulation<'m>) -> Result<Vec<LayerRecord<'m>>> {
    let area = Area::of_size([model.size.x as u32, model.size.y as u32]);
    let canvas = Bounds::at(Vec2::ZERO, model.size);
    let mut drawer = Drawer::new(model, Viewport { area, ..Viewport::EMPTY }, PlotRanges::default());
    let mut records: Vec<_> =
        model.layers.iter().map(|layer| LayerRecord { layer, marks: Vec::new(), last_seen: None }).collect();

    simulation.set_up(&[])?;
    for frame in 0..=model.frames {
        if frame > 0 {
            simulation.step(|_, _| Ok(Vec::new()))?;
        }
        drawer.observe(&mut simulation.view(), true)?;
        for (number, record) in records.iter_mut().enumerate() {
            record.marks = drawer.marks_of_layer(number, &mut simulation.view());
            record.marks.retain(|mark| Bounds::of_mark(mark).overlaps(canvas));
            if record.marks.iter().any(|mark| canvas.contains(Bounds::of_mark(mark).centre())) {
                record.last_seen = Some(frame);
            }
        }
    }
    Ok(records)
}

impl LayerRecord<'_> {
    /// An error at the layer. `cause` follows its name.
    fn error(&self, model: &Model, cause: &str) -> Diagnostic {
        let name = match self.layer.content {
            LayerContent::Bodies => format!("`{}`", model.groups[self.layer.on].name),
            LayerContent::Shape(_) => "this shape".into(),
        };
        model.span_of(self.layer).error(format!("{name} {cause}"))
    }
}

/// The error with a hint on the camera's zoom, if there is one.
fn with_zoom(error: Diagnostic, projection: Projection) -> Diagnostic {
    if !projection.has_camera() {
        return error;
    }
    error.hint(format!(
        "a `size` is in the world's units, and the camera's `zoom` makes each {} pixels",
        projection.zoom()
    ))
}

/// What part of the world shows at the last frame.
fn extent(model: &Model, projection: Projection) -> String {
    let Bounds { low, high } = projection.visible(model.size);
    let [low, high] = [low, high].map(|corner| written(corner, projection));
    let what = if projection.has_camera() { "the camera sees" } else { "the canvas runs" };
    format!("{what} from {low} to {high}, with y {}", if projection.is_y_up() { "up" } else { "down" })
}

/// A point of the world, to about a pixel.
fn written(Vec2 { x, y }: Vec2, projection: Projection) -> String {
    let decimals = libm::log10(projection.zoom()).round().max(0.0) as usize;
    format!("[{x:.decimals$}, {y:.decimals$}]")
}

fn why_covered(model: &Model, record: &LayerRecord, projection: Projection) -> Option<Diagnostic> {
    let covers = |mark: &Mark| [Vec2::ZERO, model.size].iter().all(|corner| Bounds::of_mark(mark).contains(*corner));
    record.marks.iter().find(|mark| mark.paint.is_opaque() && covers(mark))?;
    let error = record.error(model, "covers the whole canvas");
    let cure = "make it smaller, or put it behind the rest with z = -1, and keep something in front of it";
    Some(with_zoom(error.hint(cure), projection))
}

/// Why marks that are on the canvas do not show.
fn why_unseen(model: &Model, record: &LayerRecord, projection: Projection) -> Option<Diagnostic> {
    let mark = record.marks.last().filter(|_| record.last_seen == Some(model.frames))?;
    let colour = mark.paint.colour();
    let error = |cause: &str| record.error(model, cause);
    let (cause, cure) = if mark.blend == Blend::Add {
        (
            "adds light with `blend = \"add\"`, which changes nothing here".into(),
            "give it blend = \"normal\", or a dark background",
        )
    } else if colour.alpha() <= FAINT {
        (format!("has an alpha of {}", colour.alpha()), "alpha runs from 0 to 255; raise it")
    } else if colour.with_alpha(255).contrast(model.background.colour()) < 1.2 {
        ("has the colour of the background".into(), "give it another `fill` or `stroke`")
    } else {
        let error = error("is too small or too faint to see").hint("raise its `size` or its `alpha`, or --scale");
        return Some(with_zoom(error, projection));
    };
    Some(error(&cause).hint(cure))
}

/// Why a layer has nothing on the canvas at the last frame.
fn why_absent(store: &Store, record: &LayerRecord, projection: Projection) -> Diagnostic {
    let model = store.model();
    let is_bodies = matches!(record.layer.content, LayerContent::Bodies);
    let pos = store.members(record.layer.on).next().filter(|_| is_bodies).map(|body| store.vector(body, row::POS));
    let outside = pos.filter(|pos| !projection.visible(model.size).contains(*pos));
    let error = |cause: &str| record.error(model, cause);
    let canvas = extent(model, projection);

    let Some(frame) = record.last_seen else {
        return match (pos, outside) {
            (_, Some(pos)) => {
                error(&format!("is never on the canvas, and ends at {}", written(pos, projection))).hint(canvas)
            }
            (Some(_), None) => {
                error("leaves no mark").hint("give it a `size` and an `alpha` above 0, a `fill` and a `look`")
            }
            (None, _) if is_bodies => error("has no member on the canvas").hint("check its `count`, `rate` and `pos`"),
            (None, _) => {
                error("leaves no mark on the canvas").hint("check its place, size, colours and `when`").hint(canvas)
            }
        };
    };
    let earlier =
        format!("show an earlier frame with --frame {frame}, --strobe or --start, or end the run sooner with `frames`");
    let keeps_in =
        if projection.has_camera() { "the camera's `center` can follow a body" } else { "`edges` keeps a body in" };
    match outside {
        Some(_) => error(&format!("leaves the canvas after frame {frame}")).hint(earlier).hint(keeps_in),
        None => error(&format!("is last seen at frame {frame}")).hint(earlier),
    }
}
