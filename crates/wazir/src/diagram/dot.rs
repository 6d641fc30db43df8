//! Writes the picture of a graph in the DOT language, for Graphviz to lay out and draw.
//!
//! Each vertex and edge of the answer has a `class` that says what it is. A vertex's number stands under its
//! name.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::theme::{Colour, Palette, SHADES, region_colour};
use super::{Diagram, Mark, RouteStyle};
use crate::{Error, Geometry, Result, Square};

/// The attributes of a vertex or an edge.
#[derive(Default)]
struct Attributes(BTreeMap<&'static str, String>);

impl Attributes {
    fn set(&mut self, name: &'static str, value: impl ToString) -> &mut Self {
        self.0.insert(name, value.to_string());
        self
    }

    fn add_class(&mut self, class: &str) -> &mut Self {
        let classes = self.0.get("class").map_or(class.to_owned(), |earlier| format!("{earlier} {class}"));
        self.set("class", classes)
    }

    fn fill(&mut self, colour: Colour, palette: &Palette) -> &mut Self {
        self.set("fillcolor", colour).set("fontcolor", palette.ink_on(colour))
    }

    /// The attributes in brackets, after a space.
    fn list(&self) -> String {
        let pairs: Vec<String> = self.0.iter().map(|(name, value)| format!("{name}={}", quoted(value))).collect();
        format!(" [{}]", pairs.join(", "))
    }
}

/// `text` as a string that Graphviz shows as it is. It would read a backslash as an escape, and `&` as an entity.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' => quoted.push_str("\\\""),
            '\\' => quoted.push_str("\\\\"),
            '&' => quoted.push_str("&amp;"),
            '\n' => quoted.push_str("\\n"),
            control if control.is_control() => quoted.extend(['\\'].into_iter().chain(control.escape_unicode())),
            other => quoted.push(other),
        }
    }
    quoted + "\""
}

impl Diagram {
    /// The graph with the answer marked on it, in the DOT language of Graphviz.
    ///
    /// # Errors
    /// If the board is not a graph.
    pub fn dot(&self) -> Result<String> {
        let Geometry::Graph(graph) = self.board.geometry() else {
            return Err(Error::input(
                "only the picture of a graph is written as DOT: draw this board as SVG, PNG or PDF, or write its \
                 moves with `wazir graph --format dot`",
            ));
        };
        let palette = self.theme.palette();
        let (keyword, joiner) = if graph.is_directed() { ("digraph", "->") } else { ("graph", "--") };
        let mut dot = format!("{keyword} {{\n");
        let mut whole = Attributes::default();
        whole.set("bgcolor", palette.paper).set("fontcolor", palette.ink);
        // Edges go round the vertices that they do not end on.
        whole.set("overlap", "scale").set("sep", "+10").set("splines", true);
        if !self.caption.is_empty() {
            whole.set("label", &self.caption).set("labelloc", "t");
        } else if self.has_legend {
            whole.set("label", self.title());
        }
        let mut any_vertex = Attributes::default();
        any_vertex.set("style", "filled").set("color", palette.labels).fill(palette.faint_squares[0], palette);
        let mut any_edge = Attributes::default();
        any_edge.set("color", palette.labels.mix(palette.paper, 0.4));
        for (kind, attributes) in [("graph", whole), ("node", any_vertex), ("edge", any_edge)] {
            let _ = writeln!(dot, "  {kind}{};", attributes.list());
        }

        let name = |square| quoted(&self.name(square));
        let squares = (0..graph.vertex_count() as u32).map(Square::of_vertex);
        let squares = squares.filter(|&square| !self.is_hole(square));
        let vertices = self.marked_vertices(squares.clone());
        for square in squares.clone() {
            let _ =
                writeln!(dot, "  {}{};", name(square), vertices.get(&square).map_or(String::new(), Attributes::list));
        }
        let edges = self.marked_edges();
        for from in squares {
            for to in graph.targets(from).filter(|&to| !self.is_hole(to) && (graph.is_directed() || from < to)) {
                let is_marked_backwards = !graph.is_directed() && edges.contains_key(&(to, from));
                if !edges.contains_key(&(from, to)) && !is_marked_backwards {
                    let _ = writeln!(dot, "  {} {joiner} {};", name(from), name(to));
                }
            }
        }
        for (&(from, to), attributes) in &edges {
            let _ = writeln!(dot, "  {} {joiner} {}{};", name(from), name(to), attributes.list());
        }
        Ok(dot + "}\n")
    }

    /// Fails for a graph, whose vertices have no places to draw them at.
    pub(super) fn require_places(&self) -> Result<()> {
        if matches!(self.board.geometry(), Geometry::Graph(_)) {
            return Err(Error::input(
                "the picture of a graph is laid out by Graphviz: write it to a file such as answer.dot, and run \
                 `neato -Tsvg answer.dot -o answer.svg`",
            ));
        }
        Ok(())
    }

    /// The attributes of those of `squares` that the answer marks.
    fn marked_vertices(&self, squares: impl Iterator<Item = Square>) -> BTreeMap<Square, Attributes> {
        let palette = self.theme.palette();
        let mut vertices = BTreeMap::<Square, Attributes>::new();
        for (&mark, squares) in &self.marks {
            for &square in squares {
                let vertex = vertices.entry(square).or_default().add_class(mark.word());
                vertex.fill(palette.mark(mark).mix(palette.paper, 0.65), palette);
                match mark {
                    Mark::Start | Mark::Given | Mark::Chosen => vertex.set("peripheries", 2),
                    Mark::End => vertex.set("shape", "box"),
                    Mark::Fault | Mark::Capture => vertex.set("color", palette.warning).set("penwidth", 3),
                    Mark::Forbidden => vertex.set("style", "filled,dashed"),
                    Mark::Covered | Mark::Attacked | Mark::Safe | Mark::Move => vertex,
                };
            }
        }
        for (&square, figure) in &self.occupants {
            vertices.entry(square).or_default().add_class(&figure.to_string()).set("shape", "octagon");
        }
        for &(square, figure) in &self.pieces {
            let colour = if figure.black { palette.ink } else { palette.accent };
            vertices.entry(square).or_default().add_class("piece").fill(colour, palette);
        }
        for (index, (name, squares)) in self.regions.iter().flat_map(|regions| regions.iter().enumerate()) {
            for &square in squares {
                vertices.entry(square).or_default().fill(region_colour(index, name), palette);
            }
        }
        let mut numbers: Vec<(Square, u64)> = self.clues.iter().map(|(&square, &number)| (square, number)).collect();
        if let Some(heat) = &self.heat {
            for (square, number) in squares.filter_map(|square| Some((square, heat.get(square)?))) {
                let shade = palette.heat.at(heat.level(number, SHADES), heat.levels(SHADES));
                vertices.entry(square).or_default().fill(shade, palette);
                numbers.push((square, number));
            }
        }
        if let Some(trail) = &self.trail {
            numbers.extend(trail.squares.iter().copied().zip(trail.first_number..));
        }
        let numbers = numbers.into_iter().map(|(square, number)| (square, number.to_string()));
        for (square, text) in numbers.chain(self.labels.clone()) {
            vertices.entry(square).or_default().set("label", format!("{}\n({text})", self.name(square)));
        }
        vertices
    }

    /// The attributes of the moves of the answer, which need not be edges of the graph.
    fn marked_edges(&self) -> BTreeMap<(Square, Square), Attributes> {
        let palette = self.theme.palette();
        let mut edges = BTreeMap::<_, Attributes>::new();
        for (number, link) in self.links.iter().enumerate() {
            let component = self.components.get(number).map(|&component| component as usize % palette.components.len());
            let colour = component.map_or(palette.accent, |component| Colour(palette.components[component]));
            edges.entry((link.from, link.to)).or_default().add_class("move").set("color", colour).set("penwidth", 2);
        }
        let mut arrow = |ends, class: &str, colour: Colour| {
            let edge = edges.entry(ends).or_default().add_class(class);
            edge.set("color", colour).set("penwidth", 3).set("dir", "forward");
            if class == "fault" {
                edge.set("style", "dashed");
            }
        };
        if let Some(trail) = &self.trail {
            for number in 0..trail.moves() {
                let is_path = trail.kind == RouteStyle::Path;
                let colour = if is_path { palette.accent } else { palette.progress.at(number, trail.moves()) };
                arrow(trail.ends(number), "route", colour);
            }
        }
        for step in &self.arrows {
            arrow((step.from, step.to), "arrow", palette.accent);
        }
        for step in &self.fault_arrows {
            arrow((step.from, step.to), "fault", palette.warning);
        }
        edges
    }
}
