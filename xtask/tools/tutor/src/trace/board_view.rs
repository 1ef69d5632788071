//! What a trace shows of the code's uses of `Board`.

use protocol::BoardStep;

use super::model::{Frame, Trace};

pub trait BoardView {
    /// The frame before anything happens.
    fn opening(&self) -> Frame;

    /// The frame at this `index` for a step, if the step is worth one.
    fn frame(&mut self, step: &BoardStep, index: usize) -> Option<Frame>;

    /// Adds what is known only at the end.
    fn finish(self: Box<Self>, trace: &mut Trace);
}

/// For code that changes no board. It may still be given one.
pub struct Still(pub Frame);

impl BoardView for Still {
    fn opening(&self) -> Frame {
        self.0.clone()
    }

    fn frame(&mut self, _: &BoardStep, _: usize) -> Option<Frame> {
        None
    }

    fn finish(self: Box<Self>, _: &mut Trace) {}
}
