//! Finds a PNG's colour space among its chunks, as Chromium does.

use png::{CodingIndependentCodePoints, Info, ScaledFloat};

use super::colour_space::ColourSpace;
use super::curve::ToneCurve;
use super::icc::IccProfile;
use super::matrix::{SRGB, from_primaries};

/// The codes of H.273 for PQ and HLG.
const HIGH_DYNAMIC_RANGE: [u8; 2] = [16, 18];

/// The first that can be followed of `cICP`, `iCCP`, `sRGB`, and `gAMA` with any `cHRM`. Nothing means sRGB.
pub fn colour_space(info: &Info, channels: usize) -> Result<Option<ColourSpace>, &'static str> {
    let codes = info.coding_independent_code_points.filter(|codes| codes.is_video_full_range_image);
    let by_profile = || Some(IccProfile::read(info.icc_profile.as_ref()?, channels)?.space);
    match codes.and_then(by_codes).or_else(by_profile) {
        None if codes.is_some_and(|codes| HIGH_DYNAMIC_RANGE.contains(&codes.transfer_function)) => {
            Err("it is in high dynamic range, so export it as sRGB")
        }
        None if info.srgb.is_none() => Ok(by_gamma(info)),
        space => Ok(space),
    }
}

/// By the tables of H.273.
fn by_codes(codes: CodingIndependentCodePoints) -> Option<ColourSpace> {
    const D65: [f32; 2] = [0.3127, 0.3290];
    const P3: [[f32; 2]; 3] = [[0.68, 0.32], [0.265, 0.69], [0.15, 0.06]];
    let to_xyz = match codes.color_primaries {
        1 => SRGB,
        5 => from_primaries([[0.64, 0.33], [0.29, 0.6], [0.15, 0.06]], D65)?,
        6 | 7 => from_primaries([[0.63, 0.34], [0.31, 0.595], [0.155, 0.07]], D65)?,
        9 => from_primaries([[0.708, 0.292], [0.17, 0.797], [0.131, 0.046]], D65)?,
        11 => from_primaries(P3, [0.314, 0.351])?,
        12 => from_primaries(P3, D65)?,
        _ => return None,
    };
    let curve = match codes.transfer_function {
        // Video is shown by its display's curve, and not by its camera's.
        1 | 6 | 11 | 14 | 15 => ToneCurve::power(2.4),
        4 => ToneCurve::power(2.2),
        5 => ToneCurve::power(2.8),
        8 => ToneCurve::power(1.0),
        13 => ToneCurve::srgb(),
        17 => ToneCurve::power(2.6),
        _ => return None,
    };
    Some(ColourSpace::from_curve(curve, to_xyz))
}

fn by_gamma(info: &Info) -> Option<ColourSpace> {
    let gamma = f64::from(info.gama_chunk?.into_value());
    let point = |(x, y): (ScaledFloat, ScaledFloat)| [x.into_value(), y.into_value()];
    let to_xyz = match info.chrm_chunk {
        Some(given) => from_primaries([given.red, given.green, given.blue].map(point), point(given.white))?,
        // On its own, a gamma near 1 / 2.2 is an old way to say sRGB.
        None if (gamma * 2.2 - 1.0).abs() < 0.05 => return None,
        None => SRGB,
    };
    (gamma > 0.0).then(|| ColourSpace::from_curve(ToneCurve::power(1.0 / gamma), to_xyz))
}
