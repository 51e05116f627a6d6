//! Tells the author what a batch did.

use std::path::Path;
use std::time::Duration;

use chickrender::batch::{Figure, Mode, Report, StaleCause, Status};
use indexmap::IndexMap;

use super::messages::{self, command_line, counted, say};

/// How many of the files that share a note are named.
const MOST_NAMED: usize = 5;

/// Failures and stale figures are told even when it `is_quiet`.
pub fn give(report: &Report, mode: Mode, is_quiet: bool, elapsed: Duration) {
    // A mistake that several variants or languages share is told once.
    for same in report.failures.chunk_by(|a, b| a.scene == b.scene && a.error.to_string() == b.error.to_string()) {
        messages::report(&same[0].error);
    }
    report_stale(report);
    if is_quiet {
        return;
    }
    give_notes(&report.figures);
    report.notes.iter().for_each(|note| say(format_args!("note: {note}")));
    if let Some(line) = summary(report, mode, elapsed) {
        say(line);
    }
}

/// Each note is told once, with one file for each scene that has it.
fn give_notes(figures: &[Figure]) {
    let mut notes = IndexMap::<_, IndexMap<_, _>>::new();
    for figure in figures.iter().filter(|figure| figure.status.is_current()) {
        for note in figure.rendered.notes.iter().cloned().chain(leftovers(figure)) {
            notes.entry(note).or_default().entry((&figure.scene, figure.line)).or_insert(figure.path.display());
        }
    }
    for (note, paths) in notes {
        let named: Vec<_> = paths.values().take(MOST_NAMED).map(ToString::to_string).collect();
        let rest = paths.len() - named.len();
        let rest = if rest > 0 { format!(" and {}", counted(rest, "more scene")) } else { String::new() };
        say(format_args!("warning: {}{rest}: {note}", named.join(", ")));
    }
}

fn leftovers(figure: &Figure) -> Option<String> {
    let first = figure.leftovers.first()?.display();
    let last = figure.leftovers.last()?.display();
    Some(match figure.leftovers.len() {
        1 => format!("{first} is left over from an earlier run; delete it"),
        count => format!("{count} frames, from {first} to {last}, are left over from an earlier run; delete them"),
    })
}

const fn explained(cause: StaleCause) -> &'static str {
    match cause {
        StaleCause::LineEndings => {
            "only its line endings differ; mark the figures `-text` in .gitattributes, so that Git leaves them alone"
        }
        StaleCause::LfsPointer => "it is a Git LFS pointer; fetch the figure itself with `git lfs pull`",
    }
}

fn report_stale(report: &Report) {
    let stale: Vec<_> = report.figures.iter().filter(|figure| !figure.status.is_current()).collect();
    for figure in &stale {
        let line = figure.line.map(|line| format!(":{line}")).unwrap_or_default();
        say(format_args!(
            "{}: {} (from {}{line})",
            figure.status.name(),
            figure.path.display(),
            figure.scene.display()
        ));
        for note in figure.cause.map(explained).map(String::from).into_iter().chain(leftovers(figure)) {
            say(format_args!("  {note}"));
        }
    }
    if !stale.is_empty() {
        let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        say(format_args!(
            "to mend, run: chickrender {}",
            command_line(words.filter(|word| word != "--check" && word != "--json"))
        ));
    }
}

/// One line. A lone figure that failed, or went to a pipe, needs none.
fn summary(report: &Report, mode: Mode, elapsed: Duration) -> Option<String> {
    let time = format!("in {:.2} s", elapsed.as_secs_f64());
    let failed = (!report.failures.is_empty()).then(|| format!("{} failed", counted(report.failures.len(), "scene")));
    match (&report.figures[..], report.failures.len()) {
        ([], 1) if report.sound_scenes == 0 => None,
        _ if mode == Mode::Validate => {
            let mut parts = vec![format!("{} valid", counted(report.sound_scenes, "scene"))];
            parts.extend(failed);
            Some(parts.join(", "))
        }
        ([figure], 0) if figure.path == Path::new("-") => None,
        ([figure], 0) if figure.status.is_current() => {
            Some(format!("{}: {} ({}) {time}", figure.path.display(), figure.status.name(), measures(figure)))
        }
        (figures, _) => {
            let mut parts = tally(figures);
            parts.extend(failed);
            Some(format!("{}: {} {time}", counted(figures.len(), "figure"), parts.join(", ")))
        }
    }
}

/// Such as `400 x 400, 2.5 s, 31 kB`.
fn measures(figure: &Figure) -> String {
    let mut parts = Vec::new();
    parts.extend(figure.rendered.size.map(|[width, height]| format!("{width} x {height}")));
    parts.extend(figure.rendered.seconds.map(|seconds| format!("{} s", (seconds * 100.0).round() / 100.0)));
    parts.push(format!("{} kB", figure.bytes.div_ceil(1000)));
    parts.join(", ")
}

/// Such as `3 written`, for each status that some figure has.
fn tally(figures: &[Figure]) -> Vec<String> {
    let part = |status: Status| {
        let count = figures.iter().filter(|figure| figure.status == status).count();
        (count > 0).then(|| format!("{count} {}", status.name()))
    };
    Status::ALL.into_iter().filter_map(part).collect()
}
