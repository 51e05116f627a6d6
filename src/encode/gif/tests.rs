//! Whatever the encoder chooses, a decoder must see what the encoder believes that it shows.

use std::sync::Arc;

use fearless_simd::Level;

use super::container::Container;
use super::screen::{Image, Screen};
use super::{MappedFrame, compress};
use crate::colour::Rgba;
use crate::encode::encoder::{AnimationInfo, Frame};
use crate::encode::palette::{BACKGROUND, Palette, TRANSPARENT};
use crate::raster::{Patch, PixelRun, Strip};

/// Random runs, sometimes sparse and sometimes so dense that the frame is cut into pieces.
fn random_patch([width, height]: [u32; 2], dice: &mut fastrand::Rng) -> Patch {
    let longest_gap = 1 << dice.u32(1..10);
    let longest_run = 1 << dice.u32(1..9);
    let mut strips = vec![Strip::default()];
    for y in 0..height {
        let mut x = dice.u32(..longest_gap);
        while x < width {
            let strip = strips.last_mut().unwrap();
            let length = dice.u32(1..=longest_run).min(width - x);
            strip.runs.push(PixelRun { x: x as u16, y: y as u16, length: length as u16 });
            strip.pixels.resize(strip.pixels.len() + length as usize, 0);
            x += length + dice.u32(1..=longest_gap);
        }
        strips.extend((y % 16 == 15).then(Strip::default));
    }
    strips.retain(|strip| !strip.runs.is_empty());
    Patch { strips, ..Patch::default() }
}

#[test]
fn a_gif_decodes_to_what_was_mapped() {
    for seed in 0..60 {
        let mut dice = fastrand::Rng::with_seed(seed);
        // The largest are cut into pieces, and those of middling size are compressed as two halves.
        let sides = match seed % 10 {
            0 => 1..=700,
            1 | 2 => 200..=300,
            _ => 1..=120,
        };
        let size = [1, 2].map(|_| dice.u32(sides.clone()));
        let info = AnimationInfo {
            size,
            blank: Rgba::opaque(0, 0, 0),
            is_clear: false,
            loops: 0,
            quality: None,
            rate: 50.0,
            simd: Level::new(),
        };
        // Each entry's red is its number.
        let mut palette = Palette::new(0xff << 24, 0, info.simd);
        (2..=dice.u32(2..1 << (2 + seed % 7))).for_each(|entry| palette.push(0xff << 24 | entry));
        let mut file = Vec::new();
        let mut screen = Screen::new(&info);
        let mut container = Container::new(info, &mut file);
        let mut mapped = Vec::new();
        container.use_palette(&palette);
        let palette = Arc::new(palette);
        for number in 1..=12 {
            let patch = random_patch(size, &mut dice);
            let mut choice = [BACKGROUND; 2];
            let stickiness = dice.u32(1..30);
            let mut choose = |_| {
                if dice.u32(..stickiness) == 0 {
                    choice = [1, 2].map(|_| {
                        Some(dice.usize(..palette.len()) as u8)
                            .filter(|entry| *entry != TRANSPARENT)
                            .unwrap_or(BACKGROUND)
                    });
                }
                choice
            };
            let choices: Vec<Vec<_>> =
                patch.strips.iter().map(|strip| strip.pixels.iter().map(&mut choose).collect()).collect();
            let frame = Frame { patch, until: number.into() };
            mapped.push(MappedFrame { frame, choices, palette: palette.clone() });
        }
        let images = mapped.chunks(6).flat_map(|window| compress(window, &mut screen, || (), &mut || ()));
        let mut frames = Vec::new();
        for (MappedFrame { frame: Frame { patch, until }, choices, .. }, image) in mapped.iter().zip(images) {
            if let Some(Image { area, data, .. }) = &image {
                // Unlike a GIF decoder, this insists on the end code and goes on until it.
                let entries = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, data[0]).decode(&data[1..]).unwrap();
                assert_eq!(entries.len() as u32, area.width * area.height);
            }
            frames.extend(image.is_some().then_some((patch, choices)));
            container.add(image, *until).unwrap();
        }
        container.finish().unwrap();

        let mut decoder = gif::Decoder::new(&file[..]).unwrap();
        let width = size[0] as usize;
        let mut seen = vec![TRANSPARENT; width * size[1] as usize];
        for (number, (patch, choices)) in frames.iter().enumerate() {
            let mut allowed: Vec<_> =
                seen.iter().map(|entry| if number == 0 { [BACKGROUND; 2] } else { [*entry; 2] }).collect();
            for (run, choices) in patch.strips.iter().zip(*choices).flat_map(|(strip, choices)| strip.zip(choices)) {
                allowed[usize::from(run.y) * width + usize::from(run.x)..][..choices.len()].copy_from_slice(choices);
            }
            let frame = decoder.read_next_frame().unwrap().unwrap();
            for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
                let below = seen[y * width + usize::from(frame.left)..].iter_mut();
                below.zip(row).filter(|(_, entry)| **entry != TRANSPARENT).for_each(|(seen, entry)| *seen = *entry);
            }
            assert!(
                seen.iter().zip(allowed).all(|(entry, allowed)| allowed.contains(entry)),
                "seed {seed}, frame {number}"
            );
        }
        assert!(decoder.read_next_frame().unwrap().is_none());
    }
}
