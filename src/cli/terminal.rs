//! The command line as a session's host: notes and progress go to stderr, and Ctrl-C lets a search save its work.

use super::warn;
use algebra::exact::Error;
use algebra::exact::limits::FILE_BYTES;
use check::interrupt::{Stop, Switch};
use check::term::Printable;
use files::file;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lang::host::{Host, Progress};
use std::io::{BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A search that ends sooner shows no bar.
const QUIET_START: Duration = Duration::from_millis(500);

/// Whether a search is running that has a checkpoint to save.
static HAS_UNSAVED_WORK: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    switch: Switch,
    started: Instant,
    /// It draws only if stderr is a terminal, and clears up when dropped.
    bar: Option<ProgressBar>,
}

impl Terminal {
    pub fn new(switch: Switch) -> Self {
        Self { switch, started: Instant::now(), bar: None }
    }

    /// From now on, while there is unsaved work, the first Ctrl-C stops the computation and not the process.
    fn catch_interrupts(&self) {
        static HANDLER: Once = Once::new();
        let switch = self.switch.clone();
        // This fails in the interactive session, whose own handler is left in place.
        HANDLER.call_once(|| {
            _ = ctrlc::try_set_handler(move || {
                if !HAS_UNSAVED_WORK.load(Ordering::Relaxed) || switch.throw(Stop::Interrupt) {
                    std::process::exit(130);
                }
            });
        });
    }
}

/// The next line of stdin without its end. The prompt goes to stderr, and only if a person is typing.
pub fn read_line(prompt: &str) -> Result<Option<String>, Error> {
    let (stdin, mut line) = (std::io::stdin(), Vec::new());
    let show = |text: &str| _ = stdin.is_terminal().then(|| write!(std::io::stderr(), "{}", Printable::lines(text)));
    show(prompt);
    let read = stdin.lock().take(FILE_BYTES.most + 1).read_until(b'\n', &mut line);
    if FILE_BYTES.admit(read.map_err(|error| file::failure("read", Path::new("stdin"), error))?)? == 0 {
        show("\n");
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).into()))
}

pub fn show_note(note: &str) {
    warn(format!("note: {}", Printable::inline(note)));
}

fn new_bar(total: Option<u64>, unit: &'static str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {human_pos}/{human_len} {msg}"),
        None => (ProgressBar::new_spinner(), "{spinner} searched {human_pos} {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    bar.with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}

impl Host for Terminal {
    fn note(&mut self, note: &str) {
        show_note(note);
    }

    fn input(&mut self, prompt: &str) -> Result<Option<String>, Error> {
        read_line(prompt)
    }

    fn progress(&mut self, progress: Progress) {
        match progress {
            Progress::Started { saves_when_stopped } => {
                self.started = Instant::now();
                HAS_UNSAVED_WORK.store(saves_when_stopped, Ordering::Relaxed);
                if saves_when_stopped {
                    self.catch_interrupts();
                }
            }
            Progress::Reached { done, total, unit } if self.started.elapsed() > QUIET_START => {
                self.bar.get_or_insert_with(|| new_bar(total, unit)).set_position(done);
            }
            Progress::Ended => {
                self.bar = None;
                HAS_UNSAVED_WORK.store(false, Ordering::Relaxed);
            }
            _ => {}
        }
    }
}
