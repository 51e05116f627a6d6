//! Turns an ICC profile into the steps of a colour space.

use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutMultidimensionalType, LutStore, LutType, LutWarehouse, ToneReprCurve,
};

use super::colour_space::{ColourSpace, ColourStep};
use super::curve::ToneCurve;
use super::matrix::{D50, diagonal, from_columns};

/// A profile that can be followed.
pub struct IccProfile {
    /// 1 for grey, 3 for RGB and 4 for CMYK.
    pub channels: usize,
    pub space: ColourSpace,
}

impl IccProfile {
    /// As in browsers, a profile that is broken, or is for another kind of image, counts as none.
    pub fn read(bytes: &[u8], image_channels: usize) -> Option<Self> {
        let profile = ColorProfile::new_from_slice(bytes).ok()?;
        let channels = match (profile.color_space, image_channels) {
            (DataColorSpace::Gray, 1) => 1,
            (DataColorSpace::Rgb, 1 | 3) => 3,
            (DataColorSpace::Cmyk, 4) => 4,
            _ => return None,
        };
        let mut steps = by_table(&profile, channels).or_else(|| match channels {
            1 => by_grey_curve(&profile),
            3 => by_primaries(&profile),
            _ => None,
        })?;
        if channels == 4 {
            steps.push(full_ink_to_black(&steps));
        }
        Some(Self { channels, space: ColourSpace::new(steps) })
    }
}

/// The darkest that inks can print stands for black, as in photo editors. Otherwise every shadow would be grey.
fn full_ink_to_black(to_xyz: &[ColourStep]) -> ColourStep {
    const MID_GREY: f32 = 0.184;
    let mut darkest = [1.0; 4];
    to_xyz.iter().for_each(|step| step.apply(&mut darkest));
    let black = darkest[1].clamp(0.0, MID_GREY);
    let stretch = 1.0 / (1.0 - black);
    ColourStep::Matrix(diagonal([stretch; 3]), D50.map(|white| -black * stretch * white))
}

fn by_grey_curve(profile: &ColorProfile) -> Option<Vec<ColourStep>> {
    let curve = ColourStep::Curves(vec![ToneCurve::from_icc(profile.gray_trc.as_ref()?)?]);
    let along = |axis| ColourStep::Matrix(from_columns([axis, [0.0; 3], [0.0; 3]]), [0.0; 3]);
    Some(match profile.pcs {
        DataColorSpace::Lab => vec![curve, along([100.0, 0.0, 0.0]), ColourStep::LabToXyz],
        _ => vec![curve, along(D50)],
    })
}

fn by_primaries(profile: &ColorProfile) -> Option<Vec<ColourStep>> {
    let tones = [profile.red_trc.clone()?, profile.green_trc.clone()?, profile.blue_trc.clone()?];
    let primaries = [profile.red_colorant, profile.green_colorant, profile.blue_colorant];
    let to_xyz = from_columns(primaries.map(|primary| [primary.x, primary.y, primary.z].map(|part| part as f32)));
    Some(vec![curves(&tones)?, ColourStep::Matrix(to_xyz, [0.0; 3])])
}

fn by_table(profile: &ColorProfile, channels: usize) -> Option<Vec<ColourStep>> {
    let lut = profile.lut_a_to_b_perceptual.as_ref().or(profile.lut_a_to_b_colorimetric.as_ref())?;
    let mut steps = match lut {
        LutWarehouse::Lut(lut) => version_2_steps(lut, channels)?,
        LutWarehouse::Multidimensional(lut) => version_4_steps(lut, channels)?,
    };
    // A table's results run from 0 to 1, and stand for these ranges.
    let scaled = |ranges, offset| ColourStep::Matrix(diagonal(ranges), offset);
    if profile.pcs == DataColorSpace::Lab {
        let ends_early = matches!(lut, LutWarehouse::Lut(lut) if lut.lut_type == LutType::Lut16);
        let stretch = if ends_early { 65_535.0 / 65_280.0 } else { 1.0 };
        steps.push(scaled([100.0, 255.0, 255.0].map(|range| range * stretch), [0.0, -128.0, -128.0]));
        steps.push(ColourStep::LabToXyz);
    } else {
        steps.push(scaled([65_535.0 / 32_768.0; 3], [0.0; 3]));
    }
    Some(steps)
}

fn version_2_steps(lut: &LutDataType, channels: usize) -> Option<Vec<ColourStep>> {
    let curves = |store: &LutStore, length: u16| {
        let values = shares(store);
        let curves = values.chunks(length.max(1).into()).map(|samples| ToneCurve::from_samples(samples.into()));
        curves.collect::<Option<_>>().map(ColourStep::Curves)
    };
    Some(vec![
        curves(&lut.input_table, lut.num_input_table_entries)?,
        table(&vec![lut.num_clut_grid_points; channels], &lut.clut_table)?,
        curves(&lut.output_table, lut.num_output_table_entries)?,
    ])
}

fn version_4_steps(lut: &LutMultidimensionalType, channels: usize) -> Option<Vec<ColourStep>> {
    let mut steps = vec![curves(&lut.a_curves)?];
    if let Some(points) = &lut.clut {
        steps.push(table(&lut.grid_points[..channels], points)?);
    }
    let matrix = lut.matrix.v.map(|row| row.map(|number| number as f32));
    steps.push(curves(&lut.m_curves)?);
    steps.push(ColourStep::Matrix(matrix, lut.bias.v.map(|number| number as f32)));
    steps.push(curves(&lut.b_curves)?);
    Some(steps)
}

fn curves(curves: &[ToneReprCurve]) -> Option<ColourStep> {
    curves.iter().map(ToneCurve::from_icc).collect::<Option<_>>().map(ColourStep::Curves)
}

fn table(counts: &[u8], points: &LutStore) -> Option<ColourStep> {
    let counts: Vec<_> = counts.iter().copied().map(usize::from).collect();
    let values = shares(points);
    let is_whole = counts.iter().all(|count| *count > 1) && values.len() == 3 * counts.iter().product::<usize>();
    is_whole.then(|| ColourStep::Table(counts, values.as_chunks().0.into()))
}

/// A table's numbers, from 0 to 1.
fn shares(store: &LutStore) -> Vec<f32> {
    match store {
        LutStore::Store8(values) => values.iter().map(|value| f32::from(*value) / 255.0).collect(),
        LutStore::Store16(values) => values.iter().map(|value| f32::from(*value) / 65_535.0).collect(),
    }
}
