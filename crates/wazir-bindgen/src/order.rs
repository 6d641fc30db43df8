//! Puts the functions of a module in the order of their names.
//!
//! The copies of a generic function then lie side by side, and so do the functions of one source file. A compressor
//! finds near repeats cheaper than far ones, and calls from one function have numbers that are alike.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, Validator,
};

type Result<T> = std::result::Result<T, Error>;

/// The same `module` in that order, and without its custom sections, which hold the names.
pub fn by_name(module: &[u8]) -> Result<Vec<u8>> {
    let mut output = Module::new();
    Order::of(module)?.parse_core_module(&mut output, Parser::new(0), module)?;
    let output = output.finish();
    Validator::new().validate_all(&output)?;
    Ok(output)
}

struct Order {
    /// For each body in the new order, its place among the old bodies.
    bodies: Vec<usize>,
    /// For each function's old index, its new one. Imported functions have the first indices, and keep them.
    indices: Vec<u32>,
}

impl Order {
    fn of(module: &[u8]) -> Result<Self> {
        let mut names = HashMap::new();
        let mut body_count = 0;
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::CodeSectionStart { count, .. } => body_count = count as usize,
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let function_count = Validator::new().validate_all(module)?.as_ref().function_count();
        let imports = function_count as usize - body_count;
        let mut bodies: Vec<usize> = (0..body_count).collect();
        bodies.sort_by_key(|body| names.get(&(imports + body)));
        let mut indices: Vec<u32> = (0..function_count).collect();
        for (place, body) in bodies.iter().enumerate() {
            indices[imports + body] = (imports + place) as u32;
        }
        Ok(Self { bodies, indices })
    }
}

/// The indices and names of functions that `section` has, if any. A name loses the hash that parts generic copies.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(usize, &'a str)>> {
    let mut names = Vec::new();
    let KnownCustom::Name(subsections) = section.as_known() else { return Ok(names) };
    for subsection in subsections {
        let Name::Function(namings) = subsection? else { continue };
        for naming in namings {
            let naming = naming?;
            let name = naming.name.rsplit_once("::h").map_or(naming.name, |(name, _hash)| name);
            names.push((naming.index as usize, name));
        }
    }
    Ok(names)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32> {
        Ok(self.indices[function as usize])
    }

    fn parse_function_section(&mut self, output: &mut FunctionSection, input: FunctionSectionReader) -> Result<()> {
        let types = input.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        for &body in &self.bodies {
            output.function(types[body]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, output: &mut CodeSection, input: CodeSectionReader) -> Result<()> {
        let bodies = input.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        for body in self.bodies.clone() {
            self.parse_function_body(output, bodies[body].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(&mut self, _output: &mut Module, _input: CustomSectionReader) -> Result<()> {
        Ok(())
    }
}
