//! A decoder must see exactly what the encoder believes that it shows, or errors would pile up from picture to picture.

use fastrand::Rng;
use openh264::formats::YUVSource;

use super::{H264, PicturePlace, parameter_sets};

/// A square that drifts, with a pattern that some kind of prediction suits.
struct TestSquare {
    corner: [f32; 2],
    speed: [f32; 2],
    side: f32,
    slopes: [f32; 2],
    level: f32,
    noise: u8,
}

impl TestSquare {
    fn any(size: [usize; 2], dice: &mut Rng) -> Self {
        let mut about = |reach: f32| (2.0 * dice.f32() - 1.0) * reach;
        Self {
            corner: size.map(|side| 8.0 * side as f32 + about(12.0 * side as f32)),
            speed: [about(5.0), about(5.0)],
            side: 30.0 + about(27.0),
            slopes: [about(3.0), about(3.0)].map(|slope| slope * slope * slope),
            level: 128.0 + about(128.0),
            noise: [0, 0, 0, 10, 255][dice.usize(..5)],
        }
    }

    /// `step` is the pixels from one of the plane's samples to the next.
    fn paint(&self, plane: &mut [u8], width: usize, step: f32, time: f32, dice: &mut Rng) {
        for (place, sample) in plane.iter_mut().enumerate() {
            let at = [place % width, place / width];
            let [x, y] = [0, 1].map(|axis| at[axis] as f32 * step - self.corner[axis] - self.speed[axis] * time);
            if x.min(y) >= 0.0 && x.max(y) < self.side {
                let level = (self.level + x * self.slopes[0] + y * self.slopes[1]).rem_euclid(256.0);
                *sample = (level as u8).wrapping_add(dice.u8(..=self.noise));
            }
        }
    }
}

/// Whether a macroblock of any plane differs.
fn has_changed(old: &[Vec<u8>; 3], new: &[Vec<u8>; 3], columns: usize, place: usize) -> bool {
    old.iter().zip(new).zip([16, 8, 8]).any(|((old, new), side)| {
        let start = |y: usize| side * ((place / columns * side + y) * columns + place % columns);
        (0..side).any(|y| old[start(y)..][..side] != new[start(y)..][..side])
    })
}

#[test]
fn a_decoder_shows_what_the_encoder_predicts_from() {
    for seed in 0..40 {
        let mut dice = Rng::with_seed(seed);
        // The largest are cut into slices.
        let size = if seed % 10 == 0 { [24, 18] } else { [dice.usize(1..7), dice.usize(1..6)] };
        let count = size[0] * size[1];
        let squares: Vec<_> = (0..dice.usize(1..12)).map(|_| TestSquare::any(size, &mut dice)).collect();
        let mut encoder = H264::new(size);
        let mut decoder = openh264::decoder::Decoder::new().unwrap();
        let mut last = [256, 64, 64].map(|samples| vec![0; samples * count]);
        let mut packet = parameter_sets(size.map(|side| 16 * side as u32), 32);
        for number in 0..8 {
            let mut planes = [256, 64, 64].map(|samples| vec![100; samples * count]);
            for (plane, step) in planes.iter_mut().zip([1, 2, 2]) {
                for square in &squares {
                    square.paint(plane, 16 * size[0] / step, step as f32, number as f32, &mut dice);
                }
            }
            let place = PicturePlace { keys_before: number / 6, since_key: number % 6 };
            let usual = dice.u8(22..=46);
            let quantiser = |at: usize| {
                (place.is_key() || has_changed(&last, &planes, size[0], at)).then(|| usual - 3 * dice.u8(..5))
            };
            let quantisers: Vec<_> = (0..count).map(quantiser).collect();
            packet.extend(encoder.encode(planes.each_ref().map(|plane| &plane[..]), place, usual, &quantisers));
            last = planes;

            let shown = decoder.decode(&std::mem::take(&mut packet)).unwrap().expect("each sample is a picture");
            let (luma_stride, chroma_stride, _) = shown.strides();
            let sides = [(shown.y(), luma_stride, 16), (shown.u(), chroma_stride, 8), (shown.v(), chroma_stride, 8)];
            for ((plane, stride, side), own) in sides.into_iter().zip(&encoder.decoded) {
                let mut rows = plane.chunks(stride).zip(own.chunks(side * size[0]));
                assert!(rows.all(|(shown, own)| shown.starts_with(own)), "seed {seed}, picture {number}");
            }
        }
    }
}
