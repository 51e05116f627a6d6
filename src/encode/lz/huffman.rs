//! Canonical Huffman codes, and the way that deflate and WebP both store one.

use crate::encode::bits::Bits;

const LONGEST_CODE: u8 = 15;
/// For the code in which another's lengths are stored.
const LONGEST_LENGTH_CODE: u8 = 7;
/// The symbols of that code which are not lengths: the last length 3 to 6 times, 3 to 10 zeros, and 11 to 138.
const REPEAT: u8 = 16;
const FEW_ZEROS: u8 = 17;
const MANY_ZEROS: u8 = 18;

/// The bits of each symbol of an alphabet.
pub struct HuffmanCode {
    /// It is 0 for a symbol that is never used.
    pub lengths: Vec<u8>,
    words: Vec<u16>,
}

impl HuffmanCode {
    /// The best code for symbols that are used so many times. A lone symbol takes no bits.
    pub fn new(counts: &[u32]) -> Self {
        Self::within(counts, LONGEST_CODE)
    }

    /// Decoders disagree on a code of one symbol, so this has at least two.
    pub fn complete(counts: &mut [u32]) -> Self {
        use_two_symbols(counts);
        Self::new(counts)
    }

    fn within(counts: &[u32], longest: u8) -> Self {
        let used = (0..).zip(counts).filter(|(_, count)| **count > 0);
        let mut symbols: Vec<u64> = used.map(|(symbol, count)| u64::from(*count) << 16 | symbol).collect();
        symbols.sort_unstable();
        // Counting rare symbols as more common makes the tree shallower.
        let trees = (0..).map(|shift| leaf_depths(symbols.iter().map(|symbol| (symbol >> 16).max(1 << shift))));
        let depths = { trees }.find(|depths| depths.iter().all(|depth| *depth <= longest));
        let mut lengths = vec![0; counts.len()];
        for (symbol, depth) in symbols.iter().zip(depths.expect("equal counts give a shallow tree")) {
            lengths[usize::from(*symbol as u16)] = depth;
        }
        Self { words: canonical_words(&lengths), lengths }
    }

    #[inline]
    pub fn write(&self, symbol: usize, bits: &mut Bits) {
        bits.push(self.words[symbol].into(), self.lengths[symbol].into());
    }

    /// Writes a bucket's symbol, counted from `first`, and then its extra bits.
    #[inline(always)]
    pub fn write_bucket(&self, first: usize, bucket: Bucket, bits: &mut Bits) {
        let symbol = first + bucket.symbol();
        let length = u32::from(self.lengths[symbol]);
        let both = u64::from(self.words[symbol]) | u64::from(bucket.extra) << length;
        bits.push_wide(both, length + u32::from(bucket.extra_bits));
    }

    /// Its lengths, up to the last symbol that is used.
    pub fn used_lengths(&self) -> &[u8] {
        &self.lengths[..self.lengths.iter().rposition(|length| *length > 0).map_or(0, |last| last + 1)]
    }
}

fn use_two_symbols(counts: &mut [u32]) {
    let missing = 2_usize.saturating_sub(counts.iter().filter(|count| **count > 0).count());
    counts.iter_mut().filter(|count| **count == 0).take(missing).for_each(|count| *count = 1);
}

/// The depth of each leaf in a Huffman tree, from weights that rise.
fn leaf_depths(weights: impl Iterator<Item = u64>) -> Vec<u8> {
    let mut weights: Vec<u64> = weights.collect();
    let leaves = weights.len();
    let mut parents = vec![0; (2 * leaves).saturating_sub(1)];
    // Branches are made in the order of their weight, so the lightest node is first among them or among the leaves.
    let mut leaf = 0;
    let mut branch = leaves;
    for parent in leaves..parents.len() {
        let mut sum = 0;
        for _ in 0..2 {
            let is_leaf = leaf < leaves && (branch == parent || weights[leaf] <= weights[branch]);
            let next = if is_leaf { &mut leaf } else { &mut branch };
            sum += weights[*next];
            parents[*next] = parent;
            *next += 1;
        }
        weights.push(sum);
    }
    let mut depths = vec![0; parents.len()];
    (0..parents.len().saturating_sub(1)).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    depths.truncate(leaves);
    depths
}

/// Each is reversed, since a code is read from its highest bit.
fn canonical_words(lengths: &[u8]) -> Vec<u16> {
    let mut next = [0_u32; LONGEST_CODE as usize + 2];
    lengths.iter().filter(|length| **length > 0).for_each(|length| next[usize::from(*length) + 1] += 1);
    (2..next.len()).for_each(|length| next[length] = 2 * (next[length - 1] + next[length]));
    let word = |&length: &u8| {
        if length == 0 {
            return 0;
        }
        let word = &mut next[usize::from(length)];
        *word += 1;
        ((*word - 1) as u16).reverse_bits() >> (16 - length)
    };
    lengths.iter().map(word).collect()
}

/// A length or a distance, as a symbol for its highest bits and the rest as they are.
#[derive(Clone, Copy)]
pub struct Bucket {
    symbol: u8,
    extra_bits: u8,
    extra: u32,
}

impl Bucket {
    /// The symbol holds the leading one, and `kept` bits after it.
    #[inline]
    pub fn of(number: u32, kept: u32) -> Self {
        let extra_bits = (number | 1).ilog2().saturating_sub(kept);
        let symbol = (extra_bits << kept) + (number >> extra_bits);
        Self { symbol: symbol as u8, extra_bits: extra_bits as u8, extra: number & ((1 << extra_bits) - 1) }
    }

    pub const fn alone(symbol: u8) -> Self {
        Self { symbol, extra_bits: 0, extra: 0 }
    }

    #[inline]
    pub fn symbol(self) -> usize {
        self.symbol.into()
    }
}

/// The lengths of a code, with their runs shortened, and the code that they are stored in.
pub struct PackedLengths {
    items: Vec<Bucket>,
    code: HuffmanCode,
}

impl PackedLengths {
    pub fn new(lengths: &[u8]) -> Self {
        let mut items = Vec::new();
        for run in lengths.chunk_by(|a, b| a == b) {
            let mut left = run.len();
            if run[0] > 0 {
                items.push(Bucket::alone(run[0]));
                left -= 1;
            }
            while left >= 3 {
                let (symbol, least, extra_bits) = match (run[0], left) {
                    (0, 11..) => (MANY_ZEROS, 11, 7),
                    (0, _) => (FEW_ZEROS, 3, 3),
                    _ => (REPEAT, 3, 2),
                };
                let extra = (left - least).min((1 << extra_bits) - 1);
                items.push(Bucket { symbol, extra_bits, extra: extra as u32 });
                left -= least + extra;
            }
            items.extend(std::iter::repeat_n(Bucket::alone(run[0]), left));
        }
        let mut counts = [0; MANY_ZEROS as usize + 1];
        items.iter().for_each(|item| counts[item.symbol()] += 1);
        use_two_symbols(&mut counts);
        Self { items, code: HuffmanCode::within(&counts, LONGEST_LENGTH_CODE) }
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// Writes the code of the items, in the order that a format gives its symbols.
    pub fn write_code(&self, order: &[u8; 19], bits: &mut Bits) {
        let lengths = order.map(|symbol| self.code.lengths[usize::from(symbol)]);
        let count = lengths.iter().rposition(|length| *length > 0).map_or(0, |last| last + 1).max(4);
        bits.push(count as u32 - 4, 4);
        lengths[..count].iter().for_each(|length| bits.push((*length).into(), 3));
    }

    pub fn write_items(&self, bits: &mut Bits) {
        self.items.iter().for_each(|item| self.code.write_bucket(0, *item, bits));
    }
}
