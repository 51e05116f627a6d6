//! `chickrender new`: a scene or a sketch to start from.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use chickrender::Diagnostic;

use super::arguments::New;
use super::examples::{self, ExampleFiles};
use super::messages::{CommandResult, command_line, fail, say};

const STARTER: &str = include_str!("starter.toml");
const STARTER_SKETCH: &str = include_str!("../../scenes/sketches/orbit.js");

pub fn run(new: &New) -> CommandResult {
    let is_script = new.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("js"));
    let ExampleFiles { scene, helpers } = match &new.from {
        Some(example) if is_script => {
            ExampleFiles { scene: examples::script_of(example).map_err(fail)?, helpers: BTreeMap::new() }
        }
        None if is_script => ExampleFiles { scene: STARTER_SKETCH.into(), helpers: BTreeMap::new() },
        Some(example) => examples::files_of(example, &new.file).map_err(fail)?,
        None => ExampleFiles { scene: STARTER.into(), helpers: BTreeMap::new() },
    };
    // The scene comes first, so that nothing is written if its name is taken.
    create(&new.file, &scene).map_err(fail)?;
    for (path, content) in &helpers {
        create(path, content).map_err(fail)?;
        say(format_args!("wrote {}, which the scene builds on", path.display()));
    }
    let file = command_line([new.file.to_string_lossy().into_owned()]);
    say(format_args!("wrote {}; see it with: chickrender watch {file}", new.file.display()));
    Ok(())
}

fn create(path: &Path, content: &[u8]) -> Result<(), Diagnostic> {
    let shown = path.display();
    if path.symlink_metadata().is_ok() {
        return Err(
            Diagnostic::new(format!("{shown} exists already")).hint("choose another name; `new` never overwrites")
        );
    }
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create_new(path)?.write_all(content).inspect_err(|_| drop(fs::remove_file(path)))
    };
    write().map_err(|cause| {
        Diagnostic::new(format!("cannot write {shown}: {cause}")).hint("check the folder and its permissions")
    })
}
