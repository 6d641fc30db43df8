//! TSPLIB's format for the Hamiltonian cycle problem: lines of `KEYWORD : value`, and then the edges.
//!
//! An `EDGE_LIST` is pairs of vertices. An `ADJ_LIST` is lists that each give a vertex, its neighbours and -1. Either
//! ends with -1 or `EOF`. Vertices count from 1.

use super::builder::{GraphBuilder, read_count, read_vertex};
use crate::board::NamedGraph;
use crate::input::text::{Text, all_lines};
use crate::limits::MAX_VERTICES;
use crate::{Error, Result};

fn content<'a>(text: &'a Text) -> impl Iterator<Item = &'a str> {
    all_lines(text.all()).map(str::trim).filter(|line| !line.is_empty())
}

pub(super) fn is_hcp(text: &Text) -> bool {
    let keyword = content(text).next().and_then(|line| line.split_once(':'));
    keyword.is_some_and(|(keyword, _)| ["NAME", "TYPE", "COMMENT", "DIMENSION"].contains(&keyword.trim()))
}

pub(super) fn read(text: &Text) -> Result<NamedGraph> {
    let mut lines = content(text);
    let mut vertex_count = None;
    let mut has_neighbour_lists = false;
    let section = loop {
        let line = lines.next().ok_or_else(|| Error::input("the file has no EDGE_DATA_SECTION, as HCP needs"))?;
        let (keyword, value) = line.split_once(':').unwrap_or((line, ""));
        let value = value.trim();
        match keyword.trim() {
            "EDGE_DATA_SECTION" if value.is_empty() => break line,
            "NAME" | "COMMENT" => {}
            "TYPE" if value == "HCP" => {}
            "TYPE" => return Err(text.error(line, "is no plain graph: of TSPLIB's types, only HCP is read")),
            "DIMENSION" if !value.is_empty() => vertex_count = Some(read_count(text, value, MAX_VERTICES, "vertices")?),
            "EDGE_DATA_FORMAT" if ["EDGE_LIST", "ADJ_LIST"].contains(&value) => {
                has_neighbour_lists = value == "ADJ_LIST";
            }
            _ => {
                let known = "NAME, COMMENT, TYPE, DIMENSION, and an EDGE_DATA_FORMAT of EDGE_LIST or ADJ_LIST";
                return Err(text.error(line, &format!("cannot be used: before the EDGE_DATA_SECTION come {known}")));
            }
        }
    };
    let vertex_count = vertex_count.ok_or_else(|| text.error(section, "needs a line such as DIMENSION : 10 above"))?;

    let mut builder = GraphBuilder::new(false);
    let mut words = lines.flat_map(str::split_ascii_whitespace);
    let cut_short = || text.error(section, "does not end with -1: the file may be cut short");
    loop {
        let word = words.next().ok_or_else(cut_short)?;
        if word == "-1" || word == "EOF" {
            break;
        }
        let from = read_vertex(text, word, vertex_count)?;
        loop {
            let word = words.next().ok_or_else(cut_short)?;
            if has_neighbour_lists && word == "-1" {
                break;
            }
            builder.add(from, read_vertex(text, word, vertex_count)?)?;
            if !has_neighbour_lists {
                break;
            }
        }
    }
    if let Some(extra) = words.find(|&word| word != "EOF") {
        return Err(text.error(extra, "follows the end of the edges, where only EOF may"));
    }
    builder.with_numbers(1, vertex_count)
}
