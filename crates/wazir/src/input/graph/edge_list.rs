//! An edge list: the names of two vertices on each line.
//!
//! - Spaces, a tab, a comma, a semicolon or a bar separate them, as on the first line. A name may be in quotes.
//! - `--` or `-` may stand between them, and in a directed graph `->`.
//! - A line that starts with `#`, `%` or `//` is a comment, and so is what follows ` # `.
//! - The first line may be a header such as `source,target`, which may name further columns of ids or labels.
//! - A weight of 1 and networkx's `{}` may follow an edge. Any other weight is refused.
//!
//! Vertices are in the order in which they first appear, or in that of their numbers if all names are numbers.

use rustc_hash::FxHashMap;

use super::builder::{GraphBuilder, NO_WEIGHTS, fault_of_name, is_unit_weight, plain_number, require_few};
use crate::Result;
use crate::board::NamedGraph;
use crate::input::fields::{SEPARATORS, Splitter};
use crate::input::text::{Text, is_wrapping, lines, starts_comment};
use crate::limits::MAX_VERTICES;

/// The headings of the two ends of an edge, in lower case and without spaces or underscores.
const END_HEADINGS: [[&str; 2]; 12] = [
    ["source", "target"],
    ["source", "destination"],
    ["origin", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["fromnodeid", "tonodeid"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

/// The headings of columns that say nothing about the moves.
const IGNORED_HEADINGS: [&str; 6] = ["", "id", "key", "label", "name", "type"];

/// So many lines are cut before their names are looked up, so that the processor can wait for several look-ups at once.
const GROUP: usize = 256;

pub(super) fn read(text: &Text, is_directed: bool) -> Result<NamedGraph> {
    let mut lines = lines(text.all()).filter_map(content);
    let Some(first_line) = lines.next() else { return GraphBuilder::new(is_directed).with_names(&[]) };
    let mut reader = EdgeReader {
        text,
        splitter: Splitter::new(separator_of(first_line)),
        ends: [0, 1],
        named_columns: 0,
        ignored: Vec::new(),
        is_directed,
        names: Vec::new(),
        vertices: FxHashMap::default(),
        builder: GraphBuilder::new(is_directed),
    };
    let first = reader.fields(first_line)?;
    if reader.take_wide_header(&first) {
        reader.read_edges(lines)?;
        return reader.finish();
    }
    // Two words may be a header or an edge, which only the other lines can tell.
    reader.read_edges(std::iter::once(first_line))?;
    let own_names = reader.names.len() as u32;
    reader.read_edges(lines)?;
    let is_named_again = reader.builder.edges[1..].iter().any(|&(from, to)| from.min(to) < own_names);
    reader.refuse_counts(first_line, &first)?;
    if own_names == 2 && !is_named_again {
        reader.drop_header(first_line);
    }
    reader.finish()
}

/// `line` without its comment, unless nothing else is on it.
fn content(line: &str) -> Option<&str> {
    let start = line.trim_start();
    let is_blank = start.chars().all(|c| c.is_whitespace() || ",;".contains(c));
    if is_blank || starts_comment(start) || start.starts_with('%') || start.starts_with("//") || is_wrapping(line) {
        return None;
    }
    let opens_comment = |&at: &usize| {
        let (before, after) = line.split_at(at);
        let is_outside_quotes = before.matches('"').count() % 2 == 0;
        before.ends_with([' ', '\t']) && after[1..].chars().next().is_none_or(char::is_whitespace) && is_outside_quotes
    };
    Some(memchr::memchr(b'#', line.as_bytes()).filter(opens_comment).map_or(line, |at| &line[..at]))
}

/// The first separator that cuts `line`. In `1,1 2,3` and `(1, 1) (2, 3)` that is the space,
/// since the names are coordinates.
fn separator_of(line: &str) -> u8 {
    let line = line.trim();
    let is_coordinates = |word: &str| word.contains(',') && word.split(',').all(|part| part.parse::<i64>().is_ok());
    let has_tuples = line.starts_with('(') && line.contains(") (");
    if has_tuples || line.split_whitespace().take(2).filter(|word| is_coordinates(word)).count() == 2 {
        return b' ';
    }
    let cuts = |&separator: &u8| Splitter::new(separator).fields(line).is_some_and(|fields| fields.len() > 1);
    SEPARATORS.into_iter().find(cuts).unwrap_or(b' ')
}

fn heading(field: &str) -> String {
    field.replace([' ', '_'], "").to_lowercase()
}

/// A name as the key of a table. A short one lies in the table itself, so that finding it is one cache miss, not two.
#[derive(PartialEq, Eq, Hash)]
enum NameKey<'a> {
    /// Its bytes, then zeros, and its length in the last byte.
    Short([u8; 16]),
    Long(&'a str),
}

impl<'a> NameKey<'a> {
    fn of(name: &'a str) -> Self {
        let mut bytes = [0; 16];
        if name.len() >= bytes.len() {
            return Self::Long(name);
        }
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        bytes[15] = name.len() as u8;
        Self::Short(bytes)
    }
}

struct EdgeReader<'a> {
    text: &'a Text<'a>,
    splitter: Splitter,
    /// The columns of an edge's first and second vertex.
    ends: [usize; 2],
    /// How many columns the header names, if it has more than two.
    named_columns: usize,
    /// The columns of ids and labels, whose numbers are no weights.
    ignored: Vec<usize>,
    is_directed: bool,
    /// The name of each vertex, with any quote in it still doubled.
    names: Vec<&'a str>,
    /// The vertex of each name.
    vertices: FxHashMap<NameKey<'a>, u32>,
    builder: GraphBuilder,
}

impl<'a> EdgeReader<'a> {
    fn fields(&mut self, line: &'a str) -> Result<Vec<&'a str>> {
        // An editor may have turned some tabs into spaces.
        let has_spaces_for_tab = self.splitter.separator() == b'\t' && !line.contains('\t');
        let fields = if has_spaces_for_tab { Splitter::new(b' ').fields(line) } else { self.splitter.fields(line) };
        let mut fields = fields.ok_or_else(|| self.text.error(line, "opens a quote that is not closed"))?;
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(fields)
    }

    /// Takes the columns from `fields`, if they are a header of more than two.
    fn take_wide_header(&mut self, fields: &[&str]) -> bool {
        let headings: Vec<String> = fields.iter().map(|field| heading(field)).collect();
        let column = |name: &str| headings.iter().position(|heading| heading == name);
        let ends = END_HEADINGS.iter().find_map(|&[from, to]| Some([column(from)?, column(to)?]));
        let has_values = fields.iter().any(|field| is_unit_weight(field) || ["{}", "-", "--", "->"].contains(field));
        let Some(ends) = ends.filter(|_| fields.len() > 2 && !has_values) else { return false };
        self.ends = ends;
        self.named_columns = fields.len();
        self.ignored = (0..fields.len()).filter(|&at| IGNORED_HEADINGS.contains(&headings[at].as_str())).collect();
        true
    }

    fn read_edges(&mut self, mut lines: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut group = Vec::new();
        loop {
            for line in lines.by_ref().take(GROUP) {
                group.push(self.names_of_edge(line)?.map(|name| (name, NameKey::of(name))));
            }
            if group.is_empty() {
                return Ok(());
            }
            for [from, to] in group.drain(..) {
                let from = self.vertex(from)?;
                let to = self.vertex(to)?;
                self.builder.add(from, to)?;
            }
        }
    }

    fn names_of_edge(&mut self, line: &'a str) -> Result<[&'a str; 2]> {
        let mut fields = self.fields(line)?;
        match fields[..] {
            [_, "->", _] if !self.is_directed => {
                return Err(self.text.error(line, "leads one way: give --directed, or write -- for both ways"));
            }
            [_, "->" | "--" | "-", _] => drop(fields.remove(1)),
            ["e", from, to] if plain_number(from).and(plain_number(to)).is_some() => {
                return Err(self.text.error(line, "is an edge of DIMACS, which needs a header such as p edge 10 15"));
            }
            _ => {}
        }
        let [Some(from), Some(to)] = self.ends.map(|column| fields.get(column).copied()) else {
            let advice = "give two names, separated as on the first line; a vertex without edges can be named twice";
            return Err(self.text.error(line.trim(), &format!("is not an edge: {advice}")));
        };
        for (column, field) in fields.iter().enumerate().filter(|(column, _)| !self.ends.contains(column)) {
            self.require_idle(field, column)?;
        }
        Ok([from, to])
    }

    /// Refuses a `field` beside the two names, unless it leaves the moves as they are.
    fn require_idle(&self, field: &str, column: usize) -> Result<()> {
        if field.eq_ignore_ascii_case("directed") && !self.is_directed {
            return Err(self.text.error(field, "says that the edge leads one way: give --directed"));
        }
        let is_weight = field.starts_with(|c: char| c.is_ascii_digit() || "-+.{".contains(c));
        let is_label = self.ignored.contains(&column) || (column < self.named_columns && !is_weight);
        if is_label || field.is_empty() || field == "{}" || is_unit_weight(field) {
            return Ok(());
        }
        let advice = if is_weight { NO_WEIGHTS } else { "put a name that has spaces or commas in quotes" };
        Err(self.text.error(field, &format!("is more than the two ends of an edge; {advice}")))
    }

    #[inline(always)]
    fn vertex(&mut self, (name, key): (&'a str, NameKey<'a>)) -> Result<u32> {
        if let Some(&vertex) = self.vertices.get(&key) {
            return Ok(vertex);
        }
        if let Some(fault) = fault_of_name(name) {
            return Err(self.text.error(name, fault));
        }
        require_few(self.names.len() as u64 + 1, MAX_VERTICES, "vertices")?;
        let vertex = self.names.len() as u32;
        self.names.push(name);
        self.vertices.insert(key, vertex);
        Ok(vertex)
    }

    /// Refuses a first line that may be the numbers of vertices and edges, as programming contests write them.
    fn refuse_counts(&self, line: &str, fields: &[&str]) -> Result<()> {
        let [vertices, edges] = fields[..] else { return Ok(()) };
        let (Some(vertices), Some(edges)) = (plain_number(vertices), plain_number(edges)) else { return Ok(()) };
        let later = &self.builder.edges[1..];
        let fits = |vertex: u32| plain_number(self.names[vertex as usize]).is_some_and(|number| number <= vertices);
        if edges == 0 || later.len() != edges as usize || !later.iter().all(|&(from, to)| fits(from) && fits(to)) {
            return Ok(());
        }
        let advice = "put # before the counts, or the header \"source target\" above an edge";
        Err(self.text.error(line.trim(), &format!("may be an edge, or the numbers of vertices and edges: {advice}")))
    }

    /// Takes back the first edge, whose two names come nowhere else, if its `line` is a header after all.
    fn drop_header(&mut self, line: &str) {
        let (first, others) = self.names.split_at(2);
        let headings = [heading(first[0]), heading(first[1])];
        let is_number = |name: &&str| name.parse::<f64>().is_ok();
        // In a graph of node1, node2, node3 and so on, the first two are vertices.
        let stem = headings[0].strip_suffix('1');
        let has_namesakes = stem.is_some_and(|stem| others.iter().any(|name| heading(name).starts_with(stem)));
        let is_reversed = END_HEADINGS.iter().any(|&[from, to]| headings == [to, from]);
        let is_known = (is_reversed || END_HEADINGS.iter().any(|known| headings == *known)) && !has_namesakes;
        let heads_numbers = !others.is_empty() && others.iter().all(is_number) && !first.iter().any(is_number);
        let place = format!("line {}", self.text.line_of(line));
        if !is_known && !heads_numbers {
            if !others.is_empty() && self.splitter.separator() != b' ' && !first.iter().any(is_number) {
                self.builder.notes.push(format!("{place} is read as an edge: if it is a header, put # before it"));
            }
            return;
        }
        if !is_known {
            self.builder.notes.push(format!("{place} is read as a header, since all other names are numbers"));
        }
        self.names.drain(..2);
        self.builder.edges.remove(0);
        self.renumber(|vertex| vertex - 2);
        if is_reversed {
            self.builder.edges.iter_mut().for_each(|(from, to)| std::mem::swap(from, to));
        }
    }

    fn renumber(&mut self, new_number: impl Fn(u32) -> u32) {
        for (from, to) in &mut self.builder.edges {
            *from = new_number(*from);
            *to = new_number(*to);
        }
    }

    fn finish(mut self) -> Result<NamedGraph> {
        let numbered = self.names.iter().zip(0..).map(|(name, vertex)| Some((plain_number(name)?, vertex)));
        if let Some(mut numbered) = numbered.collect::<Option<Vec<(u32, u32)>>>() {
            numbered.sort_unstable();
            let mut ranks = vec![0; numbered.len()];
            for (rank, &(_, vertex)) in (0..).zip(&numbered) {
                ranks[vertex as usize] = rank;
            }
            self.renumber(|vertex| ranks[vertex as usize]);
            self.names = numbered.iter().map(|&(_, vertex)| self.names[vertex as usize]).collect();
        }
        if !self.text.all().contains("\"\"") {
            return self.builder.with_names(&self.names);
        }
        let unescaped: Vec<String> = self.names.iter().map(|name| name.replace("\"\"", "\"")).collect();
        for (written, name) in self.names.iter().zip(&unescaped) {
            if written != name && self.vertices.contains_key(&NameKey::of(name)) {
                return Err(self.text.error(written, "is written elsewhere with single quotes: write it one way"));
            }
        }
        self.builder.with_names(&unescaped.iter().map(String::as_str).collect::<Vec<_>>())
    }
}
