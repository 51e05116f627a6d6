//! `chickrender new`: a scene, a sketch or a lesson to start from.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use chickrender::Diagnostic;

use super::arguments::New;
use super::examples::{self, ExampleFiles};
use super::messages::{CommandResult, command_line, fail, misuse, say};

const STARTER_SCENE: &str = include_str!("starter.toml");
/// The name of an example.
const STARTER_SKETCH: &str = "sketches/orbit";

pub fn run(new: &New) -> CommandResult {
    let extension = new.file.extension().unwrap_or("toml".as_ref()).to_string_lossy().to_lowercase();
    let script = || examples::script_of(new.from.as_deref().unwrap_or(STARTER_SKETCH)).map_err(fail);
    let ExampleFiles { main, helpers } = match (extension.as_str(), &new.from) {
        ("toml", Some(example)) => examples::files_of(example, &new.file).map_err(fail)?,
        ("toml", None) => ExampleFiles::alone(STARTER_SCENE),
        ("js", _) => ExampleFiles::alone(script()?),
        ("md", _) => ExampleFiles::alone(&lesson_around(script()?, &new.file)),
        _ => {
            let problem = Diagnostic::new(format!("there is no `.{extension}` file to start from"));
            return Err(misuse(
                problem.hint("end the name in .toml for a scene, .js for a sketch or .md for a lesson"),
            ));
        }
    };
    // It comes first, so that nothing is written if its name is taken.
    create(&new.file, &main).map_err(fail)?;
    for (path, content) in &helpers {
        create(path, content).map_err(fail)?;
        say(format_args!("wrote {}, which the scene builds on", path.display()));
    }
    let file = command_line([new.file.to_string_lossy().into_owned()]);
    say(format_args!("wrote {}; see it with: chickrender watch {file}", new.file.display()));
    Ok(())
}

/// Its figure takes the lesson's name, so that two lessons in one folder do not share a file.
fn lesson_around(script: &str, lesson: &Path) -> String {
    let name = lesson.file_stem().unwrap_or_default().to_string_lossy();
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
    format!(include_str!("starter.md"), script = script.trim_end(), name = name)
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
