//! PDF stills: one page, the size of the figure.

mod deflate;
mod effects;
mod fonts;
mod image;
mod page;
mod path;
mod reading;
mod subset;
mod text;

use std::collections::BTreeMap;
use std::io::{self, Write};

use pdf_writer::writers::Resources;
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use self::deflate::deflate;
use self::effects::{ShadingPart, write_image_group, write_mask, write_shading};
use self::fonts::PageFonts;
use self::page::{PageContent, PageResources};
use crate::encode::encoder::SizeError;
use crate::encode::vector_still::VectorStill;

pub const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// A CSS pixel is a 96th of an inch.
const POINTS_PER_PIXEL: f64 = 0.75;
/// The longest side of a page, in points. Readers crop or refuse a longer one.
const LONGEST_SIDE: f64 = 14_400.0;
/// The latest that pdfTeX includes without a warning.
const VERSION: [u8; 2] = [1, 5];

/// The objects that a page's resources have become, each under its name.
#[derive(Default)]
struct PageObjects {
    masks: Vec<(String, Ref)>,
    images: Vec<(String, Ref)>,
    shadings: Vec<(String, Ref)>,
    fonts: Vec<(String, Ref)>,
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
    let mut page = PageContent::new([scale as f32, 0.0, 0.0, -scale as f32, 0.0, height], PageFonts::new(picture));
    picture.panes.iter().for_each(|pane| page.pane(pane));

    let [catalog, tree, leaf, content, info] = [1, 2, 3, 4, 5].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.set_version(VERSION[0], VERSION[1]);
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([leaf]).count(1);
    let next = &mut image_ids(page.named.images.len())[0];
    let mut objects = write_effects(&mut pdf, next, &page.named);
    let fonts = page.fonts.write(&mut pdf, next).into_iter().enumerate();
    objects.fonts.extend(fonts.map(|(number, id)| (format!("F{number}"), id)));
    let bounds = Rect::new(0.0, 0.0, width as f32, height);
    let commands = deflate(&page.content.finish());
    let mut writer = pdf.page(leaf);
    writer.parent(tree).media_box(bounds).contents(content);
    if page.named.has_transparency() {
        // Outside a group, a reader may blend in its device's colours, and what is translucent would shift.
        // The group is not the page's own, since pdfTeX warns if two figures on a page each have one.
        let figure = next.bump();
        writer.resources().x_objects().pair(Name(b"Figure"), figure);
        writer.finish();
        pdf.stream(content, b"/Figure Do");
        let mut form = pdf.form_xobject(figure, &commands);
        form.bbox(bounds).filter(Filter::FlateDecode);
        form.group().transparency().isolated(true).color_space().device_rgb();
        list_resources(form.resources(), &page.named, &objects);
    } else {
        list_resources(writer.resources(), &page.named, &objects);
        writer.finish();
        pdf.stream(content, &commands).filter(Filter::FlateDecode);
    }
    for (number, ((_, is_pixelated), bitmap)) in page.named.images.iter().enumerate() {
        image::embed(&mut pdf, bitmap, *is_pixelated, image_ids(number))?;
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

/// The two ids of each image follow those of the page's own five objects.
fn image_ids(number: usize) -> [Ref; 2] {
    [6, 7].map(|first| Ref::new(first + 2 * number as i32))
}

/// Writes all that the page names but its fonts and its images, whose ids are known.
fn write_effects(pdf: &mut Pdf, next: &mut Ref, named: &PageResources) -> PageObjects {
    let mut objects = PageObjects::default();
    objects.images.extend((0..named.images.len()).map(|number| (format!("I{number}"), image_ids(number)[0])));
    for (number, (image, alpha)) in named.image_groups.iter().enumerate() {
        objects.images.push((format!("G{number}"), write_image_group(pdf, next, image_ids(*image)[0], *alpha)));
    }
    let mut fades = BTreeMap::new();
    for (number, mask) in named.masks.values().enumerate() {
        objects.masks.push((format!("M{number}"), write_mask(pdf, next, mask, &mut fades)));
    }
    for (number, gradient) in named.gradients.values().enumerate() {
        objects.shadings.push((format!("S{number}"), write_shading(pdf, next, gradient, ShadingPart::Colour)));
    }
    objects
}

fn list_resources(mut resources: Resources, named: &PageResources, objects: &PageObjects) {
    fn entries(list: &[(String, Ref)]) -> impl Iterator<Item = (Name<'_>, Ref)> {
        list.iter().map(|(name, id)| (Name(name.as_bytes()), *id))
    }
    let mut states = resources.ext_g_states();
    for alpha in &named.alphas {
        states.insert(Name(format!("A{alpha}").as_bytes())).dict().pair(Name(b"ca"), f32::from(*alpha) / 255.0);
    }
    for blend in &named.blends {
        states.insert(Name(format!("B{blend}").as_bytes())).dict().pair(Name(b"BM"), Name(blend.as_bytes()));
    }
    states.pairs(entries(&objects.masks));
    states.finish();
    resources.x_objects().pairs(entries(&objects.images));
    if !objects.fonts.is_empty() {
        resources.fonts().pairs(entries(&objects.fonts));
    }
    if !objects.shadings.is_empty() {
        resources.shadings().pairs(entries(&objects.shadings));
    }
}
