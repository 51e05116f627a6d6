//! Renders a loaded scene to a file, numbered frames or standard output, or checks the files that are there.

use std::io::{self, Seek, Write};

use super::destination::Destination;
use super::options::Mode;
use super::report::{StaleCause, Status};
use super::sequence::StagedSequence;
use super::staging::{Staged, cannot_write, spool};
use crate::diagnostic::Result;
use crate::format::Format;
use crate::render::{Render, Rendered};

/// What became of one figure at its destination.
pub struct Delivered {
    pub rendered: Rendered,
    pub status: Status,
    pub cause: Option<StaleCause>,
    pub bytes: u64,
    pub leftovers: Vec<std::path::PathBuf>,
}

pub fn deliver(render: &Render, destination: &Destination, mode: Mode) -> Result<Delivered> {
    match destination {
        Destination::File(path, format) => {
            let mut staged = Staged::new(path, mode)?;
            let rendered = render.write(*format, &mut staged)?;
            let bytes = staged.bytes;
            let (status, cause) = staged.commit()?;
            Ok(Delivered { rendered, status, cause, bytes, leftovers: Vec::new() })
        }
        Destination::Frames(pattern) => {
            let count = render.scene.shown_frames().len();
            let mut staged = StagedSequence::new(pattern, count, mode);
            let rendered = render.write_frames(&|number, bytes| staged.keep(number, bytes))?;
            let bytes = *staged.bytes.get_mut();
            let (status, cause) = staged.commit()?;
            let leftovers = pattern.leftovers(count);
            let status = if mode == Mode::Check && !leftovers.is_empty() { Status::Stale } else { status };
            Ok(Delivered { rendered, status, cause, bytes, leftovers })
        }
        Destination::StandardOutput(format) => {
            let mut pipe = Pipe { bytes: 0, is_closed: false };
            // The reader has all that it wants, as `head` does, and that is no fault.
            let rendered = stream(render, *format, &mut pipe)
                .or_else(|error| if pipe.is_closed { Ok(Rendered::default()) } else { Err(error) })?;
            Ok(Delivered { rendered, status: Status::Written, cause: None, bytes: pipe.bytes, leftovers: Vec::new() })
        }
    }
}

/// A reader gets nothing of a figure that fails. Raw video is too large to hold back, so its scene
/// is run once beforehand instead.
fn stream(render: &Render, format: Format, pipe: &mut Pipe) -> Result<Rendered> {
    if format == Format::Y4m {
        Render::new(render.scene).draw_all()?;
        return render.write(format, pipe);
    }
    let mut spool = spool();
    let rendered = render.write(format, &mut spool)?;
    spool.rewind()?;
    io::copy(&mut spool, pipe)?;
    pipe.flush()?;
    Ok(rendered)
}

/// Standard output, with a count of its bytes and whether its reader has gone.
struct Pipe {
    bytes: u64,
    is_closed: bool,
}

impl Pipe {
    fn note<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        self.is_closed |= result.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe);
        result.map_err(cannot_write("to standard output".as_ref()))
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note(io::stdout().write(bytes)).inspect(|written| self.bytes += *written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.note(io::stdout().flush())
    }
}
