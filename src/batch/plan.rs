//! Settles every destination before any work, and then shares the work among threads.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use super::destination::OutputRequest;
use super::edition::Edition;
use super::options::{Batch, Mode};
use super::report::{Failure, Report};
use super::task::{Task, TaskFailure};
use super::{clashes, find, gallery};
use crate::diagnostic::{Diagnostic, Error};

/// Scenes beyond this many are read again in their turn, so that a book's memory stays bounded.
const MOST_KEPT: usize = 8;

/// A batch whose destinations are known to be safe.
pub struct Plan {
    tasks: Vec<Task>,
    /// What could not be searched.
    failures: Vec<Failure>,
    /// The scenes that could not be read.
    unread: Vec<TaskFailure>,
    notes: Vec<String>,
    /// The folders that get an `index.html`.
    galleries: Vec<PathBuf>,
    mode: Mode,
}

/// Why a batch was refused before any work.
#[derive(Debug)]
pub enum Refusal {
    /// The destinations make no sense, whatever the scenes hold.
    Usage(Error),
    /// A file would be lost.
    Clash(Error),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Usage(error) | Self::Clash(error)) = self;
        error.fmt(f)
    }
}

impl std::error::Error for Refusal {}

impl Batch {
    /// Reads every scene, and works out where its figures go. A scene that cannot be read does not
    /// fail the plan: it is reported with the rest.
    pub fn plan(&self) -> Result<Plan, Refusal> {
        self.plan_in_languages(&[])
    }

    /// As [`Batch::plan`], with each figure in each of these languages. If there are several, a file's name
    /// holds its language, after any variant: `throw.print.ru.pdf`.
    pub fn plan_in_languages(&self, languages: &[String]) -> Result<Plan, Refusal> {
        let misuse = |problem: Diagnostic| Refusal::Usage(problem.into());
        let (scenes, failures) = find::find_scenes(&self.inputs);
        let has_folder = self.inputs.iter().any(|input| input.is_dir());
        let outside_lessons = scenes.iter().filter(|found| !found.is_in_lesson()).count();
        let requests = self.requests(has_folder || outside_lessons > 1).map_err(misuse)?;
        let editions = Edition::all(&self.variants, languages).map_err(misuse)?;
        requests.iter().try_for_each(|request| request.refuse_several(&editions[0])).map_err(misuse)?;
        let wanted: Vec<_> =
            scenes.iter().flat_map(|found| editions.iter().map(move |edition| (found, edition))).collect();
        let keeps_scenes = wanted.len() <= MOST_KEPT;
        let read = |(found, edition)| Task::new(self, found, edition, &requests, keeps_scenes);
        let loaded: Vec<_> = wanted.into_par_iter().map(read).collect();
        let mut inputs = BTreeSet::new();
        let mut tasks = Vec::new();
        let mut unread = Vec::new();
        for (task, named_files) in loaded {
            inputs.extend(named_files);
            match task {
                Ok(task) => tasks.push(task),
                Err(failure) => unread.push(failure),
            }
        }
        clashes::refuse(&tasks, &inputs).map_err(|problem| Refusal::Clash(problem.into()))?;
        let galleries = requests.into_iter().filter_map(|request| match request {
            OutputRequest::Folder(folder) if has_folder => Some(folder),
            _ => None,
        });
        let is_option_idle = outside_lessons == 0 && !scenes.is_empty() && self.outputs.len() + self.formats.len() > 0;
        let note = "a lesson's figures go where its links point, so -o and --format have changed nothing";
        let notes = is_option_idle.then(|| note.into()).into_iter().collect();
        Ok(Plan { tasks, failures, unread, notes, galleries: galleries.collect(), mode: self.mode })
    }

    fn requests(&self, is_book: bool) -> Result<Vec<OutputRequest>, Diagnostic> {
        if self.mode == Mode::Validate {
            return Ok(Vec::new());
        }
        if self.outputs.is_empty() {
            return Ok(vec![OutputRequest::Folder("out".into())]);
        }
        if self.mode == Mode::Check && self.outputs.iter().any(|output| output == Path::new("-")) {
            return Err(Diagnostic::new("standard output has no file to check").hint("name a file or a folder with -o"));
        }
        self.outputs.iter().map(|output| OutputRequest::parse(output, &self.formats, is_book)).collect()
    }
}

impl Plan {
    /// About how many times [`Plan::run`] will report progress.
    pub fn steps(&self) -> u64 {
        self.tasks.iter().map(|task| task.steps).sum()
    }

    /// Does the work on the threads of the present rayon pool. One failure stops nothing else.
    pub fn run(self, progress: &(dyn Fn() + Sync)) -> Report {
        let mode = self.mode;
        let is_single = self.tasks.len() <= 1;
        let queue = Mutex::new(self.tasks.into_iter().enumerate());
        let next = || queue.lock().expect("taking a task cannot panic").next();
        // Each thread holds one scene at a time. Once the queue is empty, it helps with the others'.
        let work =
            || std::iter::from_fn(next).map(|(place, task)| (place, task.run(mode, progress))).collect::<Vec<_>>();
        let mut done = if is_single { work() } else { rayon::broadcast(|_| work()).into_iter().flatten().collect() };
        done.sort_by_key(|(place, _)| *place);

        let mut report = Report { failures: self.failures, notes: self.notes, ..Report::default() };
        let mut failed_tasks = self.unread;
        for (_, (figures, failure)) in done {
            report.figures.extend(figures);
            report.sound_scenes += usize::from(failure.is_none());
            failed_tasks.extend(failure);
        }
        let mut failed_figures = Vec::new();
        for TaskFailure { failure, figures } in failed_tasks {
            report.failures.push(failure);
            failed_figures.extend(figures);
        }
        if mode == Mode::Write {
            gallery::update(&self.galleries, &failed_figures, &mut report);
        }
        report
    }
}
