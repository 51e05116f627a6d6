//! Plays our animations back, with other people's decoders.

use std::io::Cursor;

use chickrender::Format;
use image::{DynamicImage, RgbImage, RgbaImage, imageops};

/// An animation as a player sees it.
#[derive(Default)]
pub struct DecodedAnimation {
    pub pictures: Vec<RgbaImage>,
    /// How long each picture stays, in seconds.
    pub delays: Vec<f64>,
    /// Times played, if the format can say; 0 is for ever.
    pub plays: Option<u32>,
}

impl DecodedAnimation {
    pub fn play(format: Format, file: &[u8]) -> Self {
        match format {
            Format::Gif => gif(file),
            Format::Apng => apng(file),
            Format::Webp => webp(file),
            Format::Y4m => y4m(file),
            #[cfg(feature = "mp4")]
            Format::Mp4 => mp4(file),
            _ => panic!("{format:?} does not play"),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.delays.iter().sum()
    }

    /// What is on the screen at a time.
    pub fn at(&self, seconds: f64) -> &RgbaImage {
        let mut end = 0.0;
        let place = self.delays.iter().position(|delay| {
            end += delay;
            end > seconds
        });
        &self.pictures[place.expect("the animation is over by then")]
    }

    fn show(&mut self, picture: RgbaImage, delay: f64) {
        self.pictures.push(picture);
        self.delays.push(delay);
    }
}

/// From three or four bytes a pixel.
fn picture(width: u32, height: u32, bytes: &[u8]) -> RgbaImage {
    RgbaImage::from_raw(width, height, bytes.into())
        .unwrap_or_else(|| DynamicImage::from(RgbImage::from_raw(width, height, bytes.into()).unwrap()).into())
}

fn gif(file: &[u8]) -> DecodedAnimation {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let mut screen = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let mut animation = DecodedAnimation::default();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let left = frame.left.into();
        let top = frame.top.into();
        let before = screen.clone();
        let patch = picture(frame.width.into(), frame.height.into(), &frame.buffer);
        imageops::overlay(&mut screen, &patch, left, top);
        animation.show(screen.clone(), f64::from(frame.delay) / 100.0);
        match frame.dispose {
            gif::DisposalMethod::Background => {
                imageops::replace(&mut screen, &RgbaImage::new(patch.width(), patch.height()), left, top);
            }
            gif::DisposalMethod::Previous => screen = before,
            _ => {}
        }
    }
    // A GIF counts the repeats after its first play.
    let plays = if let gif::Repeat::Finite(repeats) = decoder.repeat() { u32::from(repeats) + 1 } else { 0 };
    DecodedAnimation { plays: Some(plays), ..animation }
}

fn apng(file: &[u8]) -> DecodedAnimation {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let control = reader.info().animation_control.unwrap();
    let (width, height) = reader.info().size();
    let mut screen = RgbaImage::new(width, height);
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let mut animation = DecodedAnimation { plays: Some(control.num_plays), ..DecodedAnimation::default() };
    for _ in 0..control.num_frames {
        let length = reader.next_frame(&mut bytes).unwrap().buffer_size();
        let frame = reader.info().frame_control.unwrap();
        assert_eq!(frame.dispose_op, png::DisposeOp::None);
        let patch = picture(frame.width, frame.height, &bytes[..length]);
        for (x, y, pixel) in patch.enumerate_pixels() {
            let blends = frame.blend_op == png::BlendOp::Over;
            assert!(!blends || matches!(pixel[3], 0 | 255), "players would round a blend in different ways");
            if !blends || pixel[3] == 255 {
                screen.put_pixel(frame.x_offset + x, frame.y_offset + y, *pixel);
            }
        }
        animation.show(screen.clone(), f64::from(frame.delay_num) / f64::from(frame.delay_den));
    }
    reader.finish().unwrap();
    animation
}

fn webp(file: &[u8]) -> DecodedAnimation {
    assert_eq!(file[4..8], (file.len() as u32 - 8).to_le_bytes(), "RIFF's length");
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).unwrap();
    let plays = if let image_webp::LoopCount::Times(times) = decoder.loop_count() { times.get().into() } else { 0 };
    let (width, height) = decoder.dimensions();
    let mut bytes = vec![0; decoder.output_buffer_size().unwrap()];
    let mut animation = DecodedAnimation { plays: Some(plays), ..DecodedAnimation::default() };
    for _ in 0..decoder.num_frames() {
        let milliseconds = decoder.read_frame(&mut bytes).unwrap();
        animation.show(picture(width, height, &bytes), f64::from(milliseconds) / 1000.0);
    }
    animation
}

/// From BT.709's limited range, with colour at half the resolution.
fn from_planes([width, height]: [usize; 2], [luma, blue, red]: [&[u8]; 3], strides: [usize; 2]) -> RgbaImage {
    RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let x = x as usize;
        let y = y as usize;
        let luma = (f64::from(luma[y * strides[0] + x]) - 16.0) / 219.0;
        let [blue, red] = [blue, red].map(|plane| (f64::from(plane[y / 2 * strides[1] + x / 2]) - 128.0) / 224.0);
        let channels = [luma + 1.5748 * red, luma - 0.1873 * blue - 0.4681 * red, luma + 1.8556 * blue, 1.0];
        channels.map(|channel| (channel * 255.0).round() as u8).into()
    })
}

fn y4m(file: &[u8]) -> DecodedAnimation {
    let (header, frames) = file.split_at(file.iter().position(|byte| *byte == b'\n').unwrap() + 1);
    let fields = str::from_utf8(header).unwrap().strip_prefix("YUV4MPEG2 ").unwrap();
    let field = |tag| fields.split(' ').find_map(|field| field.strip_prefix(tag)).unwrap();
    let (pictures, seconds) = field('F').split_once(':').unwrap();
    let [width, height, pictures, seconds] = [field('W'), field('H'), pictures, seconds].map(|n| n.parse().unwrap());
    let mut animation = DecodedAnimation::default();
    for frame in frames.chunks(b"FRAME\n".len() + width * height * 3 / 2) {
        let (luma, chroma) = frame.strip_prefix(b"FRAME\n").unwrap().split_at(width * height);
        let (blue, red) = chroma.split_at(width * height / 4);
        animation.show(
            from_planes([width, height], [luma, blue, red], [width, width / 2]),
            seconds as f64 / pictures as f64,
        );
    }
    animation
}

/// Where the content of the first MP4 box with this name starts.
#[cfg(feature = "mp4")]
pub fn mp4_box(file: &[u8], name: &str) -> usize {
    file.windows(4).position(|bytes| bytes == name.as_bytes()).unwrap() + 4
}

#[cfg(feature = "mp4")]
fn mp4(file: &[u8]) -> DecodedAnimation {
    use openh264::formats::YUVSource;

    let number = |at: usize, bytes: usize| file[at..at + bytes].iter().fold(0, |sum, byte| sum << 8 | *byte as usize);
    let word = |name: &str, place: usize| number(mp4_box(file, name) + 4 * place, 4);
    let with_start_code = |unit: &[u8]| [&[0, 0, 0, 1], unit].concat();

    let mut animation = DecodedAnimation::default();
    for run in 0..word("stts", 1) {
        let delay = word("stts", 3 + 2 * run) as f64 / word("mdhd", 3) as f64;
        animation.delays.extend(vec![delay; word("stts", 2 + 2 * run)]);
    }
    let [movie, track] = ["mvhd", "mdhd"].map(|name| word(name, 4) as f64 / word(name, 3) as f64);
    assert!(
        (movie - animation.seconds()).abs() < 0.0011 && (track - animation.seconds()).abs() < 1e-6,
        "the headers' durations"
    );

    // Like a player, it takes the decoder's parameters from the index.
    let sps = mp4_box(file, "avcC") + 8;
    let pps = sps + number(sps - 2, 2) + 3;
    let mut packet = [sps, pps].map(|at| with_start_code(&file[at..][..number(at - 2, 2)])).concat();
    let mut decoder = openh264::decoder::Decoder::new().unwrap();
    let mut at = word("stco", 2);
    for sample in 0..word("stsz", 2) {
        let end = at + word("stsz", 3 + sample);
        while at < end {
            packet.extend(with_start_code(&file[at + 4..][..number(at, 4)]));
            at += 4 + number(at, 4);
        }
        let yuv = decoder.decode(&std::mem::take(&mut packet)).unwrap().expect("each sample is a picture");
        let (luma_stride, chroma_stride, _) = yuv.strides();
        animation.pictures.push(from_planes(
            yuv.dimensions().into(),
            [yuv.y(), yuv.u(), yuv.v()],
            [luma_stride, chroma_stride],
        ));
    }
    assert_eq!(animation.pictures.len(), animation.delays.len());
    animation
}
