//! Puts the page before the student: on the whole terminal, or as a log where there is none.

use std::io::{self, Write};
use std::sync::mpsc::Sender;

use tui::event::KeyCode;

use super::event::Event;
use super::page::{self, Page, joined};
use super::state::State;
use crate::keyboard;
use crate::pager::{Pager, key_line};

const KEYS: &[(&str, &str)] = &[
    ("h", "hint"),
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
}

impl Display {
    /// Also starts to send what the student types.
    pub fn open(sender: Sender<Event>) -> anyhow::Result<Display> {
        let pager = Pager::open()?;
        if let Some(pager) = &pager {
            keyboard::send_keys(&pager.screen, sender);
        } else {
            term::say(LINES)?;
            keyboard::send_lines(sender);
        }
        Ok(Display {
            pager,
            shown: Page::default(),
            shown_progress: String::new(),
        })
    }

    /// `None` if there is no terminal.
    pub fn pager(&mut self) -> Option<&mut Pager> {
        self.pager.as_mut()
    }

    pub fn scroll(&mut self, key: KeyCode) {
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
        let footer = format!("{}\n{keys}", page::progress(state));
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
