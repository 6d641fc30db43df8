//! The columns, or the rows, that a picture shows. A line here is a column or a row.

use std::ops::RangeInclusive;

/// A window is at least this long, so that it still looks like a board.
const SHORTEST: i64 = 8;
/// A gap between bands hides at least this many lines. Fewer are shown instead.
const LEAST_HIDDEN: i64 = 4;
/// Bands that together span at most this many lines are merged into one.
const UNBROKEN: i64 = 20;

/// Neighbouring lines that are all shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Band {
    pub first: i64,
    pub last: i64,
    /// How many lines the earlier bands hold.
    pub before: i64,
}

impl Band {
    pub fn len(self) -> i64 {
        self.last - self.first + 1
    }
}

/// The lines from `first` to `last`, before they become a band.
#[derive(Clone, Copy)]
struct Span {
    first: i64,
    last: i64,
}

/// One or more bands in rising order, with lines left out between them.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub bands: Vec<Band>,
    /// The board goes on below the first band.
    pub open_low: bool,
    /// The board goes on above the last band.
    pub open_high: bool,
}

impl Axis {
    /// The lines from `first` to `last` of a board that has the lines `all`.
    pub fn span(first: i64, last: i64, all: &RangeInclusive<i64>) -> Axis {
        Axis::from_spans(&[Span { first, last }], all)
    }

    /// The `wanted` lines, each with `margin` more on both sides.
    pub fn around(mut wanted: Vec<i64>, margin: i64, all: &RangeInclusive<i64>) -> Axis {
        let low = *all.start();
        let high = *all.end();
        wanted.retain(|line| all.contains(line));
        if wanted.is_empty() {
            wanted.push(1);
        }
        wanted.sort_unstable();
        let mut spans: Vec<Span> = Vec::new();
        for line in wanted {
            let first = (line - margin).max(low);
            let last = (line + margin).min(high);
            match spans.last_mut() {
                Some(span) if first - span.last <= LEAST_HIDDEN => span.last = last,
                _ => spans.push(Span { first, last }),
            }
        }
        let end = spans.len() - 1;
        if spans[0].first - low < LEAST_HIDDEN {
            spans[0].first = low;
        }
        if high - spans[end].last < LEAST_HIDDEN {
            spans[end].last = high;
        }
        let first = spans[0].first;
        let last = spans[end].last;
        if last - first >= UNBROKEN {
            return Axis::from_spans(&spans, all);
        }
        let length = (last - first + 1).max(SHORTEST);
        let first = first - (length - (last - first + 1)) / 2;
        let first = first.min(high - length + 1).max(low);
        Axis::span(first, (first + length - 1).min(high), all)
    }

    /// The blocks of `length` lines that have the rising `numbers`, which count from 0.
    pub fn blocks(numbers: &[i64], length: i64, all: &RangeInclusive<i64>) -> Axis {
        let runs = numbers.chunk_by(|number, next| number + 1 == *next);
        let span = |run: &[i64]| Span { first: run[0] * length + 1, last: (run[run.len() - 1] + 1) * length };
        Axis::from_spans(&runs.map(span).collect::<Vec<_>>(), all)
    }

    fn from_spans(spans: &[Span], all: &RangeInclusive<i64>) -> Axis {
        let mut bands = Vec::new();
        let mut before = 0;
        for &Span { first, last } in spans {
            bands.push(Band { first, last, before });
            before += last - first + 1;
        }
        Axis { open_low: bands[0].first > *all.start(), open_high: bands[bands.len() - 1].last < *all.end(), bands }
    }

    /// This axis, lengthened to take in `lines` beyond the board. An end where the board goes on is left alone.
    pub fn widened(&self, lines: impl Iterator<Item = i64>) -> Axis {
        let mut spans: Vec<_> = self.bands.iter().map(|band| Span { first: band.first, last: band.last }).collect();
        let mut low = self.first();
        let mut high = self.last();
        for line in lines {
            low = low.min(line);
            high = high.max(line);
        }
        if !self.open_low {
            spans[0].first = low;
        }
        if !self.open_high {
            spans[self.bands.len() - 1].last = high;
        }
        Axis { bands: Axis::from_spans(&spans, &(low..=high)).bands, ..*self }
    }

    pub fn first(&self) -> i64 {
        self.bands[0].first
    }

    pub fn last(&self) -> i64 {
        self.bands[self.bands.len() - 1].last
    }

    /// How many lines are shown.
    pub fn len(&self) -> i64 {
        let band = self.bands[self.bands.len() - 1];
        band.before + band.len()
    }

    pub fn is_whole(&self) -> bool {
        self.bands.len() == 1 && !self.open_low && !self.open_high
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = i64> + '_ {
        self.bands.iter().flat_map(|band| band.first..=band.last)
    }

    /// The number of the band that shows `line`.
    pub fn band_of(&self, line: i64) -> Option<usize> {
        let number = self.bands.partition_point(|band| band.last < line);
        (self.bands.get(number)?.first <= line).then_some(number)
    }

    /// How many shown lines come before `line`, if it is shown itself.
    pub fn index(&self, line: i64) -> Option<i64> {
        let band = self.bands[self.band_of(line)?];
        Some(band.before + line - band.first)
    }
}
