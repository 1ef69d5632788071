//! A machine that fails at random: a launcher that sabotages what it starts, and a cache that rots.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use fastrand::Rng;

use crate::{Checkout, files_under};

/// Shell commands that run just before the compiler or a test does. A student's process may
/// start no other, so these are all built into the shell.
const FAULTS: [&str; 9] = [
    "kill -KILL $$",
    "kill -TERM $$",
    // The dynamic loader's status when it cannot map a library.
    "exit 127",
    // A full disk, and one that is nearly full.
    "trap '' XFSZ; ulimit -f 0",
    "trap '' XFSZ; ulimit -f 8",
    "PATH=\"$machine/no linker\"",
    "PATH=\"$machine/killed linker\"",
    "PATH=\"$machine/starved linker\"",
    // Too little memory to get going.
    "ulimit -v 12000",
];

/// Each start of a process takes the next free number, and runs the fault of that number.
const LAUNCHER: &str = r#"#!/bin/sh
machine=${0%/*}
while [ $# -gt 0 ] && [ "$1" != -- ]; do shift; done
[ $# = 0 ] && exit
shift
if [ -e calls ] || [ -e __work ]; then
    set -C
    number=0
    until true 2>/dev/null >"$machine/plan/$number.taken"; do number=$((number + 1)); done
    [ -e "$machine/plan/$number" ] && . "$machine/plan/$number"
fi
exec "$@"
"#;

/// Its files are in `machine/` in a copy of the course.
pub struct FaultyMachine<'a> {
    checkout: &'a Checkout,
    random: Rng,
}

impl FaultyMachine<'_> {
    /// A machine that is sound for now. The same seed plans the same faults.
    pub fn new(checkout: &Checkout, seed: u64) -> FaultyMachine<'_> {
        for (name, script) in [
            ("launcher", LAUNCHER),
            ("killed linker/cc", "#!/bin/sh\nkill -KILL $$\n"),
            (
                "starved linker/cc",
                "#!/bin/sh\necho 'cc: cannot fork' >&2; exit 1\n",
            ),
        ] {
            let name = format!("machine/{name}");
            let path = checkout.write(&name, script).path(&name);
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        let machine = FaultyMachine {
            checkout,
            random: Rng::with_seed(seed),
        };
        machine.mend();
        machine
    }

    /// Makes one of the kit's programs use this machine's launcher and cache.
    pub fn host<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("QUEENS_LAUNCHER", self.checkout.path("machine/launcher"));
        command.env("QUEENS_CACHE", self.checkout.path("machine/cache"))
    }

    /// Stops the faults. What they damaged stays damaged.
    pub fn mend(&self) {
        let plan = self.checkout.path("machine/plan");
        let _ = fs::remove_dir_all(&plan);
        fs::create_dir_all(plan).unwrap();
    }

    /// Plans faults for the processes to come, from a few to a great many.
    pub fn sabotage(&mut self) {
        self.mend();
        let one_in = self.random.usize(2..8);
        for number in 0..200 {
            if self.random.usize(..one_in) == 0 {
                let fault = self.random.choice(FAULTS).unwrap();
                self.checkout
                    .write(&format!("machine/plan/{number}"), fault);
            }
        }
    }

    /// Deletes one file in `folder`, cuts it short, or flips one of its bits.
    pub fn damage_a_file_in(&mut self, folder: &str) {
        let folder = self.checkout.path(folder);
        let Some(name) = self.random.choice(files_under(&folder)) else {
            return;
        };
        let path = folder.join(name);
        let mut bytes = fs::read(&path).unwrap();
        let place = self.random.usize(..bytes.len().max(1));
        match (self.random.u8(..3), bytes.get_mut(place)) {
            (0, Some(byte)) => *byte ^= 1 << self.random.u8(..8),
            (1, _) => bytes.truncate(place),
            _ => return fs::remove_file(path).unwrap(),
        }
        fs::write(path, bytes).unwrap();
    }
}
