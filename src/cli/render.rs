//! `chickrender SCENE...`, with or without `--check`, and `chickrender validate`.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use chickrender::Diagnostic;
use chickrender::batch::{Batch, Failure, Mode, Plan, Refusal, Report};
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{Overrides, RenderArguments, Reporting, Validate};
use super::messages::{self, CommandResult, FAILED};
use super::signals::StopSignal;
use super::summary;

/// Work that is over sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

pub fn run(render: &RenderArguments) -> CommandResult {
    if render.reporting.json && render.outputs.iter().any(|output| output == Path::new("-")) {
        let problem = Diagnostic::new("the report and the figure cannot share standard output");
        return Err(messages::misuse(problem.hint("leave out --json, or name a file with -o")));
    }
    let batch = Batch {
        inputs: render.inputs.clone(),
        outputs: render.outputs.clone(),
        formats: render.formats.clone(),
        variants: render.variants.clone(),
        loader: render.overrides.loader(),
        mode: if render.check { Mode::Check } else { Mode::Write },
    };
    let stop = StopSignal::listen().map_err(messages::fail)?;
    let result = carry_out(&batch, &render.overrides, &render.reporting);
    // A render may end before the signal is noticed.
    stop.obey();
    result
}

pub fn validate(validate: &Validate) -> CommandResult {
    let inputs = validate.inputs.clone();
    let variants = validate.variants.clone();
    carry_out(
        &Batch { inputs, variants, loader: validate.overrides.loader(), mode: Mode::Validate, ..Batch::default() },
        &validate.overrides,
        &validate.reporting,
    )
}

fn carry_out(batch: &Batch, overrides: &Overrides, reporting: &Reporting) -> CommandResult {
    let started = Instant::now();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(reporting.jobs.map_or(0, usize::from))
        .use_current_thread()
        .build_global();
    pool.map_err(|cause| {
        messages::fail(Diagnostic::new(format!("cannot start the threads: {cause}")).hint("ask for fewer with --jobs"))
    })?;
    let mut report = match batch.plan_in_languages(&overrides.languages) {
        Ok(plan) if reporting.quiet || !std::io::stderr().is_terminal() => plan.run(&|| ()),
        Ok(plan) => run_with_bar(plan, started),
        Err(Refusal::Usage(error)) => return Err(messages::misuse(error)),
        Err(Refusal::Clash(error)) => {
            Report { failures: vec![Failure { scene: batch.inputs[0].clone(), error }], ..Report::default() }
        }
    };

    let are_all_animated =
        !report.figures.is_empty() && report.figures.iter().all(|figure| figure.format.is_animated());
    if let Some(option) = overrides.option_for_stills().filter(|_| are_all_animated) {
        report.notes.push(format!("{option} is for stills, and none was asked for; name a .png, .svg or .pdf with -o"));
    }
    summary::give(&report, batch.mode, reporting.quiet, started.elapsed());
    if reporting.json {
        messages::print(report.to_json().as_bytes())?;
    }
    if report.is_success() { Ok(()) } else { Err(FAILED) }
}

fn run_with_bar(plan: Plan, started: Instant) -> Report {
    let total = plan.steps();
    let done = AtomicU64::new(0);
    let bar = OnceLock::new();
    let style = || ProgressStyle::with_template("{bar:40} {percent:>3}%  {eta} left").expect("the template is sound");
    let report = plan.run(&|| {
        let done = done.fetch_add(1, Relaxed);
        if started.elapsed() > BAR_DELAY {
            bar.get_or_init(|| ProgressBar::new(total).with_style(style())).set_position(done);
        }
    });
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    report
}
