//! What a batch is asked to do: its inputs, outputs, formats, variants and mode.

use std::path::PathBuf;

use crate::format::Format;
use crate::scene::Loader;

/// What to render, and where to.
#[derive(Clone, Default)]
pub struct Batch {
    /// Scene files, sketches, Markdown lessons, and folders of scenes and lessons.
    pub inputs: Vec<PathBuf>,
    /// Files, folders, patterns such as `frames/%04d.png`, or `-` for standard output. By default,
    /// the folder `out`. A lesson's figures go where its links point instead.
    pub outputs: Vec<PathBuf>,
    /// For destinations that have no extension. By default, those that each scene asks for.
    pub formats: Vec<Format>,
    /// Variants to render in place of the plain scenes.
    pub variants: Vec<String>,
    /// Carries the overrides.
    pub loader: Loader,
    /// What to do with each figure.
    pub mode: Mode,
}

/// What a [`Batch`] does with each figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Writes it, unless its file has those bytes already.
    #[default]
    Write,
    /// Compares it with its file, and writes nothing.
    Check,
    /// Finds what [`Scene::validate`](crate::Scene::validate) does, and makes no figure.
    Validate,
}
