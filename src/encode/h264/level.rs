//! The level of an H.264 stream, which tells a player how much work it is.

/// One row of table A-1 of H.264.
#[derive(Clone, Copy)]
struct H264Level {
    /// Ten times its number.
    code: u8,
    blocks_a_second: f64,
    blocks_a_picture: f64,
    bits_a_second: f64,
    buffer_bits: f64,
    least_compression: f64,
}

const fn level(code: u8, blocks: [u32; 2], kilobits: [u32; 2], least_compression: u8) -> H264Level {
    H264Level {
        code,
        blocks_a_second: blocks[0] as f64,
        blocks_a_picture: blocks[1] as f64,
        bits_a_second: kilobits[0] as f64 * 1000.0,
        buffer_bits: kilobits[1] as f64 * 1000.0,
        least_compression: least_compression as f64,
    }
}

/// MaxMBPS and MaxFS, MaxBR and MaxCPB, and MinCR. Any player has level 3.2, so no lower one is claimed.
const LEVELS: [H264Level; 10] = [
    level(32, [216_000, 5_120], [20_000, 20_000], 4),
    level(40, [245_760, 8_192], [20_000, 25_000], 4),
    level(41, [245_760, 8_192], [50_000, 62_500], 2),
    level(42, [522_240, 8_704], [50_000, 62_500], 2),
    level(50, [589_824, 22_080], [135_000, 135_000], 2),
    level(51, [983_040, 36_864], [240_000, 240_000], 2),
    level(52, [2_073_600, 36_864], [240_000, 240_000], 2),
    level(60, [4_177_920, 139_264], [240_000, 240_000], 2),
    level(61, [8_355_840, 139_264], [480_000, 480_000], 2),
    level(62, [16_711_680, 139_264], [800_000, 800_000], 2),
];

/// The bytes of a macroblock before it is compressed.
const BLOCK_BYTES: f64 = 384.0;
/// Rates that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// What a video asks of a player.
pub struct VideoLoad<'a> {
    pub size: [u32; 2],
    /// Pictures a second.
    pub rate: f64,
    /// The length of each picture. Before they are encoded, there are none.
    pub picture_bytes: &'a [usize],
}

impl VideoLoad<'_> {
    /// The code of the lowest level that holds it. If one can, it holds the busiest second
    /// without leaning on its buffer.
    pub fn level(&self) -> Option<u8> {
        let mut fitting = LEVELS.iter().filter(|level| self.fits(level));
        let peak = self.peak_bits_a_second();
        let roomy = fitting.clone().find(|level| peak <= level.bits_a_second);
        roomy.or_else(|| fitting.next_back()).map(|level| level.code)
    }

    /// The most pictures a second that any level holds at this size.
    pub fn fastest_rate(&self) -> f64 {
        LEVELS[LEVELS.len() - 1].blocks_a_second / self.blocks()
    }

    /// Over the busiest second, or over the whole video if that gives more.
    pub fn peak_bits_a_second(&self) -> f64 {
        let count = self.picture_bytes.len().max(1);
        let seconds = self.picture_bytes.windows(count.min(self.rate.ceil() as usize));
        let bits_a_second = |run: &[usize]| 8.0 * run.iter().sum::<usize>() as f64 * self.rate / run.len() as f64;
        seconds.chain(self.picture_bytes.chunks(count)).map(bits_a_second).fold(0.0, f64::max)
    }

    fn sides_in_blocks(&self) -> [f64; 2] {
        self.size.map(|side| side.div_ceil(16).into())
    }

    fn blocks(&self) -> f64 {
        self.sides_in_blocks().iter().product()
    }

    fn fits(&self, level: &H264Level) -> bool {
        self.blocks() <= level.blocks_a_picture
            && self.sides_in_blocks().iter().all(|side| side * side <= 8.0 * level.blocks_a_picture)
            && self.blocks() * self.rate <= level.blocks_a_second * (1.0 + ROUNDING)
            && self.is_compressed_enough(level)
            && self.arrives_in_time(level)
    }

    /// By clause A.3.1, which has a rule of its own for the first picture.
    fn is_compressed_enough(&self, level: &H264Level) -> bool {
        let shortest_time = if level.code < 60 { 1.0 / 172.0 } else { 1.0 / 300.0 };
        let first_blocks = self.blocks().max(level.blocks_a_second * shortest_time);
        self.picture_bytes.iter().enumerate().all(|(place, bytes)| {
            let blocks = if place == 0 { first_blocks } else { level.blocks_a_second / self.rate };
            *bytes as f64 <= BLOCK_BYTES * blocks / level.least_compression
        })
    }

    /// Whether a buffer that starts full, and is filled at the level's bit rate, never runs dry.
    fn arrives_in_time(&self, level: &H264Level) -> bool {
        let mut held = level.buffer_bits;
        self.picture_bytes.iter().all(|bytes| {
            let left = held - 8.0 * *bytes as f64;
            held = level.buffer_bits.min(left + level.bits_a_second / self.rate);
            left >= 0.0
        })
    }
}
