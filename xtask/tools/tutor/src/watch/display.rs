//! Puts the page before the student: on the whole terminal, or as a log where there is none.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

use anyhow::Context;
use tui::event::KeyCode;

use super::editor;
use super::event::Event;
use super::page::{self, Page, joined};
use super::state::State;
use crate::keyboard::{self, Input};
use crate::pager::{Pager, key_line};

const KEYS: &[(&str, &str)] = &[
    ("h", "hint"),
    ("e", "edit"),
    ("t", "trace"),
    ("l", "list"),
    ("n", "next"),
    ("r", "run again"),
    ("q", "quit"),
];
const LIST_KEYS: &[(&str, &str)] = &[
    ("↑ ↓", "choose"),
    ("Enter", "go there"),
    ("l", "back"),
    ("q", "quit"),
];
const LINES: &str = "\
Watching your exercises. Type a letter or an exercise's number, then Enter:
h hint, t trace, l list, n next, r run again, q quit.";

pub struct Display {
    pager: Option<Pager>,
    shown: Page,
    shown_progress: String,
    /// Why the editor did not open. It stands in the footer until the next key.
    editor_error: Option<String>,
}

impl Display {
    /// Also starts to send what the student types.
    pub fn open(sender: Sender<Event>) -> anyhow::Result<Display> {
        let pager = Pager::open()?;
        if let Some(pager) = &pager {
            keyboard::on_input(&pager.screen, move |input| {
                if input == Input::Key(KeyCode::Char('e')) {
                    // Waiting here leaves the keyboard to an editor that runs in the terminal.
                    let (editing, finished) = mpsc::channel();
                    let _ = sender.send(Event::Edit(editing));
                    let _ = finished.recv();
                } else {
                    let _ = sender.send(Event::Input(input));
                }
            });
        } else {
            term::say(LINES)?;
            keyboard::on_line(move |input| drop(sender.send(Event::Input(input))));
        }
        Ok(Display {
            pager,
            shown: Page::default(),
            shown_progress: String::new(),
            editor_error: None,
        })
    }

    /// `None` if there is no terminal.
    pub fn pager(&mut self) -> Option<&mut Pager> {
        self.pager.as_mut()
    }

    /// Returns when the editor's command ends.
    pub fn edit(&mut self, state: &State) {
        let (Some(pager), Some(index)) = (&self.pager, state.current().or(state.passed())) else {
            return;
        };
        let command = editor::command(&state.grader.course().root, &state.entries[index]);
        let result = command.and_then(|mut command| {
            let lent = pager.screen.lend_to(&mut command);
            lent.with_context(|| {
                let name = command.get_program().display();
                format!("The editor `{name}` did not start. Set EDITOR to another")
            })
        });
        self.editor_error = result.err().map(|error| format!("{error}."));
    }

    /// Puts `text` in the footer until the next drawing, to explain a wait.
    pub fn announce(&mut self, text: &str) -> io::Result<()> {
        match &mut self.pager {
            Some(pager) => pager.draw(&joined(&self.shown.sections()), &format!("{text}\n ")),
            None => writeln!(io::stdout(), "\n{text}"),
        }
    }

    pub fn scroll(&mut self, key: KeyCode) {
        self.editor_error = None;
        if let Some(pager) = &mut self.pager {
            pager.scroll(key);
        }
    }

    pub fn show(&mut self, state: &State) -> io::Result<()> {
        let page = Page::of(state);
        let Some(pager) = &mut self.pager else {
            return self.log(state, page);
        };
        if let Some(cursor) = state.cursor {
            pager.reveal_after(&page::list(state)[..cursor].join("\n"));
        } else if page.main != self.shown.main && state.hints_wanted == 0 {
            pager.scroll_past("");
        } else if page.hints != self.shown.hints {
            // As far as it goes: the newest hint is the last.
            pager.scroll_past(&joined(&page.sections()[..3]));
        }
        let keys = key_line(state.cursor.map_or(KEYS, |_| LIST_KEYS));
        let footer = format!(
            "{}\n{keys}",
            self.editor_error
                .clone()
                .unwrap_or_else(|| page::progress(state))
        );
        pager.draw(&joined(&page.sections()), &footer)?;
        self.shown = page;
        Ok(())
    }

    /// Prints only what is new. The list and the progress bar wait until they are whole.
    fn log(&mut self, state: &State, page: Page) -> io::Result<()> {
        let is_idle = state.next_job().is_none();
        if state.cursor.is_some() && !is_idle {
            return Ok(());
        }
        let progress = page::progress(state);
        let sections = page.sections().into_iter().zip(self.shown.sections());
        let mut news: Vec<_> = sections
            .filter(|(now, was)| now != was)
            .map(|(now, _)| now)
            .collect();
        if is_idle && progress != self.shown_progress {
            self.shown_progress.clone_from(&progress);
            news.push(&progress);
        }
        let news = joined(&news);
        self.shown = page;
        if news.is_empty() {
            Ok(())
        } else {
            writeln!(io::stdout(), "\n{news}")
        }
    }
}
