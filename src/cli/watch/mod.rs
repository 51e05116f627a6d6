//! `chickrender watch`: a preview in the browser that follows each save.

mod preview;
mod server;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use chickrender::Diagnostic;
use notify::{Event, RecursiveMode, Watcher};

use self::preview::Preview;
use super::arguments::Watch;
use super::messages::{self, CommandResult, fail, say};

/// An editor may take several steps to save. They are waited out as one.
const SAVE_DELAY: Duration = Duration::from_millis(20);

pub fn run(watch: &Watch) -> CommandResult {
    let loader = match &watch.overrides.languages[..] {
        [] => watch.overrides.loader(),
        [lang] => watch.overrides.loader().set_from("--lang", &format!("lang={lang}")),
        _ => {
            let problem = Diagnostic::new("`watch` takes one language");
            return Err(messages::misuse(problem.hint("give --lang just one, and start a preview for each")));
        }
    };
    let loader = watch.variant.iter().fold(loader, |loader, variant| loader.variant(variant));
    if !watch.scene.is_file() {
        // A missing file has a better message than this one, with the name that may have been meant.
        loader.load(&watch.scene).map_err(fail)?;
        let problem = Diagnostic::new(format!("{} is not a file, so it cannot be watched", watch.scene.display()));
        return Err(fail(problem.hint("save the scene in a file, and name that")));
    }
    let cannot_watch = |cause: notify::Error| {
        fail(Diagnostic::new(format!("cannot watch the files: {cause}")).hint("close other programs that watch files"))
    };
    let (sender, events) = mpsc::channel::<notify::Result<Event>>();
    let mut watcher = notify::recommended_watcher(sender).map_err(cannot_watch)?;
    let preview = Arc::new(Preview::new(watch.scene.display().to_string()));
    let address = server::start(watch.port, preview.clone()).map_err(fail)?;
    say(format_args!("watching {} at http://{address}/", watch.scene.display()));

    let mut watched = Vec::<PathBuf>::new();
    loop {
        let (scene, inputs) = loader.load_and_list(&watch.scene);
        let files: BTreeSet<_> = inputs.iter().flat_map(|input| names_of(input)).collect();
        // Editors replace a file rather than write into it, so it is the folder that is watched.
        let folders: BTreeSet<_> =
            files.iter().filter_map(|file| file.ancestors().skip(1).find(|folder| folder.is_dir())).collect();
        // Each time, because a folder that was deleted and made again has lost its watch.
        for folder in &folders {
            match watcher.watch(folder, RecursiveMode::NonRecursive) {
                Err(cause) if folder.is_dir() => return Err(cannot_watch(cause)),
                _ => {}
            }
        }
        // A save just before a folder was watched would be missed, so read once more.
        if !watched.iter().eq(&folders) {
            watched = folders.into_iter().map(Path::to_owned).collect();
            continue;
        }
        preview.show(scene, messages::report);
        let matters = |event: &Event| {
            !event.kind.is_access() && event.paths.iter().any(|path| files.iter().any(|file| file.starts_with(path)))
        };
        if !events.iter().any(|event| event.is_ok_and(|event| event.need_rescan() || matters(&event))) {
            return Ok(());
        }
        std::thread::sleep(SAVE_DELAY);
        events.try_iter().for_each(drop);
    }
}

/// The names under which a change to a file may be reported: its own, and that of what it links to.
fn names_of(file: &Path) -> impl Iterator<Item = PathBuf> {
    let absolute = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let in_real_folder = absolute
        .parent()
        .and_then(|folder| folder.canonicalize().ok())
        .zip(absolute.file_name())
        .map(|(folder, name)| folder.join(name));
    [in_real_folder.or(Some(absolute)), file.canonicalize().ok()].into_iter().flatten()
}
