//! PDF stills: one page, the size of the figure.

use std::collections::BTreeSet;
use std::io::{self, Write};

use indexmap::IndexMap;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use tiny_skia::{Path, PathBuilder, PathSegment, Point, Transform};

use super::encoder::SizeError;
use super::pdf_image;
use super::vector_still::VectorStill;
use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::picture::{Geometry, Mark, Paint, Pane};

const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// A CSS pixel is a 96th of an inch.
const POINTS_PER_PIXEL: f64 = 0.75;
/// The longest side of a page, in points. Readers crop or refuse a longer one.
const LONGEST_SIDE: f64 = 14_400.0;
const LEVEL: i32 = 6;

/// The page's drawing commands, and the resources that they name.
struct PageContent<'a> {
    content: Content,
    alphas: BTreeSet<u8>,
    images: IndexMap<u64, &'a Bitmap>,
    /// What the graphics state holds now.
    colour: Option<Rgba>,
}

/// In points.
fn page_width(size: [u32; 2], width_mm: Option<f64>) -> f64 {
    width_mm.map_or(f64::from(size[0]) * POINTS_PER_PIXEL, |mm| mm * POINTS_PER_MM)
}

pub(super) fn refuse_large_page(size: [u32; 2], width_mm: Option<f64>) -> Result<(), SizeError> {
    let width = page_width(size, width_mm);
    let height = width * f64::from(size[1]) / f64::from(size[0]);
    // As the file would state it.
    if width.max(height) as f32 <= LONGEST_SIDE as f32 {
        return Ok(());
    }
    let widest_mm = (width * LONGEST_SIDE / width.max(height) / POINTS_PER_MM) as f32;
    let widest_mm = (widest_mm * 10.0).floor() / 10.0;
    let page = format!("a page of {} x {} pt", width.ceil(), height.ceil());
    Err(SizeError {
        cause: format!("{page} is past the PDF limit of 14,400 pt a side; this figure can be {widest_mm}mm wide"),
        cure: "give a smaller --print-width or `print_width`, or write an SVG",
    })
}

pub fn write(still: &VectorStill, out: &mut impl Write) -> io::Result<()> {
    let picture = still.picture;
    let width = page_width(still.size, still.width_mm);
    let scale = width / f64::from(picture.size[0]);
    let height = (f64::from(picture.size[1]) * scale) as f32;
    let mut page =
        PageContent { content: Content::new(), alphas: BTreeSet::new(), images: IndexMap::new(), colour: None };
    page.content.transform([scale as f32, 0.0, 0.0, -scale as f32, 0.0, height]);
    picture.panes.iter().for_each(|pane| page.pane(pane));

    let [catalog, tree, leaf, content, info] = [1, 2, 3, 4, 5].map(Ref::new);
    let image_ids = |number: usize| [6, 7].map(|first| Ref::new(first + 2 * number as i32));
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([leaf]).count(1);
    let mut writer = pdf.page(leaf);
    writer.parent(tree).media_box(Rect::new(0.0, 0.0, width as f32, height)).contents(content);
    // Without this, a reader may blend in its device's colours, and what is translucent would shift.
    writer.group().transparency().color_space().device_rgb();
    let mut resources = writer.resources();
    let mut states = resources.ext_g_states();
    for alpha in page.alphas {
        let opacity = f32::from(alpha) / 255.0;
        states.insert(Name(format!("A{alpha}").as_bytes())).dict().pair(Name(b"ca"), opacity);
    }
    states.finish();
    let mut objects = resources.x_objects();
    for number in 0..page.images.len() {
        objects.pair(Name(format!("I{number}").as_bytes()), image_ids(number)[0]);
    }
    objects.finish();
    resources.finish();
    writer.finish();
    pdf.stream(content, &deflate(&page.content.finish())).filter(Filter::FlateDecode);
    for (number, bitmap) in page.images.values().enumerate() {
        pdf_image::embed(&mut pdf, bitmap, image_ids(number))?;
    }
    let mut info = pdf.document_info(info);
    info.producer(TextStr("chickrender"));
    if let Some(title) = still.title {
        info.title(TextStr(title));
    }
    if let Some(description) = still.description {
        info.subject(TextStr(description));
    }
    info.finish();
    out.write_all(&pdf.finish())
}

impl<'a> PageContent<'a> {
    fn pane(&mut self, pane: &'a Pane) {
        let [left, top, width, height] =
            [pane.area.left, pane.area.top, pane.area.width, pane.area.height].map(|pixels| pixels as f32);
        self.content
            .save_state()
            .transform([1.0, 0.0, 0.0, 1.0, left, top])
            .rect(0.0, 0.0, width, height)
            .clip_nonzero()
            .end_path();
        if pane.background.alpha() > 0 {
            self.use_colour(pane.background);
            self.content.rect(0.0, 0.0, width, height).fill_nonzero();
        }
        pane.marks.iter().for_each(|mark| self.mark(mark));
        self.content.restore_state();
        self.colour = None;
    }

    fn use_colour(&mut self, colour: Rgba) {
        let before = self.colour.replace(colour);
        if before.is_none_or(|before| before.0[..3] != colour.0[..3]) {
            let [r, g, b, _] = colour.0.map(|channel| f32::from(channel) / 255.0);
            self.content.set_fill_rgb(r, g, b);
        }
        if before.map_or(255, Rgba::alpha) != colour.alpha() {
            self.alphas.insert(colour.alpha());
            self.content.set_parameters(Name(format!("A{}", colour.alpha()).as_bytes()));
        }
    }

    fn mark(&mut self, mark: &'a Mark) {
        let Mark { paint: Paint::Solid { colour, .. }, .. } = *mark;
        self.use_colour(colour);
        match &mark.geometry {
            Geometry::Disc(disc) => {
                let mut rims = PathBuilder::new();
                [disc.radius, disc.hole]
                    .into_iter()
                    .filter(|radius| *radius > 0.0)
                    .for_each(|radius| rims.push_circle(disc.x, disc.y, radius));
                if let Some(rims) = rims.finish() {
                    self.trace(&rims, &Transform::identity());
                    self.content.fill_even_odd();
                }
            }
            Geometry::Path(outline, at) => {
                self.trace(&outline.path, at);
                self.content.fill_nonzero();
            }
            Geometry::Image(bitmap, at) => {
                let number = self.images.insert_full(bitmap.fingerprint, bitmap).0;
                let at = at.pre_concat(pdf_image::placement(bitmap));
                self.content.save_state().transform([at.sx, at.ky, at.kx, at.sy, at.tx, at.ty]);
                self.content.x_object(Name(format!("I{number}").as_bytes())).restore_state();
            }
        }
    }

    fn trace(&mut self, path: &Path, at: &Transform) {
        let place = |mut point: Point| {
            at.map_point(&mut point);
            [point.x, point.y].map(|number| ((f64::from(number) * 1000.0).round() / 1000.0) as f32)
        };
        let mut last = Point::zero();
        for segment in path.segments() {
            let two_thirds =
                |from: Point, to: Point| Point::from_xy((from.x + 2.0 * to.x) / 3.0, (from.y + 2.0 * to.y) / 3.0);
            let points = match segment {
                PathSegment::MoveTo(to) | PathSegment::LineTo(to) => [to; 3],
                PathSegment::QuadTo(control, to) => [two_thirds(last, control), two_thirds(to, control), to],
                PathSegment::CubicTo(first, second, to) => [first, second, to],
                PathSegment::Close => [last; 3],
            };
            last = points[2];
            let [[x1, y1], [x2, y2], [x, y]] = points.map(place);
            match segment {
                PathSegment::MoveTo(_) => self.content.move_to(x, y),
                PathSegment::LineTo(_) => self.content.line_to(x, y),
                PathSegment::Close => self.content.close_path(),
                _ => self.content.cubic_to(x1, y1, x2, y2, x, y),
            };
        }
    }
}

/// A zlib stream.
fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut room = vec![0; zlib_rs::compress_bound(bytes.len())];
    zlib_rs::compress_slice(&mut room, bytes, zlib_rs::DeflateConfig::new(LEVEL)).0.to_vec()
}
