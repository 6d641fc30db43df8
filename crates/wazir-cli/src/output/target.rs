//! Where `--diagram` sends a picture.

use std::path::{Path, PathBuf};

/// The value of `--diagram`.
#[derive(Clone)]
pub enum Target {
    Text,
    Svg(PathBuf),
    Png(PathBuf),
    Pdf(PathBuf),
    Dot(PathBuf),
}

impl Target {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let extension = Path::new(text).extension().map(|extension| extension.to_ascii_lowercase());
        match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("svg") => Ok(Self::Svg(text.into())),
            Some("png") => Ok(Self::Png(text.into())),
            Some("pdf") => Ok(Self::Pdf(text.into())),
            Some("dot" | "gv") => Ok(Self::Dot(text.into())),
            _ if text == "-" => Ok(Self::Text),
            _ => Err("name a file that ends in .svg, .png or .pdf, or in .dot for a graph, or - for text"),
        }
    }

    /// The file's name, which may hold `{}`.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Text => None,
            Self::Svg(path) | Self::Png(path) | Self::Pdf(path) | Self::Dot(path) => Some(path),
        }
    }

    /// Whether it names an SVG, a PNG or a DOT file for each picture, with `{}` for the picture's name.
    pub fn is_pattern(&self) -> bool {
        matches!(self, Self::Svg(path) | Self::Png(path) | Self::Dot(path) if path.to_string_lossy().contains("{}"))
    }

    /// Whether it takes many pictures: a PDF, or files with `{}` in their name.
    pub fn holds_many(&self) -> bool {
        matches!(self, Self::Pdf(_)) || self.is_pattern()
    }
}
