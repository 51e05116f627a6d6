//! Reads a lesson's file for its scenes, and keeps their figures inside the folders that the command was given.

use std::path::Path;

use super::real_path::resolve;
use crate::diagnostic::{ErrorSink, Result};
use crate::lesson::{self, LessonScene};
use crate::scene::read_lesson;

/// Its figures may go in `folder`, or in the working folder.
pub fn read(path: &Path, folder: &Path) -> Vec<Result<LessonScene>> {
    let scenes = match read_lesson(path) {
        Ok(Some(source)) => lesson::scenes_in(&source),
        Ok(None) => return Vec::new(),
        Err(error) => return vec![Err(error)],
    };
    let allowed = [Path::new("."), &Path::new(".").join(folder)].map(resolve);
    let keep_inside = |scene: LessonScene| {
        let mut errors = ErrorSink::default();
        for figure in &scene.figures {
            let file = resolve(&figure.path);
            if !allowed.iter().any(|folder| file.starts_with(folder)) {
                let error =
                    figure.span.error("this link leads outside the working folder and the folder that was named");
                errors.add(
                    error.hint("link to a file beside the lesson, or run the command in a folder that holds both"),
                );
            }
        }
        errors.finish().map(|()| scene)
    };
    scenes.into_iter().map(|scene| scene.and_then(keep_inside)).collect()
}
