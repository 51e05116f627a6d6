//! `chickrender watch`: a preview in the browser that follows each save.
//!
//! The `figure_list` has a `revision` for the last save of each figure. A revision is run through once, to find its
//! errors, and keeps no pictures. The script in `page` asks the `server` for those that it is about to show, and the
//! `workers` paint them.

mod changes;
mod figure_list;
mod options;
mod pace;
mod printout;
mod revision;
mod revision_monitor;
mod server;
mod stamps;
mod workers;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use chickrender::Diagnostic;
use chickrender::batch::find_scenes;

use self::figure_list::FigureList;
use self::options::RevisionOptions;
use self::pace::Pace;
use super::arguments::Watch;
use super::messages::{self, CommandResult, fail, say};

/// The least time between two looks at the files that the figures read.
const LOOK_INTERVAL: Duration = Duration::from_millis(25);
/// The least time between two searches for new scenes, unless a file has changed.
const SEARCH_INTERVAL: Duration = Duration::from_millis(300);
/// An editor may take several steps to save. They are waited out as one.
const SAVE_DELAY: Duration = Duration::from_millis(20);

pub fn run(watch: &Watch) -> CommandResult {
    let options = RevisionOptions::new(watch).map_err(messages::misuse)?;
    watch.inputs.iter().try_for_each(|input| require_watchable(input))?;
    let names: Vec<_> = watch.inputs.iter().map(|input| input.display().to_string()).collect();
    let list = Arc::new(FigureList::new(names.join(", "), options));
    list.update(find_scenes(&watch.inputs));
    let address = server::start(watch.port, list.clone()).map_err(fail)?;
    say(format_args!("watching {} at http://{address}/", list.name));
    follow(&watch.inputs, &list)
}

fn require_watchable(input: &Path) -> CommandResult {
    if input.is_file() || input.is_dir() {
        return Ok(());
    }
    if !input.exists() {
        // A missing file has a better message than the one below, with the name that may have been meant.
        let (found, failures) = find_scenes(&[input.into()]);
        failures.into_iter().try_for_each(|failure| Err(fail(failure.error)))?;
        found.iter().try_for_each(|scene| scene.load(&chickrender::Loader::new()).0.map(drop).map_err(fail))?;
    }
    let problem = Diagnostic::new(format!("{} is not a file, so it cannot be watched", input.display()));
    Err(fail(problem.hint("save the scene in a file, and name that")))
}

/// Files are looked at by their paths, again and again. The system's notices of change would be tied to one folder,
/// which may be moved away, and many shared drives send none.
fn follow(inputs: &[PathBuf], list: &FigureList) -> ! {
    let working_folder = std::env::current_dir();
    let mut looks = Pace::new(LOOK_INTERVAL);
    let mut searches = Pace::new(SEARCH_INTERVAL);
    loop {
        // The working folder itself may have been swapped for another. While there is none, the old one serves.
        if let Ok(folder) = &working_folder {
            let _ = std::env::set_current_dir(folder);
        }
        let has_changed = looks.run(|| list.look_at_files());
        if has_changed {
            sleep(SAVE_DELAY);
        }
        if has_changed || searches.rest_left().is_zero() {
            list.update(searches.run(|| find_scenes(inputs)));
        }
        list.start_dry_runs();
        sleep(looks.rest_left());
    }
}
