//! A running `cargo xtask watch`, timed from the save to the verdict on its screen.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use testkit::terminal::Terminal;

use super::clone::KitClone;
use crate::process::wall_seconds;

/// Long enough for clippy's advice, which follows a verdict, to be out of the way.
const PAUSE: Duration = Duration::from_secs(1);

pub struct Watch<'a> {
    kit: &'a KitClone,
    terminal: Terminal,
}

impl Watch<'_> {
    pub fn start(kit: &KitClone) -> Result<Watch<'_>> {
        wall_seconds(&mut kit.cargo("xtask watch --help"), 0)?;
        let mut terminal = Terminal::spawn(&kit.cargo("xtask watch"), 60, 100);
        terminal.wait_for("of 8 passed");
        Ok(Watch { kit, terminal })
    }

    pub fn save_to_verdict(&mut self, id: &str, is_right: bool) -> Result<f64> {
        // The opposite verdict first, so that the screen has to change.
        self.timed_save(id, !is_right)?;
        self.timed_save(id, is_right)
    }

    pub fn save_to_endless_loop(&mut self) -> Result<f64> {
        self.timed_save("01_rows", true)?;
        let start = Instant::now();
        self.kit
            .save_edited("01_rows", "pieces >= 2", "while pieces > 0 {}\n    false")?;
        self.terminal.wait_for("This loop did not end");
        Ok(start.elapsed().as_secs_f64())
    }

    fn timed_save(&mut self, id: &str, is_right: bool) -> Result<f64> {
        let [wanted, other] = [is_right, !is_right].map(|is_right| {
            if is_right {
                format!("{id} passed")
            } else {
                format!("{id} failed")
            }
        });
        let start = Instant::now();
        self.kit.save(id, is_right)?;
        self.terminal.wait_until(&wanted, |screen| {
            screen.contains(&wanted) && !screen.contains(&other)
        });
        let seconds = start.elapsed().as_secs_f64();
        thread::sleep(PAUSE);
        Ok(seconds)
    }
}
