//! Text made of TeX and markup at random is drawn, or refused with a place and a cure.

use chickrender::{Format, Scene};
use fastrand::Rng;

use crate::common::bytes;
use crate::generator::for_seeds;

const PIECES: &str = "x 1 2.5 , ; = - + ^ _ ' ~ & # @ | ( ) [ ] { } {x} {} {1em} {99999em} {-3em} {red} {frame} {pi:.1} \
    * ** ` $ $$ \\$ \\\\ \\ é α ° я 가 שלום ا \u{301} \u{200f} \u{2028} \u{fffc} \u{f0000} \u{1d400} ☃ \n \
    \\val \\val{frame} \\vec \\hat \\widehat \\frac \\sqrt \\sqrt[3] \\left( \\right) \\middle| \\big \\text \\textbf \\mathbb \
    \\color \\textcolor{red} \\colorbox \\boxed \\cancel \\overbrace \\underline \\overrightarrow \\xrightarrow \\sum \\int \
    \\not \\kern \\hspace \\rule \\raisebox \\phantom \\smash \\Huge \\char \\verb \\tag \\over \\def\\a \\a \\operatorname \
    \\begin{pmatrix} \\end{pmatrix} \\begin{cases} \\end{cases} \\begin{array}{c:c} \\hdashline \\end{array}";

#[test]
fn any_tex_is_drawn_or_refused() {
    let pieces: Vec<_> = PIECES.split(' ').collect();
    for_seeds(400, |seed| {
        let mut dice = Rng::with_seed(seed);
        let mut some = |most| (0..dice.usize(1..most)).map(|_| pieces[dice.usize(..pieces.len())]).collect::<Vec<_>>();
        let text = format!("{} $x {} x$", some(3).concat(), some(7).join(" "));
        let shape = "type = 'text'\npos = [5, 30]\nmarkup = true\nwidth = 60";
        let outcome =
            Scene::parse(&format!("size = [90, 60]\nframes = 1\n[chick]\n[[draw]]\n{shape}\ntext = '''{text} '''"));
        match outcome {
            Ok(scene) => {
                assert!([Format::Png, Format::Pdf].into_iter().all(|format| !bytes(&scene, format).is_empty()))
            }
            Err(error) => {
                let first = &error.diagnostics()[0];
                assert!(first.location().is_some() && !first.hints().is_empty(), "{text}: {error}");
            }
        }
    });
}

#[test]
fn odd_tex_is_refused_with_its_cause() {
    for (text, cause) in [
        (r"'$\begin{alignat}{99999999}a\end{alignat}$'", "count of columns"),
        (r#""$a\u0092b$ \\val{1}""#, "only in maths"),
    ] {
        let error = chickrender::Scene::parse(&format!("draw = [{{ type = 'text', text = {text} }}]")).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
