//! The transcripts in README.md and `docs/` are what the programs print.
//!
//! A block fenced as `surmise` is one session, with `> ` before each input. In a block fenced as
//! `console`, `$ ` starts a shell command, and a page's commands share a scratch folder.
//! One whose fence goes on with `needs-parallel` is run only by the test that is ignored for that reason.

use std::path::{Path, PathBuf};

struct Exchange {
    input: String,
    output: String,
}

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.chain([root.join("README.md")])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

fn transcripts(page: &str, language: &str, prompt: &str) -> Vec<Vec<Exchange>> {
    let (mut lines, mut found) = (page.lines(), Vec::new());
    while lines.any(|line| line.strip_prefix("```") == Some(language)) {
        let mut exchanges = Vec::<Exchange>::new();
        for line in lines.by_ref().take_while(|&line| line != "```") {
            match line.strip_prefix(prompt) {
                Some(input) => exchanges.push(Exchange { input: input.into(), output: String::new() }),
                None => {
                    let last = exchanges.last_mut().expect("a transcript opens with a prompt");
                    // The interactive session asks for more lines so.
                    match line
                        .strip_prefix(". ")
                        .filter(|_| language == "surmise" && last.output.is_empty() && last.input.contains(" do"))
                    {
                        Some(more) => last.input.extend(["\n", more]),
                        None => last.output.extend([line, "\n"]),
                    }
                }
            }
        }
        found.push(exchanges);
    }
    found
}

/// Runs every exchange of one language, with a fresh runner for each page.
fn assert_transcripts_hold<Runner: FnMut(usize, &str) -> String>(
    pages: Vec<(PathBuf, String)>,
    language: &str,
    prompt: &str,
    start: fn() -> Runner,
) {
    let (mut count, mut faults) = (0, String::new());
    for (path, page) in pages {
        let mut run = start();
        for transcript in transcripts(&page, language, prompt) {
            for (place, Exchange { input, output }) in transcript.iter().enumerate() {
                let printed = run(place, input);
                count += 1;
                if printed.trim_end() != output.trim_end() {
                    faults += &format!("\n{}: {input}\n-- shown:\n{output}-- printed:\n{printed}", path.display());
                }
            }
        }
    }
    assert!(count > 0, "there is no {language} transcript");
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn sessions_print_what_the_manual_shows() {
    assert_transcripts_hold(pages(), "surmise", "> ", || {
        let mut session = surmise::Interpreter::new();
        move |place, input| {
            if place == 0 {
                session = surmise::Interpreter::new();
            }
            session.eval(input).unwrap_or_else(|error| error.to_string())
        }
    });
}

/// Runs commands in one scratch folder, with the programs on the path.
#[cfg(unix)]
fn shell() -> impl FnMut(usize, &str) -> String {
    let scratch = tempfile::tempdir().unwrap();
    move |_, command| {
        let programs = Path::new(env!("CARGO_BIN_EXE_surmise")).parent().unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("PATH=\"$PROGRAMS:$PATH\"; exec 2>&1; {command}")]);
        String::from_utf8(shell.env("PROGRAMS", programs).current_dir(&scratch).output().unwrap().stdout).unwrap()
    }
}

#[cfg(unix)]
#[test]
fn commands_print_what_the_manual_shows() {
    assert_transcripts_hold(pages(), "console", "$ ", shell);
}

/// The page's own comparison with the unsharded result then sees the shards that parallel made.
#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_by_gnu_parallel_merge_into_the_unsharded_result() {
    let with_parallel = pages().into_iter().filter(|(_, page)| page.contains(" needs-parallel"));
    let pages = with_parallel.map(|(path, page)| (path, page.replace(" needs-parallel", ""))).collect();
    assert_transcripts_hold(pages, "console", "$ ", shell);
}

#[test]
fn the_picture_in_the_readme_is_drawn_by_the_engine() {
    let scratch = tempfile::tempdir().unwrap();
    let (script, picture) = (scratch.path().join("picture.sur"), scratch.path().join("wythoff.svg"));
    std::fs::write(&script, r#"plot_losing(wythoff, 40, file = "wythoff.svg", title = "Where Wythoff's game loses")"#)
        .unwrap();
    surmise::Interpreter::new().eval_file(script).unwrap();
    assert_eq!(std::fs::read_to_string(picture).unwrap(), include_str!("../docs/wythoff.svg"));
}

#[test]
fn every_page_is_linked_and_every_link_has_its_file() {
    let mut linked = Vec::new();
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2)).collect();
        for target in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            if !target.is_empty() && !target.contains("://") {
                let file = path.with_file_name(target).canonicalize();
                linked.push(file.unwrap_or_else(|_| panic!("{} links to {target}", path.display())));
            }
        }
    }
    for (path, _) in pages().into_iter().filter(|(path, _)| !path.ends_with("README.md")) {
        assert!(linked.contains(&path.canonicalize().unwrap()), "nothing links to {}", path.display());
    }
}
