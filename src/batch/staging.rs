//! Replaces a file only once the new one is complete, and only if it differs.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use tempfile::{NamedTempFile, SpooledTempFile};

use super::options::Mode;
use super::real_path::{OpenStream, open_stream, resolve};
use super::report::{StaleCause, Status};
use super::stale::Diagnosis;
use super::temporary::{Temporary, uninterrupted};

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
}

/// Holds a figure back until it is whole: in memory, or if it is large in a file with no name.
pub fn spool() -> SpooledTempFile {
    tempfile::spooled_tempfile(16 << 20)
}

/// Puts a file on the disk. Otherwise its rename may get there first, and a power cut leave neither old nor new.
pub fn make_durable(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // Some file systems have no way to.
        Err(cause) if matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => Ok(()),
        result => result,
    }
}

/// A file on its way to a destination. Dropping it leaves the destination as it was.
pub struct Staged<'a> {
    path: &'a Path,
    mode: Mode,
    state: StagingState,
    pub bytes: u64,
}

/// Where the bytes of a staged file are going.
enum StagingState {
    /// So far it is the same as the file that is there, if any, and nothing has been written.
    Matching(Option<BufReader<File>>),
    Writing(Temporary<NamedTempFile>),
    /// It differs, and is only being checked.
    Differing(Diagnosis<BufReader<File>>),
    /// A device, a pipe or an open stream cannot be replaced, so it is given the file once that is whole.
    Spooling(SpooledTempFile),
}

impl<'a> Staged<'a> {
    pub fn new(path: &'a Path, mode: Mode) -> io::Result<Self> {
        let state = match fs::metadata(path) {
            Ok(there) if there.is_dir() => return Err(cannot_write(path)(io::ErrorKind::IsADirectory.into())),
            Ok(there) if mode == Mode::Write && (!there.is_file() || open_stream(path).is_some()) => {
                StagingState::Spooling(spool())
            }
            Ok(there) if there.is_file() => StagingState::Matching(File::open(path).ok().map(BufReader::new)),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cannot_write(path)(cause)),
            _ => StagingState::Matching(None),
        };
        Ok(Self { path, mode, state, bytes: 0 })
    }

    /// Starts the new file with the bytes that have matched so far. A check starts to look for the cause instead.
    fn diverge(&mut self) -> io::Result<()> {
        let StagingState::Matching(old) = &mut self.state else { return Ok(()) };
        let mut old = old.take();
        if self.mode != Mode::Write {
            if let Some(old) = &mut old {
                old.seek(SeekFrom::Start(self.bytes))?;
            }
            self.state = StagingState::Differing(Diagnosis::new(old));
            return Ok(());
        }
        // An ordinary file, which the umask alone restricts.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let mut new = Temporary::beside(&resolve(self.path), |builder, folder| builder.make_in(folder, create))?;
        if let Some(mut old) = old {
            new.inner.as_file().set_permissions(old.get_ref().metadata()?.permissions())?;
            old.rewind()?;
            io::copy(&mut old.take(self.bytes), new.inner.as_file_mut())?;
        }
        self.state = StagingState::Writing(new);
        Ok(())
    }

    fn take(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let StagingState::Matching(old) = &mut self.state {
            let mut there = vec![0; if old.is_some() { bytes.len() } else { 0 }];
            if old.as_mut().is_none_or(|old| old.read_exact(&mut there).is_err() || there != bytes) {
                self.diverge()?;
            }
        }
        self.bytes += bytes.len() as u64;
        match &mut self.state {
            StagingState::Writing(new) => new.inner.as_file_mut().write_all(bytes),
            StagingState::Spooling(spool) => spool.write_all(bytes),
            StagingState::Differing(diagnosis) => {
                diagnosis.follow(bytes);
                Ok(())
            }
            StagingState::Matching(_) => Ok(()),
        }
    }

    pub fn commit(self) -> io::Result<(Status, Option<StaleCause>)> {
        let path = self.path;
        self.replace().map_err(cannot_write(path))
    }

    fn replace(mut self) -> io::Result<(Status, Option<StaleCause>)> {
        if let StagingState::Matching(Some(old)) = &mut self.state
            && old.read(&mut [0])? == 0
        {
            return Ok((Status::Unchanged, None));
        }
        if matches!(self.state, StagingState::Matching(_)) {
            self.diverge()?;
        }
        match self.state {
            StagingState::Writing(new) => {
                if self.path.exists() {
                    make_durable(new.inner.as_file())?;
                }
                let _held = uninterrupted();
                new.inner.persist(resolve(self.path)).map_err(|failure| failure.error)?;
            }
            StagingState::Spooling(mut spool) => {
                spool.rewind()?;
                let mut out = open_in_place(self.path)?;
                io::copy(&mut spool, &mut out)?;
                out.flush()?;
            }
            StagingState::Differing(diagnosis) if self.path.exists() => return Ok((Status::Stale, diagnosis.finish())),
            _ => return Ok((Status::Missing, None)),
        }
        Ok((Status::Written, None))
    }
}

/// Opens what cannot be replaced. A stream is written where the shell left it, so that `>>` keeps what is there.
fn open_in_place(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(match open_stream(path) {
        Some(OpenStream::StandardOutput) => Box::new(io::stdout()),
        Some(OpenStream::StandardError) => Box::new(io::stderr()),
        Some(OpenStream::Other) => Box::new(File::options().append(true).open(path)?),
        None => Box::new(File::options().write(true).open(path)?),
    })
}

impl Write for Staged<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.take(bytes).map(|()| bytes.len()).map_err(cannot_write(self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
