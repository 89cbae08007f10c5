//! What a session asks of the program around it.

use algebra::exact::Error;
use algebra::exact::limits::FILE_BYTES;
use files::file;
use std::io::{self, Read};
use std::path::Path;

/// Where a session's files, notes, progress and pictures go. By default files are those on the disk, nothing is shown,
/// and there is no input.
pub trait Host {
    /// Opens a file that a script reads or includes. A checkpoint that is `NotFound` is started afresh.
    fn read(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(file::open_within(path, FILE_BYTES)?))
    }

    /// Writes a file, whole or not at all.
    fn write(&mut self, path: &Path, contents: &[u8]) -> Result<(), Error> {
        file::write_whole(path, contents)
    }

    /// Takes a picture that a script draws to a file: SVG, DOT or text, as the extension says.
    fn picture(&mut self, path: &Path, picture: &str) -> Result<(), Error> {
        self.write(path, picture.as_bytes())
    }

    /// Shows a prompt and reads a line that the user types, for `input`. `None` is the end of the input.
    fn input(&mut self, _prompt: &str) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// Takes a note that qualifies a result, such as that it assumes an open hypothesis.
    fn note(&mut self, _note: &str) {}

    /// Hears how a long search goes, as often as there is news.
    fn progress(&mut self, _progress: Progress) {}
}

pub type SharedHost = std::rc::Rc<std::cell::RefCell<dyn Host>>;

/// News of a long search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// One begins.
    Started {
        /// It saves its work when it is stopped, so it is better stopped than killed.
        saves_when_stopped: bool,
    },
    /// It has come so far.
    Reached {
        /// How many are done.
        done: u64,
        /// How many there are, if it knows.
        total: Option<u64>,
        /// What it counts, in the plural.
        unit: &'static str,
    },
    /// It has ended, in whatever way.
    Ended,
}

/// The host that keeps to all the defaults.
pub struct Disk;

impl Host for Disk {}
