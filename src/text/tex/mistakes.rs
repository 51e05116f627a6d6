//! Says what is wrong with some TeX, where, and how to mend it.

use std::ops::Range;

use ratex_parser::ParseError;

use crate::diagnostic::closest;

/// The commands that a misspelt one is compared with.
const COMMON_COMMANDS: &str = "val vec hat bar dot ddot tilde frac dfrac tfrac sqrt text textbf textit mathrm mathbf \
    mathit mathbb mathcal boldsymbol operatorname color textcolor overline underline overrightarrow overbrace \
    underbrace left right begin end cdot times div pm approx propto equiv neq leq geq infty partial nabla sum prod int \
    lim sin cos tan arcsin arccos arctan log exp min max perp parallel angle circ degree to rightarrow leftarrow \
    Rightarrow quad ldots cdots alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho \
    sigma tau phi varphi chi psi omega Gamma Delta Theta Lambda Sigma Phi Omega";
const UNDEFINED: &str = "Undefined control sequence";

/// A mistake in the TeX between two dollars.
#[derive(Debug)]
pub struct TexMistake {
    /// In the TeX as it was written.
    pub range: Range<usize>,
    pub message: String,
    pub hint: String,
}

/// Whether the letters that a text starts with, if there are several, name a command of TeX's or of ours.
pub fn starts_with_command(text: &str) -> bool {
    let name = &text[..text.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(text.len())];
    let is_defined =
        || ratex_parser::parse(&format!("\\{name}")).err().is_none_or(|error| !error.message.starts_with(UNDEFINED));
    name.len() > 1 && (name == "val" || is_defined())
}

impl TexMistake {
    pub(super) fn new(range: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { range, message: message.into(), hint: hint.into() }
    }

    pub(super) fn unpaired_brace(written: &str, at: usize) -> Self {
        let brace = &written[at..=at];
        let hint = format!("in maths, braces come in pairs; write `\\{brace}` for the brace itself");
        Self::new(at..at + 1, format!("this `{brace}` has no partner"), hint)
    }

    /// For the commands that the parser takes, but that would draw nothing or do nothing in a figure.
    pub(super) fn of_unsupported(name: &str, range: Range<usize>) -> Option<Self> {
        let hint = match name {
            "includegraphics" => "draw the picture with an `image` shape",
            "href" | "url" => "a figure has no links; write the address in `\\texttt{...}`",
            "htmlClass" | "htmlId" | "htmlStyle" | "htmlData" => "for a colour, write `\\textcolor{red}{...}`",
            _ => return None,
        };
        Some(Self::new(range, format!("`\\{name}` cannot be drawn"), hint))
    }

    pub(super) fn of_parser(error: &ParseError, range: Range<usize>) -> Self {
        let Some(command) = error.message.strip_prefix(UNDEFINED) else {
            let mut message = error.message.replace("'EOF'", "the end of the maths").replace('\'', "`");
            message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            return Self::new(range, format!("bad TeX: {message}"), cure_for(&error.message));
        };
        let name = command.trim_start_matches([':', ' ', '\\']);
        let known: Vec<_> = COMMON_COMMANDS.split(' ').collect();
        let start = known.iter().filter(|known| name.starts_with(**known)).max_by_key(|known| known.len());
        let hint = match (start.filter(|start| start.len() + 1 == name.len()), closest(name, &known)) {
            (Some(start), _) => format!("did you mean `\\{start} {}`, with a space?", &name[start.len()..]),
            (_, Some(known)) => format!("did you mean `\\{known}`?"),
            _ => format!("the commands are KaTeX's; for a word, write `\\text{{{name}}}`"),
        };
        Self::new(range, format!("TeX has no command `\\{name}`"), hint)
    }
}

fn cure_for(message: &str) -> &'static str {
    let cures = [
        ("Double", "put braces around the first part, as in `{x^a}^b`, or around both, as in `x^{ab}`"),
        ("\\right", "each `\\left` needs a `\\right`; `\\right.` draws nothing"),
        ("'&'", "`&` belongs in `\\begin{aligned}` or a matrix; write `\\&` for the sign itself"),
        ("nvironment", "pair `\\begin{...}` with `\\end{...}`, for `aligned`, `cases`, `pmatrix` or `bmatrix`"),
        ("roup", "give each argument in braces, as in `\\frac{a}{b}` and `x^{2}`"),
        ("rgument", "give each argument in braces, as in `\\frac{a}{b}` and `x^{2}`"),
    ];
    let found = cures.into_iter().find(|(sign, _)| message.contains(sign));
    found.map_or("what stands between two dollars is TeX, as KaTeX reads it; write `\\$` for a dollar sign", |it| it.1)
}
