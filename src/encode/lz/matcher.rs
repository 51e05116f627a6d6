//! LZ77 over whole pixels, each of which may be written in more than one way.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

/// Pixels that are compared at once.
const CHUNK: usize = 32;
/// A run this long is taken without looking for anything better.
const LONG_RUN: usize = 64;
const MOST_HASH_BITS: u32 = 15;

/// A colour, or a palette's entry.
pub trait PixelValue: Copy + Eq + Default + Into<u32> {
    /// How many are hashed to find an earlier copy.
    const HASHED: usize;
}

impl PixelValue for u32 {
    const HASHED: usize = 2;
}

impl PixelValue for u8 {
    const HASHED: usize = 3;
}

/// About what a format pays, in bits.
#[derive(Clone, Copy)]
pub struct Costs {
    pub literal: i32,
    /// For a copy of the pixel on the left, for one from the row above, and for any other besides its distance.
    pub run: i32,
    pub above: i32,
    pub far: i32,
    /// A far copy must save this much more, since it makes the codes of the near ones longer.
    pub far_margin: i32,
    /// The limits of a copy, in pixels. A run may be longer.
    pub longest: usize,
    pub furthest: usize,
}

/// Some pixels that are written as they are, and then some that are copied.
#[derive(Clone, Copy)]
struct MatchStep {
    literals: u32,
    length: u32,
    distance: u32,
}

/// A rectangle as it is to be written.
pub struct Matched<T> {
    /// Row by row.
    pub values: Vec<T>,
    pub width: usize,
    steps: Vec<MatchStep>,
}

impl<T: PixelValue> Matched<T> {
    /// Each pixel keeps its value, or takes one of its `others` if that costs less.
    pub fn new<const N: usize>(mut values: Vec<T>, others: [&[T]; N], width: usize, costs: Costs, simd: Level) -> Self {
        let hash_bits = values.len().ilog2().clamp(4, MOST_HASH_BITS);
        let mut matcher = Matcher {
            others: others.map(|other| &other[..values.len()]),
            values: &mut values,
            width,
            costs,
            last_seen: vec![[0; 2]; 1 << hash_bits],
            hash_shift: 32 - hash_bits,
            uses: [0; 256],
        };
        let steps = dispatch!(simd, _ => matcher.find_steps());
        Self { values, width, steps }
    }

    /// One row, with no copies.
    pub fn literally(values: Vec<T>) -> Self {
        let steps = vec![MatchStep { literals: values.len() as u32, length: 0, distance: 0 }];
        Self { width: values.len(), values, steps }
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    /// The same copies hold for any function of the values.
    pub fn map<U>(self, function: impl Fn(T) -> U) -> Matched<U> {
        Matched { values: self.values.into_iter().map(function).collect(), width: self.width, steps: self.steps }
    }

    /// The places of some literals, those of the copy after them, and its distance. Either range may be empty.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>, usize)> {
        let mut place = 0;
        self.steps.iter().map(move |step| {
            let literals = place..place + step.literals as usize;
            place = literals.end + step.length as usize;
            let copied = literals.end..place;
            (literals, copied, step.distance as usize)
        })
    }

    pub fn literal_count(&self) -> usize {
        self.steps.iter().map(|step| step.literals as usize).sum()
    }

    pub fn literals(&self) -> impl Iterator<Item = T> {
        self.steps().flat_map(|(literals, ..)| self.values[literals].iter().copied())
    }
}

/// A copy that could be made, and the bits that it would save.
#[derive(Clone, Copy, Default)]
struct Candidate {
    length: usize,
    distance: usize,
    gain: i32,
}

/// The search for copies, part of the way through a rectangle.
struct Matcher<'a, T, const N: usize> {
    /// Those that it has passed are as they will be written.
    values: &'a mut [T],
    others: [&'a [T]; N],
    width: usize,
    costs: Costs,
    /// The last two places at which the pixels had each hash.
    last_seen: Vec<[u32; 2]>,
    hash_shift: u32,
    /// How often each palette entry has been a literal.
    uses: [u32; 256],
}

impl<T: PixelValue, const N: usize> Matcher<'_, T, N> {
    #[inline(always)]
    fn find_steps(&mut self) -> Vec<MatchStep> {
        let mut steps = Vec::new();
        let mut literals = 0;
        let mut place = 0;
        while place < self.values.len() {
            let Candidate { length, distance, .. } = self.best_copy(place);
            if length == 0 {
                self.choose_literal(place);
                literals += 1;
                place += 1;
            } else {
                self.copy(place..place + length, distance);
                steps.push(MatchStep { literals, length: length as u32, distance: distance as u32 });
                literals = 0;
                place += length;
            }
        }
        steps.push(MatchStep { literals, length: 0, distance: 0 });
        steps
    }

    #[inline(always)]
    fn fits(&self, place: usize, value: T) -> bool {
        self.others.iter().fold(self.values[place] == value, |fits, other| fits | (other[place] == value))
    }

    /// How many of the pixels from `place` on can take the values of `source`.
    #[inline(always)]
    fn fitting_in_chunk(&self, place: usize, source: &[T; CHUNK]) -> usize {
        let chunk = |values: &[T]| *values[place..].first_chunk::<CHUNK>().expect("the caller has looked");
        let own = chunk(self.values);
        let mut others = [own; N];
        (0..N).for_each(|other| others[other] = chunk(self.others[other]));
        let mut length = CHUNK as u8;
        for lane in 0..CHUNK {
            let fits =
                others.iter().fold(own[lane] == source[lane], |fits, other| fits | (other[lane] == source[lane]));
            length = length.min(if fits { CHUNK as u8 } else { lane as u8 });
        }
        length.into()
    }

    /// How many pixels from `place` on, up to `most`, can be copied from `distance` before.
    #[inline(always)]
    fn copy_length(&self, place: usize, distance: usize, most: usize) -> usize {
        let most = most.min(self.values.len() - place);
        let mut length = 0;
        while length < most && length + CHUNK <= distance.min(self.values.len() - place) {
            let source = self.values[place - distance + length..].first_chunk().expect("it lies before `place`");
            let fitting = self.fitting_in_chunk(place + length, source);
            length += fitting;
            if fitting < CHUNK {
                return length.min(most);
            }
        }
        // A copy that is longer than its distance repeats itself.
        let mut source = self.values[place - distance..place].iter().cycle().skip(length);
        while length < most && source.next().is_some_and(|value| self.fits(place + length, *value)) {
            length += 1;
        }
        length.min(most)
    }

    /// How many pixels from `place` on can take a value. It may stop looking after `enough`.
    #[inline(always)]
    fn run_length(&self, place: usize, value: T, enough: usize) -> usize {
        let mut end = place;
        while end + CHUNK <= self.values.len() {
            let fitting = self.fitting_in_chunk(end, &[value; CHUNK]);
            end += fitting;
            if fitting < CHUNK || end - place >= enough {
                return end - place;
            }
        }
        end - place + (end..self.values.len()).take_while(|place| self.fits(*place, value)).count()
    }

    #[inline(always)]
    fn candidate(&self, length: usize, distance: usize, cost: i32) -> Candidate {
        let saved = length.min(self.costs.longest) as i32 * self.costs.literal;
        Candidate { length, distance, gain: saved - cost - (length | 1).ilog2() as i32 }
    }

    /// One of no length, if a literal is best.
    #[inline(always)]
    fn best_copy(&mut self, place: usize) -> Candidate {
        let earlier = self.remember(place);
        let mut best = Candidate::default();
        if place > 0 && self.fits(place, self.values[place - 1]) {
            let run = self.candidate(self.run_length(place, self.values[place - 1], usize::MAX), 1, self.costs.run);
            if run.length >= LONG_RUN {
                return run;
            }
            if run.gain > 0 {
                best = run;
            }
        }
        let above = self.costs.above;
        for (distance, cost) in [(self.width, above), (self.width + 1, above + 2), (self.width - 1, above + 2)] {
            best = self.better_copy(place, distance, cost, best).unwrap_or(best);
        }
        for distance in earlier.map(|earlier| place - earlier) {
            let cost = self.costs.far + (distance | 1).ilog2() as i32;
            if let Some(copy) = self.better_copy(place, distance, cost, best)
                && self.costs_more_than(&self.values[place - distance..][..copy.length.min(distance)], cost)
            {
                best = copy;
            }
        }
        best
    }

    #[inline(always)]
    fn better_copy(&self, place: usize, distance: usize, cost: i32, best: Candidate) -> Option<Candidate> {
        if distance < 2 || distance > place.min(self.costs.furthest) || !self.fits(place, self.values[place - distance])
        {
            return None;
        }
        let copy = self.candidate(self.copy_length(place, distance, self.costs.longest), distance, cost);
        (copy.gain > best.gain).then_some(copy)
    }

    /// Whether these values would cost more than a copy, if they were written as literals and runs.
    #[inline(always)]
    fn costs_more_than(&self, values: &[T], copy_cost: i32) -> bool {
        let mut cost = -self.costs.far_margin;
        for same in values[..values.len().min(CHUNK)].chunk_by(|a, b| a == b) {
            cost += if same.len() == 1 { self.costs.literal } else { self.costs.run };
            if cost > copy_cost {
                return true;
            }
        }
        false
    }

    /// Notes what starts at a place, and gives the last places at which the same may have started.
    #[inline(always)]
    fn remember(&mut self, place: usize) -> [usize; 2] {
        let Some(ahead) = self.values.get(place..place + T::HASHED) else { return [place; 2] };
        let mix = |hash: u32, value: &T| (hash.rotate_left(15) ^ (*value).into()).wrapping_mul(0x9e37_79b1);
        let slot = &mut self.last_seen[(ahead.iter().fold(0, mix) >> self.hash_shift) as usize];
        let earlier = *slot;
        *slot = [place as u32, earlier[0]];
        earlier.map(|earlier| earlier as usize)
    }

    /// Takes the value that starts the longest run, and otherwise the one that has been used most.
    #[inline(always)]
    fn choose_literal(&mut self, place: usize) {
        for other in self.others {
            let [own, other] = [self.values[place], other[place]];
            if other != own && self.merit(place, other) > self.merit(place, own) {
                self.values[place] = other;
            }
        }
        self.uses[usize::from(self.values[place].into() as u8)] += 1;
    }

    #[inline(always)]
    fn merit(&self, place: usize, value: T) -> (usize, bool, u32) {
        let is_transparent = value == T::default();
        (self.run_length(place, value, LONG_RUN), is_transparent, self.uses[usize::from(value.into() as u8)])
    }

    #[inline(always)]
    fn copy(&mut self, pixels: Range<usize>, distance: usize) {
        let source = pixels.start - distance;
        if N == 0 {
            // They have those values already.
        } else if distance == 1 {
            let value = self.values[source];
            self.values[pixels].fill(value);
        } else {
            for start in pixels.clone().step_by(distance) {
                self.values.copy_within(source..source + distance.min(pixels.end - start), start);
            }
        }
    }
}
