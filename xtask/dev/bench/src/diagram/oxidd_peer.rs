//! The textbook construction in OxiDD, on one thread.

use anyhow::Result;
use oxidd::bdd::{BDDFunction, BDDManagerRef, new_manager};
use oxidd::{BooleanFunction, Function, Manager, ManagerRef};

use super::textbook::{Logic, rules};
use super::{SIZE, time};

/// Enough that it never has to collect garbage.
const NODE_CAPACITY: usize = 1 << 24;
const CACHE_CAPACITY: usize = 1 << 20;
const ROOM: &str = "the manager has room";

/// Setting the manager up is left out of the time.
pub fn time_textbook() -> Result<f64> {
    let manager = new_manager(NODE_CAPACITY, CACHE_CAPACITY, 1);
    manager.with_manager_exclusive(|manager| manager.add_vars((SIZE * SIZE) as u32));
    time(|| rules(&manager, SIZE), BDDFunction::node_count)
}

impl Logic for BDDManagerRef {
    type Formula = BDDFunction;

    fn constant(&self, value: bool) -> BDDFunction {
        self.with_manager_shared(|manager| {
            if value {
                BDDFunction::t(manager)
            } else {
                BDDFunction::f(manager)
            }
        })
    }

    fn literal(&self, variable: usize, value: bool) -> BDDFunction {
        self.with_manager_shared(|manager| {
            if value {
                BDDFunction::var(manager, variable as u32).expect(ROOM)
            } else {
                BDDFunction::not_var(manager, variable as u32).expect(ROOM)
            }
        })
    }

    fn and(left: BDDFunction, right: BDDFunction) -> BDDFunction {
        left.and(&right).expect(ROOM)
    }

    fn or(left: BDDFunction, right: BDDFunction) -> BDDFunction {
        left.or(&right).expect(ROOM)
    }
}
