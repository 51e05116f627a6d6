//! Declares the command line's arguments, and turns its options into overrides of the scene.

use std::path::PathBuf;

use chickrender::{Format, Loader};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint, value_parser};

const EXAMPLES: &str = "\
Examples:
  chickrender new hop.toml                       a scene to start from; or a sketch, .js; or a lesson, .md
  chickrender watch hop.toml                     see each save in a browser
  chickrender hop.toml -o hop.gif                one figure; the extension picks the format
  chickrender hop.toml --frame 120 -o hop.pdf    a still, for print
  chickrender hop.toml -o frames/%04d.png        a PNG for each picture
  chickrender lesson.md                          each figure that a lesson links to
  chickrender scenes -o out                      a whole book, with a gallery
  chickrender scenes -o out --check              in CI: fail if a figure is stale";

/// Turns a p5.js sketch or a short TOML scene into the GIF, video or print figure for a lesson.
#[derive(Parser)]
#[command(version, before_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub render: RenderArguments,
}

/// A command other than rendering.
#[derive(Subcommand)]
pub enum Command {
    /// Preview figures in a browser, and redraw them at each save
    Watch(Watch),
    /// Write a scene (.toml), a sketch (.js) or a lesson (.md) to start from
    New(New),
    /// Find all that rendering would, in each variant and format, and write nothing
    Validate(Validate),
    /// Print a JSON Schema for scene files, for completion in editors
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The arguments for rendering, which needs no command.
#[derive(Args)]
pub struct RenderArguments {
    /// Scene files, sketches (.js or .html), lessons (.md), or folders of scenes and lessons
    #[arg(required = true, value_name = "SCENE", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
    /// A file, a pattern such as frames/%04d.png, a folder, or - for standard output; may be repeated [default: out]
    #[arg(short, long = "output", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub outputs: Vec<PathBuf>,
    /// The formats for a folder or for standard output
    #[arg(long = "format", value_name = "FORMAT", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Format::NAMES).try_map(|name| name.parse::<Format>()))]
    pub formats: Vec<Format>,
    /// Write nothing, and fail if a figure is missing or stale
    #[arg(long)]
    pub check: bool,
    /// Render this variant of each scene, or several at once as in print+dark; may be repeated
    #[arg(long = "variant", value_name = "NAME")]
    pub variants: Vec<String>,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    pub overrides: Overrides,
}

/// The arguments of `validate`.
#[derive(Args)]
pub struct Validate {
    /// Scene files, sketches (.js or .html), lessons (.md), or folders of scenes and lessons
    #[arg(required = true, value_name = "SCENE", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
    /// Validate only this variant of each scene, or several at once as in print+dark; may be repeated
    #[arg(long = "variant", value_name = "NAME")]
    pub variants: Vec<String>,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    pub overrides: Overrides,
}

/// The arguments of `watch`. It refuses the options that only a file can show, so its help leaves them out.
#[derive(Args)]
#[command(mut_arg("quality", |option| option.hide(true)), mut_arg("print_width", |option| option.hide(true)))]
#[command(mut_arg("languages", |option| option.help("The language of texts that are given in several")))]
pub struct Watch {
    /// Scene files, sketches, lessons, or folders of them
    #[arg(required = true, value_name = "SCENE", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    pub port: u16,
    /// Show this variant, or several at once as in print+dark
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    #[command(flatten)]
    pub overrides: Overrides,
}

/// The arguments of `new`.
#[derive(Args)]
pub struct New {
    /// The file to write; it must not exist yet
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// Start from one of the examples, such as `smoke` or `gravity/fall`
    #[arg(long, value_name = "EXAMPLE")]
    pub from: Option<String>,
}

/// The options that `validate` shares with rendering: threads, and what is printed.
#[derive(Args)]
pub struct Reporting {
    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print nothing but errors
    #[arg(short, long)]
    pub quiet: bool,
    /// Print a report as JSON, on standard output
    #[arg(long)]
    pub json: bool,
}

/// The options that change the scene. Each is short for a `--set`, so the scene's own rules judge its value.
#[derive(Args)]
#[command(next_help_heading = "Changes to the scene")]
pub struct Overrides {
    /// Override any key, as in chick.max_speed=3 or 'forces.wind.vector=[0.2,0]'; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Steps to simulate
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// The seed of random() and noise()
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The playback rate
    #[arg(long, value_name = "RATE", value_parser = above_zero)]
    fps: Option<f64>,
    /// The language of texts that are given in several; en,ru renders both
    #[arg(long = "lang", value_name = "CODE", value_delimiter = ',')]
    pub languages: Vec<String>,
    /// Redraw at X times the size
    #[arg(long, value_name = "X", value_parser = above_zero)]
    scale: Option<f64>,
    /// Show from frame N
    #[arg(long, value_name = "N", help_heading = "Animations")]
    start: Option<u64>,
    /// Show every Nth step, at the same speed
    #[arg(long, value_name = "N", help_heading = "Animations", value_parser = value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// Rest on the last frame
    #[arg(long, value_name = "SECONDS", help_heading = "Animations")]
    hold: Option<f64>,
    /// Times played [default: for ever]
    #[arg(long, value_name = "N", help_heading = "Animations")]
    loops: Option<u16>,
    /// Run one lap unseen, so that a steady effect loops without a jump
    #[arg(long, help_heading = "Animations")]
    seamless: bool,
    /// Size against fidelity [default: 75 for GIF and MP4, exact for WebP and APNG]
    #[arg(long, value_name = "1..100", help_heading = "Animations", value_parser = value_parser!(u8).range(1..=100))]
    quality: Option<u8>,
    /// The frame to show; 0 is the set-up [default: the last]
    #[arg(long, value_name = "N", help_heading = "Stills")]
    frame: Option<u64>,
    /// Overlay every Nth frame
    #[arg(long, value_name = "N", help_heading = "Stills", value_parser = value_parser!(u64).range(1..), conflicts_with = "sheet")]
    strobe: Option<u64>,
    /// Lay N frames out in a labelled grid
    #[arg(long, value_name = "N", help_heading = "Stills", value_parser = value_parser!(u64).range(1..))]
    sheet: Option<u64>,
    /// The width on paper, such as 80mm
    #[arg(long, value_name = "LENGTH", help_heading = "Stills")]
    print_width: Option<String>,
}

fn above_zero(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number > 0.0)
        .ok_or("give a number above 0, with a point for decimals")
}

impl Overrides {
    /// One of the options given that only a still heeds.
    pub fn option_for_stills(&self) -> Option<&'static str> {
        let options = [
            ("--frame", self.frame.is_some()),
            ("--strobe", self.strobe.is_some()),
            ("--sheet", self.sheet.is_some()),
            ("--print-width", self.print_width.is_some()),
        ];
        options.into_iter().find_map(|(option, is_given)| is_given.then_some(option))
    }

    /// Whether a key of `[output]` is changed, by its own option or by `--set`.
    pub fn changes_output(&self, key: &str) -> bool {
        let path = format!("output.{key}");
        let is_set = self.set.iter().any(|assignment| assignment.split('=').next().map(str::trim) == Some(&path));
        is_set || self.shorthands().iter().any(|(short_for, value)| *short_for == path && value.is_some())
    }

    /// Carries every change but the languages, each of which is a render of its own.
    pub fn loader(&self) -> Loader {
        let mut loader = self.set.iter().fold(Loader::new(), |loader, assignment| loader.set(assignment));
        for (path, value) in self.shorthands() {
            let Some(value) = value else { continue };
            let flag = format!("--{}", path.trim_start_matches("output.").replace('_', "-"));
            loader = loader.set_from(&flag, &format!("{path}={value}"));
        }
        loader
    }

    /// The path that each option is short for, and its value if it was given.
    fn shorthands(&self) -> Vec<(&'static str, Option<String>)> {
        fn text(value: &Option<impl ToString>) -> Option<String> {
            value.as_ref().map(ToString::to_string)
        }
        vec![
            ("frames", text(&self.frames)),
            ("seed", text(&self.seed)),
            ("fps", text(&self.fps)),
            ("output.scale", text(&self.scale)),
            ("output.start", text(&self.start)),
            ("output.every", text(&self.every)),
            ("output.hold", text(&self.hold)),
            ("output.loops", text(&self.loops)),
            ("output.seamless", text(&self.seamless.then_some(true))),
            ("output.quality", text(&self.quality)),
            ("output.frame", text(&self.frame)),
            ("output.strobe", text(&self.strobe)),
            ("output.sheet", text(&self.sheet)),
            ("output.print_width", text(&self.print_width)),
        ]
    }
}
