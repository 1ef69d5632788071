//! What a program and all that it starts use, by Linux's `/proc`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

const TICKS_IN_A_SECOND: f64 = 100.0;

/// Times are in seconds. Memory is at its peak.
#[derive(Default)]
pub struct Usage {
    pub wall: f64,
    pub cpu: f64,
    pub own_cpu: f64,
    /// A page that two processes share counts twice.
    pub megabytes: f64,
    pub own_megabytes: f64,
}

pub fn of(command: &mut Command) -> Result<Usage> {
    let of_children = || seconds("self", 16).context("this benchmark needs Linux");
    let (before, started) = (of_children()?, Instant::now());
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let id = child.id().to_string();
    let mut usage = Usage::default();
    while child.try_wait()?.is_none() {
        usage.own_cpu = seconds(&id, 14).unwrap_or(usage.own_cpu);
        usage.own_megabytes = usage.own_megabytes.max(megabytes(&id, "VmHWM:"));
        usage.megabytes = usage
            .megabytes
            .max(megabytes_of_tree(&id))
            .max(usage.own_megabytes);
        thread::sleep(Duration::from_millis(50));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    usage.wall = started.elapsed().as_secs_f64();
    usage.cpu = of_children()? - before;
    Ok(usage)
}

/// User and system time, which are this field and the next in proc_pid_stat(5).
fn seconds(process: &str, field: usize) -> Option<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let ticks = stat.rsplit_once(") ")?.1.split(' ').skip(field - 3).take(2);
    let ticks: Option<f64> = ticks.map(|ticks| ticks.parse::<f64>().ok()).sum();
    Some(ticks? / TICKS_IN_A_SECOND)
}

fn megabytes(process: &str, label: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(label));
    let kilobytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok());
    kilobytes.unwrap_or_default() / 1024.0
}

fn megabytes_of_tree(process: &str) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter();
    let lists = threads
        .flatten()
        .flatten()
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let children: String = lists.collect();
    let below: f64 = children.split_whitespace().map(megabytes_of_tree).sum();
    megabytes(process, "VmRSS:") + below
}
