//! Turns the steps of a recording into frames, and keeps the stack of calls meanwhile.

use grader::evidence::Fact;
use grader::message::LARGEST_DRAWN;
use protocol::{BoardStep, Site, Step, Variable};
use term::text::printable;

use super::board_view::BoardView;
use super::model::{Call, Frame, Position, Tone, Trace};

/// A longer argument appears in a call's title by its name.
const LONGEST_ARGUMENT: usize = 8;

/// A call that has not returned, as it was at its last step.
#[derive(Clone, Default)]
struct Open {
    call: Option<usize>,
    position: Option<Position>,
    variables: Vec<Variable>,
}

pub struct Frames<'a> {
    pub trace: Trace,
    /// The names of `trace.files`.
    pub file_names: &'a [String],
    /// Whether numbers are shown in binary too.
    pub shows_bits: bool,
}

impl Frames<'_> {
    /// Marks the step that `fact` is about.
    pub fn build(
        mut self,
        steps: &[Step],
        mut view: Box<dyn BoardView + '_>,
        fact: Option<&Fact>,
    ) -> Trace {
        let mut opening = view.opening();
        opening.position = steps
            .iter()
            .find_map(site_of)
            .and_then(|site| self.position(site));
        self.trace.frames.push(opening);
        let mut stack: Vec<Open> = Vec::new();
        let mut candidates: Vec<(usize, &BoardStep)> = Vec::new();
        for step in steps {
            let index = self.trace.frames.len();
            let mut frame = match step {
                Step::Board(step) if step.board.size() > LARGEST_DRAWN => continue,
                Step::Board(step) => {
                    let Some(frame) = view.frame(step, index) else {
                        continue;
                    };
                    candidates.push((index, step));
                    frame
                }
                Step::Enter(name, _, parameters) => {
                    let title = title(name, parameters);
                    let parent = stack.last().and_then(|open| open.call);
                    stack.push(Open {
                        call: Some(self.trace.calls.len()),
                        position: None,
                        variables: self.shown(parameters),
                    });
                    let frame = self.on_the_same_board(format!("call {title}"));
                    self.trace.calls.push(Call {
                        title,
                        parent,
                        end: None,
                        result: None,
                    });
                    frame
                }
                Step::Statement(site, variables) => {
                    let Some(open) = stack.last_mut() else {
                        continue;
                    };
                    open.variables = self.shown(variables);
                    Frame {
                        is_statement: true,
                        ..self.on_the_same_board(format!("line {} is next", site.line))
                    }
                }
                Step::Leave(result) => {
                    let Some(call) = stack.last().and_then(|open| open.call) else {
                        continue;
                    };
                    let call = &mut self.trace.calls[call];
                    (call.end, call.result) = (Some(index), result.as_deref().map(printable));
                    let caption = match &call.result {
                        Some(result) => format!("{} returns {result}", call.title),
                        None => format!("{} returns", call.title),
                    };
                    self.on_the_same_board(caption)
                }
            };
            let position = site_of(step).and_then(|site| self.position(site));
            if let Some(open) = stack.last_mut() {
                open.position = position.or(open.position);
            }
            let open = stack.last().cloned().unwrap_or_default();
            (frame.position, frame.call, frame.depth) =
                (position.or(open.position), open.call, stack.len());
            if let Step::Leave(_) = step {
                // What was last read may have changed since.
                stack.pop();
            } else {
                frame.variables = open.variables;
            }
            self.trace.frames.push(frame);
        }
        if let Some(index) = fact.and_then(|fact| step_of(fact, &candidates)) {
            self.trace.frames[index].tone = Tone::Suspect;
        }
        view.finish(&mut self.trace);
        self.trace
    }

    fn position(&self, site: &Site) -> Option<Position> {
        let file = self.file_names.iter().position(|name| *name == site.file)?;
        Some(Position {
            file,
            line: site.line,
        })
    }

    fn on_the_same_board(&self, caption: String) -> Frame {
        let last = &self.trace.frames[self.trace.frames.len() - 1];
        Frame {
            caption,
            board: last.board.clone(),
            clashing: last.clashing.clone(),
            node: last.node,
            ..Frame::default()
        }
    }

    fn shown(&self, variables: &[Variable]) -> Vec<Variable> {
        let with_bits = |value: &str| match value.parse::<u64>() {
            Ok(number) if self.shows_bits && number > 1 => format!("{number} = {number:#b}"),
            _ => printable(value),
        };
        variables
            .iter()
            .map(|(name, value)| (printable(name), with_bits(value)))
            .collect()
    }
}

fn site_of(step: &Step) -> Option<&Site> {
    match step {
        Step::Board(BoardStep { site, .. })
        | Step::Enter(_, site, _)
        | Step::Statement(site, _) => Some(site),
        Step::Leave(_) => None,
    }
}

fn title(name: &str, parameters: &[Variable]) -> String {
    let arguments = parameters.iter().map(|(name, value)| {
        if value.len() <= LONGEST_ARGUMENT {
            value.as_str()
        } else {
            name
        }
    });
    printable(&format!(
        "{name}({})",
        arguments.collect::<Vec<_>>().join(", ")
    ))
}

/// The frame that is at the fact's line and makes its board, or else is on that board.
fn step_of(fact: &Fact, steps: &[(usize, &BoardStep)]) -> Option<usize> {
    let scene = fact.scene.as_ref()?;
    let mut matching = steps.iter().filter(|(_, step)| {
        Some(&step.site) == fact.site.as_ref()
            && (step.board == scene.board || step.after() == scene.board)
    });
    let names_a_square = |step: &BoardStep| {
        step.action
            .square()
            .is_some_and(|square| scene.squares.contains(&square))
    };
    let best = matching.clone().find(|(_, step)| names_a_square(step));
    let making = matching.clone().find(|(_, step)| step.board != scene.board);
    making
        .or(best)
        .or_else(|| matching.next_back())
        .map(|(index, _)| *index)
}
