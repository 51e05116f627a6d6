//! Cuts a JPEG file into its segments, and puts some of them together again.

const START: &[u8] = &[0xff, 0xd8];
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const QUANTISERS: u8 = 0xdb;
/// The frame headers of the kinds that every reader knows: baseline, extended and progressive.
const FRAMES: [u8; 3] = [0xc0, 0xc1, 0xc2];
const JFIF: u8 = 0xe0;
const ADOBE: u8 = 0xee;
const COMMENT: u8 = 0xfe;
/// Where in a frame header its channels start. Each has a name, a sampling and a quantiser.
const CHANNELS_AT: usize = 10;

/// The segments that decide a JPEG's pixels, each from its marker on. A scan includes its data.
pub struct JpegSegments<'a> {
    segments: Vec<&'a [u8]>,
    /// Which of them is the frame header.
    frame: usize,
}

impl<'a> JpegSegments<'a> {
    /// Gives nothing for a file that is cut short, or is of a rare kind.
    pub fn read(file: &'a [u8]) -> Option<Self> {
        let mut rest = file.strip_prefix(START)?;
        let mut segments = Vec::new();
        loop {
            let (segment, after) = match *rest {
                [0xff, END, ..] => break,
                [0xff, 0xff, ..] => (&[][..], &rest[1..]),
                [0xff, marker, high, low, ..] => {
                    let header = 2 + usize::from(u16::from_be_bytes([high, low]));
                    let data = if marker == SCAN { scan_length(rest.get(header..)?)? } else { 0 };
                    rest.split_at_checked(header + data)?
                }
                _ => return None,
            };
            segments.extend(Some(segment).filter(|segment| decides_pixels(segment)));
            rest = after;
        }
        let frame = segments.iter().position(|segment| FRAMES.contains(&segment[1]))?;
        (segments[frame].len() > CHANNELS_AT && segments[frame][4] == 8).then_some(Self { segments, frame })
    }

    fn channel_headers(&self) -> &[[u8; 3]] {
        self.segments[self.frame][CHANNELS_AT..].as_chunks().0
    }

    pub fn channels(&self) -> usize {
        self.channel_headers().len()
    }

    fn adobe_transform(&self) -> Option<u8> {
        self.segments.iter().find(|segment| segment[1] == ADOBE)?.get(15).copied()
    }

    /// Whether its C, M and Y are inverted and stored as video stores colours.
    pub fn is_ycck(&self) -> bool {
        self.adobe_transform() == Some(2)
    }

    /// Whether all readers take its channels alike. They differ on CMYK, and on RGB that only its names declare.
    pub fn is_plain(&self) -> bool {
        match self.channel_headers() {
            [[b'R', ..], _, _] => self.adobe_transform().is_some(),
            channels => matches!(channels.len(), 1 | 3),
        }
    }

    /// The file without its metadata, such as a thumbnail or where it was taken.
    pub fn to_file(&self) -> Vec<u8> {
        join(&self.segments)
    }

    /// The file with some channels at 128 throughout, because their quantiser is zero. It needs a spare quantiser.
    pub fn with_flat(&self, channels: &[usize]) -> Option<Vec<u8>> {
        let spare = (0..4).rev().find(|spare| self.channel_headers().iter().all(|header| header[2] != *spare))?;
        let mut frame = self.segments[self.frame].to_vec();
        channels.iter().for_each(|channel| frame[CHANNELS_AT + 3 * channel + 2] = spare);
        let zeros = [&[0xff, QUANTISERS, 0, 67, spare][..], &[0; 64]].concat();
        let mut segments = self.segments.clone();
        segments[self.frame] = &frame;
        segments.insert(segments.iter().position(|segment| segment[1] == SCAN)?, &zeros);
        Some(join(&segments))
    }
}

/// A scan's data runs up to the first marker that is neither a stuffed byte nor a restart.
fn scan_length(data: &[u8]) -> Option<usize> {
    data.windows(2).position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff))
}

fn decides_pixels(segment: &[u8]) -> bool {
    match segment {
        [_, JFIF, _, _, name @ ..] => name.starts_with(b"JFIF"),
        [_, ADOBE, _, _, name @ ..] => name.starts_with(b"Adobe"),
        [] | [_, 0xe0..=0xef | COMMENT, ..] => false,
        _ => true,
    }
}

fn join(segments: &[&[u8]]) -> Vec<u8> {
    [&[START], segments, &[&[0xff, END]]].concat().concat()
}
