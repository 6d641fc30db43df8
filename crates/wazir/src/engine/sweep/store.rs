//! Where states wait between steps: packed records, in chunks, in buckets.
//!
//! Most counts are small, so a packed record is about half the size of a plain struct. Files of states hold the same
//! bytes, so this layout is a part of the work folder's format. Numbers are little-endian.
//!
//! | field | bytes |
//! |---|---|
//! | the state | as many as its rule needs |
//! | the score, if the rule keeps one | 4 |
//! | a value below 2^64 | 1 for its length, from 1 to 8, and then that many |
//! | or a larger value | 1 for [`LONG`], 8 for its low word, 4 for the number of further words, and 8 for each of those |

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigUint;

use crate::budget::{Reservation, locked};
use crate::engine::state::{MOST_STATE_BYTES, State, low_bytes};
use crate::{Budget, Result};

/// The size of a chunk, unless one record needs more.
pub(super) const CHUNK_BYTES: usize = 8192;

/// The bytes that the allocator and the lists of chunks spend on each chunk.
const CHUNK_OVERHEAD: usize = 256;

/// A writer trades spare chunks with the store this many at a time, so that threads seldom meet at its lock.
const CHUNKS_PER_TRADE: usize = 16;

/// The room that must follow a record's start, besides that for the high words of its value. Fields are written and
/// read as whole words, which may reach past the record's end.
const PADDING: usize = MOST_STATE_BYTES + 4 + 5 + 8;

/// The length byte of a value with high words. Their number follows.
const LONG: u8 = u8::MAX;

/// A state with the score and the value of the runs that reach it.
#[derive(Clone, Copy)]
pub(super) struct Record<'a, S> {
    pub state: S,
    pub score: i32,
    /// The low word of the value, which is a count or the choices of one run.
    pub low: u64,
    /// The value's other words, lowest first.
    pub high: &'a [[u8; 8]],
}

impl<S> Record<'_, S> {
    pub fn value(&self) -> BigUint {
        match self.high {
            [] => self.low.into(),
            high => BigUint::from_bytes_le(&[&self.low.to_le_bytes(), high.as_flattened()].concat()),
        }
    }
}

/// Records, one after another.
#[derive(Default)]
pub(super) struct Chunk {
    bytes: Box<[u8]>,
    /// The bytes that the records take.
    used: usize,
    /// The number of records.
    records: usize,
    /// Boxed, so that a writer's open chunks take little of the cache.
    _memory: Option<Box<Reservation>>,
}

impl Chunk {
    fn emptied(self) -> Self {
        Self { used: 0, records: 0, ..self }
    }
}

/// The number of records in a bucket.
pub(super) fn record_count(bucket: &[Chunk]) -> usize {
    bucket.iter().map(|chunk| chunk.records).sum()
}

/// A value that is written often. It shares no cache line with its neighbours, which other threads would then
/// have to fetch again and again (false sharing).
#[derive(Default)]
#[repr(align(128))]
struct OwnCacheLines<T>(T);

/// The format of records, and the chunks that are not in use.
///
/// Chunks are reused rather than freed, so that the budget knows what the process really holds.
pub(super) struct ChunkStore<'a, S> {
    budget: &'a Budget,
    state_bytes: usize,
    /// The state whose low `state_bytes` bytes are all ones.
    mask: S,
    /// Whether records have a score.
    scored: bool,
    spare: OwnCacheLines<Mutex<Vec<Chunk>>>,
    /// The bytes of all the chunks that have been made.
    held: AtomicU64,
}

impl<'a, S: State> ChunkStore<'a, S> {
    pub fn new(bits: u32, scored: bool, budget: &'a Budget) -> Self {
        let state_bytes = bits.div_ceil(8) as usize;
        Self {
            budget,
            state_bytes,
            mask: low_bytes(state_bytes),
            scored,
            spare: OwnCacheLines::default(),
            held: AtomicU64::new(0),
        }
    }

    /// The size of the smallest record.
    pub fn record_bytes(&self) -> usize {
        self.state_bytes + 4 * usize::from(self.scored) + 2
    }

    /// The bytes of all the chunks that have been made.
    pub fn held(&self) -> u64 {
        self.held.load(Ordering::Relaxed)
    }

    /// An empty chunk: the `spare` one if it has at least `room` bytes, or else a new one with at least `size`.
    fn chunk(&self, spare: Option<Chunk>, room: usize, size: usize) -> Result<Chunk> {
        if let Some(chunk) = spare.filter(|chunk| chunk.bytes.len() >= room) {
            return Ok(chunk);
        }
        let size = CHUNK_BYTES.max(size.next_power_of_two());
        let memory = self.budget.reserve((size + CHUNK_OVERHEAD) as u64)?;
        self.held.fetch_add((size + CHUNK_OVERHEAD) as u64, Ordering::Relaxed);
        Ok(Chunk { bytes: vec![0; size].into(), used: 0, records: 0, _memory: Some(Box::new(memory)) })
    }

    /// Takes back a chunk that has been read.
    #[cfg(feature = "system")]
    pub fn recycle(&self, chunk: Chunk) {
        self.recycle_all([chunk]);
    }

    pub fn recycle_all(&self, chunks: impl IntoIterator<Item = Chunk>) {
        locked(&self.spare.0).extend(chunks.into_iter().map(Chunk::emptied));
    }

    /// The records of a chunk.
    #[inline]
    pub fn read<'c>(&self, chunk: &'c Chunk) -> impl Iterator<Item = Record<'c, S>> + use<'c, S> {
        let &Self { state_bytes, mask, scored, .. } = self;
        let mut rest = &chunk.bytes[..];
        (0..chunk.records).map(
            #[inline(always)]
            move |_| {
                let state = S::read(rest, mask);
                let mut at = state_bytes;
                let mut score = 0;
                if scored {
                    score = u64::read(&rest[at..], u64::MAX) as i32;
                    at += 4;
                }
                let length = rest[at];
                let mut low = u64::read(&rest[at + 1..], u64::MAX);
                let mut high = &[][..];
                if length == LONG {
                    let words = u64::read(&rest[at + 9..], u32::MAX.into()) as usize;
                    high = rest[at + 13..][..8 * words].as_chunks().0;
                    at += 13 + 8 * words;
                } else {
                    low &= u64::MAX >> (64 - 8 * length);
                    at += 1 + usize::from(length);
                }
                rest = &rest[at..];
                Record { state, score, low, high }
            },
        )
    }
}

/// One thread's output: an open chunk per bucket, and the chunks that it has filled.
#[derive(Default)]
pub(super) struct BucketWriter {
    open: Vec<Chunk>,
    /// Each with the number of its bucket.
    full: Vec<(usize, Chunk)>,
    /// Empty chunks. The last is the one that this thread has read last, which is still in its cache.
    spare: Vec<Chunk>,
}

impl BucketWriter {
    pub fn new(buckets: usize) -> Self {
        Self { open: std::iter::repeat_with(Chunk::default).take(buckets).collect(), ..Self::default() }
    }

    /// Takes a chunk that has been read, to fill it again.
    pub fn recycle<S: State>(&mut self, store: &ChunkStore<S>, chunk: Chunk) {
        self.spare.push(chunk.emptied());
        if self.spare.len() == 2 * CHUNKS_PER_TRADE {
            store.recycle_all(self.spare.drain(..CHUNKS_PER_TRADE));
        }
    }

    /// Adds a record to the bucket that `hash` picks.
    #[inline(always)]
    pub fn push<S: State>(&mut self, store: &ChunkStore<S>, hash: u32, record: Record<S>) -> Result<()> {
        let bucket = ((u64::from(hash) * self.open.len() as u64) >> 32) as usize;
        let room = PADDING + 8 + 8 * record.high.len();
        if self.open[bucket].used + room > self.open[bucket].bytes.len() {
            self.renew(store, bucket, room)?;
        }
        let chunk = &mut self.open[bucket];
        let bytes = &mut chunk.bytes[chunk.used..];
        record.state.write(bytes);
        let mut at = store.state_bytes;
        if store.scored {
            bytes[at..at + 4].copy_from_slice(&record.score.to_le_bytes());
            at += 4;
        }
        record.low.write(&mut bytes[at + 1..]);
        if record.high.is_empty() {
            let length = (record.low | 1).ilog2() as usize / 8 + 1;
            bytes[at] = length as u8;
            at += 1 + length;
        } else {
            bytes[at] = LONG;
            (record.high.len() as u64).write(&mut bytes[at + 9..]);
            at += 13;
            for word in record.high {
                bytes[at..at + 8].copy_from_slice(word);
                at += 8;
            }
        }
        chunk.used += at;
        chunk.records += 1;
        Ok(())
    }

    /// Replaces the open chunk of `bucket` by an empty one with at least `room` bytes.
    #[cold]
    fn renew<S: State>(&mut self, store: &ChunkStore<S>, bucket: usize, room: usize) -> Result<()> {
        if self.spare.is_empty() {
            let mut shared = locked(&store.spare.0);
            let left = shared.len().saturating_sub(CHUNKS_PER_TRADE);
            self.spare.extend(shared.drain(left..));
        }
        let mut empty = store.chunk(self.spare.pop(), room, 4 * room)?;
        // Another core may still have the chunk in its cache. One fill takes it over whole, where the records would
        // wait for one cache line after another.
        empty.bytes.fill(0);
        let full = std::mem::replace(&mut self.open[bucket], empty);
        if full.records > 0 {
            self.full.push((bucket, full));
        }
        Ok(())
    }
}

/// The states before some step. All the states of a family are in one bucket.
pub(super) struct Layer {
    pub buckets: Vec<Vec<Chunk>>,
    pub states: usize,
}

impl Layer {
    /// Gathers what the writers wrote, bucket by bucket. Their spare chunks go back to the `store`.
    pub fn gather<S: State>(store: &ChunkStore<S>, writers: Vec<BucketWriter>) -> Self {
        let buckets = writers[0].open.len();
        // The other threads wait for this, so a bucket's list should seldom have to grow.
        let full_chunks: usize = writers.iter().map(|writer| writer.full.len()).sum();
        let capacity = writers.len() + 2 * full_chunks / buckets;
        let mut layer = Self { buckets: Vec::new(), states: 0 };
        layer.buckets.resize_with(buckets, || Vec::with_capacity(capacity));
        for writer in writers {
            store.recycle_all(writer.spare);
            for (bucket, chunk) in writer.full.into_iter().chain(writer.open.into_iter().enumerate()) {
                if chunk.records > 0 {
                    layer.states += chunk.records;
                    layer.buckets[bucket].push(chunk);
                }
            }
        }
        layer
    }

    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.buckets.iter().flatten()
    }
}

#[cfg(feature = "system")]
impl Chunk {
    /// The bytes of its records, their number, and the padding that a reader needs after them.
    pub fn contents(&self) -> (&[u8], usize, usize) {
        (&self.bytes[..self.used], self.records, PADDING.min(self.bytes.len() - self.used))
    }
}

#[cfg(feature = "system")]
impl<S: State> ChunkStore<'_, S> {
    /// A chunk with the [contents](Chunk::contents) of another, whose bytes `fill` writes.
    pub fn filled(
        &self,
        used: usize,
        records: usize,
        padding: usize,
        fill: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<Chunk> {
        let spare = locked(&self.spare.0).pop();
        let mut chunk = Chunk { used, records, ..self.chunk(spare, used + padding, used + padding)? };
        fill(&mut chunk.bytes[..used])?;
        Ok(chunk)
    }

    /// Frees the chunks that are not in use.
    pub fn free_spare_chunks(&self) {
        locked(&self.spare.0).clear();
    }
}

#[cfg(feature = "system")]
impl Layer {
    /// The bytes of all its records.
    pub fn bytes(&self) -> u64 {
        self.chunks().map(|chunk| chunk.used as u64).sum()
    }

    /// Adds the records of `chunk` to a bucket, in one of its last chunks if that has room.
    pub fn append<S: State>(&mut self, store: &ChunkStore<S>, bucket: usize, chunk: Chunk) {
        self.states += chunk.records;
        let has_room = |last: &&mut Chunk| last.used + chunk.used + PADDING <= last.bytes.len();
        let Some(last) = self.buckets[bucket].iter_mut().rev().take(4).find(has_room) else {
            self.buckets[bucket].push(chunk);
            return;
        };
        last.bytes[last.used..][..chunk.used].copy_from_slice(&chunk.bytes[..chunk.used]);
        last.used += chunk.used;
        last.records += chunk.records;
        store.recycle(chunk);
    }
}
