//! A canvas's text settings, and the fonts that a sketch can ask for by name.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::allowance::Charge;
use crate::diagnostic::{Diagnostic, closest};
use crate::sketch::program::Program;
use crate::text::{Align, Face, Fonts, Typeface, Typesetter, first_unwritable};
use crate::words::word_enum;

word_enum! {
    /// The height in a line of text that stands at its position.
    pub enum Baseline {
        Alphabetic = "alphabetic",
        Top = "top",
        Center = "center",
        Bottom = "bottom",
    }
}

word_enum! {
    /// Where a line that is too long may break.
    pub enum TextWrap {
        Word = "WORD",
        Char = "CHAR",
    }
}

/// A font that a sketch has chosen.
#[derive(Clone)]
pub enum Family {
    BuiltIn(Typeface),
    File(Arc<Face>),
}

/// How a canvas writes.
#[derive(Clone)]
pub struct TextSettings {
    /// As the sketch asked for it.
    pub font_name: String,
    pub family: Family,
    pub size: f64,
    pub leading: f64,
    /// Until the sketch sets it, the leading follows the size.
    pub is_leading_chosen: bool,
    pub align: Align,
    pub baseline: Baseline,
    pub wrap: TextWrap,
    /// As in CSS. Without one, it is normal.
    pub weight: Option<f64>,
    pub is_italic: bool,
    pub is_right_to_left: bool,
    pub letter_spacing: f64,
    pub word_spacing: f64,
}

impl Default for TextSettings {
    fn default() -> Self {
        Self {
            font_name: "sans-serif".into(),
            family: Family::BuiltIn(Typeface::Sans),
            size: 12.0,
            leading: 15.0,
            is_leading_chosen: false,
            align: Align::Left,
            baseline: Baseline::Alphabetic,
            wrap: TextWrap::Word,
            weight: None,
            is_italic: false,
            is_right_to_left: false,
            letter_spacing: 0.0,
            word_spacing: 0.0,
        }
    }
}

impl TextSettings {
    pub fn is_bold(&self) -> bool {
        self.weight.is_some_and(|weight| weight >= 600.0)
    }
}

/// The fonts of one sketch, and the typesetter that remembers their shapes.
pub struct FontShelf {
    pub typesetter: Typesetter,
    /// The scene's, for the characters that a chosen font lacks.
    fallback: Fonts,
    named: Vec<(String, Arc<Face>)>,
    /// By the address of the first face.
    lists: HashMap<usize, Fonts>,
    /// The same, with each character that the list is known to have.
    proofread: HashSet<(usize, char)>,
    charges: Vec<Charge>,
}

impl FontShelf {
    pub fn new(program: &Program) -> Self {
        let by_family = program.named_faces.iter().filter_map(|(_, face)| Some((face.family()?.into(), face.clone())));
        Self {
            typesetter: Typesetter::kerning_digits(),
            fallback: program.fonts.clone(),
            named: by_family.chain(program.named_faces.iter().cloned()).collect(),
            lists: HashMap::new(),
            proofread: HashSet::new(),
            charges: Vec::new(),
        }
    }

    /// Keeps a font that the sketch has loaded, and gives a name that no other has.
    pub fn add(&mut self, face: Arc<Face>, name: &str, charge: Charge) -> String {
        let name = name.replace([',', '"', '\''], " ").trim().to_owned();
        let is_taken = self.named.iter().any(|(other, _)| other.eq_ignore_ascii_case(&name));
        let name = if is_taken { format!("{name} {}", self.named.len()) } else { name };
        self.named.push((name.clone(), face));
        self.charges.push(charge);
        name
    }

    /// The first font in a CSS list of them that there is.
    pub fn family(&self, names: &str) -> Result<Family, Diagnostic> {
        let find = |name: &str| {
            let own = self.named.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
            own.map(|(_, face)| Family::File(face.clone())).or_else(|| Typeface::named(name).map(Family::BuiltIn))
        };
        names.split(',').find_map(|name| find(name.trim().trim_matches(['"', '\'']))).ok_or_else(|| {
            let built_in = Typeface::ALL.into_iter().flat_map(|typeface| typeface.names()).copied();
            let known: Vec<_> = self.named.iter().map(|(name, _)| name.as_str()).chain(built_in).collect();
            let error = Diagnostic::new(format!("there is no font `{names}`"));
            let error = closest(names, &known)
                .into_iter()
                .fold(error, |error, name| error.hint(format!("did you mean `{name}`?")));
            error.hint("list its file in the scene's `fonts`, or load it with loadFont()")
        })
    }

    /// The face that some settings ask for. Among the files of one family, that is the nearest in style.
    pub fn face(&self, settings: &TextSettings) -> Arc<Face> {
        match &settings.family {
            Family::BuiltIn(typeface) => typeface.face(settings.is_italic, settings.is_bold()).clone(),
            Family::File(face) => {
                let namesakes = self.named.iter().filter(|(name, _)| name.eq_ignore_ascii_case(&settings.font_name));
                let misfit =
                    |face: &&Arc<Face>| [face.is_italic() != settings.is_italic, face.is_bold() != settings.is_bold()];
                namesakes.map(|(_, face)| face).min_by_key(misfit).unwrap_or(face).clone()
            }
        }
    }

    /// The fonts to write a text with, starting from a face. It fails if none has one of its characters.
    pub fn for_text(&mut self, face: &Arc<Face>, text: &str) -> Result<(&Fonts, &mut Typesetter), Diagnostic> {
        let address = Arc::as_ptr(face).addr();
        let fonts = self.lists.entry(address).or_insert_with(|| self.fallback.behind(std::slice::from_ref(face)));
        let is_new = |letter: &char| !letter.is_ascii() && !self.proofread.contains(&(address, *letter));
        if text.chars().any(|letter| is_new(&letter)) {
            if let Some((letter, _)) = first_unwritable(fonts, text) {
                let message = format!("no font can draw `{letter}` (U+{:04X})", u32::from(letter));
                return Err(Diagnostic::new(message).hint("list a font that has it as outlines in the scene's `fonts`"));
            }
            self.proofread.extend(text.chars().map(|letter| (address, letter)));
        }
        Ok((fonts, &mut self.typesetter))
    }
}
