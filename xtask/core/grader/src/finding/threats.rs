//! A threat function: the squares that it looked at, against those that decide the answer.

use std::rc::Rc;

use marking::asked_square;
use oracle::{Line, Square};
use protocol::{Action, Value};
use queens::Board;

use super::kind::FindingKind;
use super::model::{Finding, Run};
use super::words::{self, line_through};
use super::{quotes, table};
use crate::recording::{Effect, ProbeKind};

/// A square that the function learnt about, at a step of its own.
#[derive(Clone, Copy)]
struct Look {
    square: Square,
    step: usize,
}

struct Threat<'a> {
    run: Run<'a>,
    line: Line,
    board: &'a Board,
    asked: Option<Square>,
    /// Its own calls of `is_occupied`.
    looks: Vec<Look>,
    /// Its calls of the function that it rests on, each with a square of the line.
    questions: Vec<Look>,
    /// The step that gave its answer.
    last_step: usize,
}

pub(super) fn finding(run: Run, line: Line) -> Option<Finding> {
    let (Some(Value::Board(board)), &Value::Bool(said)) = (run.arguments.first(), run.answer()?)
    else {
        return None;
    };
    let recording = run.recording;
    let asked = asked_square(line, run.arguments);
    let pair = line.attacking_pair(board, asked);
    if pair.is_some() == said {
        return None;
    }
    let mut threat = Threat {
        run,
        line,
        board,
        asked,
        looks: Vec::new(),
        questions: questions(run, line, board),
        last_step: recording.last_step_of(0),
    };
    for used in recording
        .board_uses
        .iter()
        .filter(|used| run.own_step(used.step) == used.step)
    {
        match used.what.action {
            Action::Look(square) if used.what.board == *board => threat.looks.push(Look {
                square,
                step: used.step,
            }),
            Action::New | Action::Clone => {}
            // Then nothing shows which squares it used.
            _ => return Some(threat.by_other_means()),
        }
    }
    Some(match pair {
        _ if threat.looks.is_empty() && threat.questions.is_empty() => threat.no_look()?,
        Some(pair) if threat.looks.is_empty() => threat.missed_line(pair),
        Some(pair) => threat.missed_threat(pair),
        None => threat.false_threat(),
    })
}

fn questions(run: Run, line: Line, board: &Board) -> Vec<Look> {
    let recording = run.recording;
    let trusted = (0..recording.calls.len()).filter(|&call| run.is_trusted(call));
    let questions = trusted.filter_map(|call| {
        let (entry, function) = (
            &recording.steps[recording.calls[call].steps.start],
            &recording.calls[call].function,
        );
        let mut arguments = vec![Value::Board(board.clone())];
        for name in function.parameters.iter().skip(1) {
            arguments.push(Value::Number(entry.number(name)?.try_into().ok()?));
        }
        Some(Look {
            square: asked_square(line, &arguments)?,
            step: recording.calls[call].made_by?,
        })
    });
    questions.collect()
}

impl Threat<'_> {
    fn holds_a_piece(&self, (row, column): Square) -> bool {
        self.board.is_occupied(row, column)
    }

    /// Each square that it looked at and that is `wanted`, once, in order.
    fn squares(&self, wanted: impl Fn(Square) -> bool) -> Vec<Square> {
        let mut squares = Vec::new();
        for look in self.looks.iter().filter(|look| wanted(look.square)) {
            if !squares.contains(&look.square) {
                squares.push(look.square);
            }
        }
        squares
    }

    /// A finding at `step`, with the table of the loops in which it looks.
    fn finding(&self, kind: FindingKind, step: usize, says: String, question: &str) -> Finding {
        let recording = self.run.recording;
        let loop_of = |step: usize| {
            Some(Rc::as_ptr(
                &recording.start_of(recording.steps[step].turn?).probe,
            ))
        };
        let mut loops: Vec<_> = self
            .looks
            .iter()
            .chain(&self.questions)
            .filter_map(|look| loop_of(look.step))
            .collect();
        if loops.is_empty() {
            loops.extend(
                recording
                    .turns
                    .last()
                    .and_then(|turn| loop_of(self.run.own_step(turn.steps.start))),
            );
        }
        let turns = (0..recording.turns.len())
            .filter(|&turn| loops.contains(&Rc::as_ptr(&recording.start_of(turn).probe)));
        let mut finding = Finding::new(kind, step, says, question);
        finding.table = table::of_turns(self.run, &turns.collect::<Vec<_>>(), step);
        finding
    }

    /// The `break` or the `return` that ended a loop, if one did.
    fn early_exit(&self) -> Option<usize> {
        let recording = self.run.recording;
        let last_look = self
            .looks
            .iter()
            .chain(&self.questions)
            .map(|look| look.step)
            .max()?;
        (last_look..recording.steps.len()).find(|&step| {
            let probe = &recording.steps[step].probe;
            let leaves = matches!(probe.effect, Effect::Returns | Effect::Jumps)
                && probe.loops().next().is_some();
            leaves && self.run.own_step(step) == step
        })
    }

    /// The headers of the loops around a step, the innermost first.
    fn loops_around(&self, step: usize) -> Vec<usize> {
        let recording = self.run.recording;
        let starts = recording
            .turns_around(step)
            .map(|turn| recording.turns[turn].steps.start);
        let header = |start: usize| match recording.steps[start].kind() {
            ProbeKind::Enter => recording.cause_of_change(start),
            // Of a `while`, the test that ended it.
            _ => {
                let site = &recording.steps[start].probe.site;
                let is_its_test = |&later: &usize| {
                    recording.steps[later].outcome == Some(false)
                        && recording.steps[later].probe.site == *site
                };
                recording.on_from(start).find(is_its_test).unwrap_or(start)
            }
        };
        starts.map(header).collect()
    }

    /// The statements after a look that change the variables which it was made with.
    fn moves_after(&self, look: usize) -> impl Iterator<Item = usize> {
        let recording = self.run.recording;
        let read = &recording.steps[look].probe.reads;
        recording.on_from(look).skip(1).filter(move |&step| {
            let probe = &recording.steps[step].probe;
            probe.kind == ProbeKind::Statement && read.iter().any(|name| probe.assigns(name))
        })
    }

    fn by_other_means(&self) -> Finding {
        let question = "Follow this call on paper. Which of these values is the first that you did \
             not expect?";
        self.finding(FindingKind::Ending, self.last_step, String::new(), question)
            .quoting(self.run, [self.last_step])
    }

    fn no_look(&self) -> Option<Finding> {
        if self.board.size() == 0 {
            return None;
        }
        let says = "Your function returned before it looked at any square.".to_string();
        let question = "Which of these lines made your function return so early?";
        Some(
            self.finding(FindingKind::NoLook, self.last_step, says, question)
                .quoting(self.run, [self.last_step]),
        )
    }

    /// For a function that only asks about one line after another.
    fn missed_line(&self, pair: [Square; 2]) -> Finding {
        let wanted = line_through(self.line, pair[0]);
        if let Some(asked) = self
            .questions
            .iter()
            .find(|asked| self.line.joins(asked.square, pair[0]))
        {
            let says =
                format!("Your function asked about {wanted} and got true, but returned false.");
            let question = "What should happen as soon as one line has a threat?";
            return self
                .finding(FindingKind::SawTheThreat, asked.step, says, question)
                .quoting(self.run, [asked.step, self.last_step]);
        }
        let last = self.questions[self.questions.len() - 1];
        let mut asked: Vec<String> = Vec::new();
        for question in &self.questions {
            let name = match self.line {
                Line::Row | Line::Column => line_through(self.line, question.square),
                Line::Diagonal | Line::Antidiagonal => format!("{:?}", question.square),
            };
            if !asked.contains(&name) {
                asked.push(name);
            }
        }
        let says = format!(
            "Your function never asked about {wanted}, only about {}.",
            words::first_few(asked)
        );
        let question = match self.early_exit() {
            Some(_) => "Did your function know enough to answer when it left its loop?",
            None => "With which arguments would your function ask about that line?",
        };
        let steps = self
            .early_exit()
            .into_iter()
            .chain([last.step])
            .chain(self.loops_around(last.step));
        self.finding(FindingKind::MissedSquare, last.step, says, question)
            .quoting(self.run, steps)
    }

    fn missed_threat(&self, pair: [Square; 2]) -> Finding {
        let is_on_the_line = |square| self.line.joins(pair[0], square);
        let found = self.squares(|square| is_on_the_line(square) && self.holds_a_piece(square));
        let look_at = |square: Square| {
            self.looks
                .iter()
                .find(|look| look.square == square)
                .map(|look| look.step)
        };
        if let [.., _, last] = found[..] {
            let says = format!(
                "Your function found the pieces on {}, and still returned false.",
                words::squares(&found)
            );
            let question = "Why do these lines return false for those pieces?";
            let step = look_at(last).unwrap_or(self.last_step);
            let turn = self.run.recording.steps[step]
                .turn
                .map(|turn| self.run.recording.turns[turn].steps.end);
            let rest_of_the_turn = self
                .run
                .recording
                .on_from(step)
                .take_while(|&later| later < turn.unwrap_or(0))
                .last();
            let steps = [self.last_step]
                .into_iter()
                .chain(rest_of_the_turn)
                .chain([step]);
            return self
                .finding(FindingKind::SawTheThreat, step, says, question)
                .quoting(self.run, steps);
        }
        let missed = pair
            .into_iter()
            .find(|piece| !found.contains(piece))
            .unwrap_or(pair[1]);
        if let Some(finding) = self.stray(|_| true) {
            return finding;
        }
        let on_the_line = self.looks.iter().rfind(|look| is_on_the_line(look.square));
        let step = on_the_line
            .unwrap_or(&self.looks[self.looks.len() - 1])
            .step;
        let says = format!("Your function never looked at {missed:?}.");
        let question = match self.early_exit() {
            Some(_) => "Did your function know enough to answer when it left its loop?".to_string(),
            None => format!(
                "Which line of your code should look at {missed:?}? Why does that not \
                 happen?"
            ),
        };
        let first = self
            .looks
            .iter()
            .find(|look| is_on_the_line(look.square))
            .map(|look| look.step);
        let mut steps: Vec<usize> = self.early_exit().into_iter().collect();
        steps.extend(self.loops_around(step).first());
        steps.extend(quotes::setters(self.run, first.unwrap_or(step)).take(1));
        steps.extend(self.moves_after(step).take(2));
        steps.push(step);
        self.finding(FindingKind::MissedSquare, step, says, &question)
            .quoting(self.run, steps)
            .on(self.board.clone(), &[missed])
    }

    /// The first `wanted` look that is off the line, unless the function looks at every square
    /// and sorts them out afterwards.
    fn stray(&self, wanted: impl Fn(Square) -> bool) -> Option<Finding> {
        let asked = self.asked?;
        let size = self.board.size();
        let is_a_scan = self.squares(|_| true).len() > size.max(size * size / 2);
        let stray = self
            .looks
            .iter()
            .find(|look| !self.line.joins(asked, look.square) && wanted(look.square))?;
        if is_a_scan {
            return None;
        }
        let says = format!(
            "Your function looked at {:?}, which is not on {}.",
            stray.square,
            line_through(self.line, asked)
        );
        let question = "Which row and which column should this line look at in this turn?";
        let finding = self.finding(FindingKind::OffTheLine, stray.step, says, question);
        Some(
            finding
                .quoting(self.run, [stray.step])
                .on(self.board.clone(), &[stray.square]),
        )
    }

    fn false_threat(&self) -> Finding {
        if let Some(finding) = self.stray(|square| self.holds_a_piece(square)) {
            return finding;
        }
        let found = self.squares(|square| self.holds_a_piece(square));
        let looks: Vec<usize> = self
            .looks
            .iter()
            .filter(|look| found.contains(&look.square))
            .map(|look| look.step)
            .collect();
        if let ([piece], [first, second, ..], Some(_)) = (&found[..], &looks[..], self.asked) {
            let says = format!("Your function looked at the piece on {piece:?} more than once.");
            let question = "How many times does your code count that piece?";
            let finding = self.finding(FindingKind::LookedTwice, *second, says, question);
            let steps = [*second, *first]
                .into_iter()
                .chain(self.loops_around(*second).first().copied());
            return finding
                .quoting(self.run, steps)
                .on(self.board.clone(), &found);
        }
        let says = match found[..] {
            _ if self.looks.is_empty() => {
                "Every line that your function asked about had no threat.".to_string()
            }
            [] => "Your function found no piece, and still returned true.".to_string(),
            [piece] => {
                format!("Your function found only the piece on {piece:?}, and still returned true.")
            }
            _ => format!(
                "Your function found the pieces on {}, and returned true.",
                words::squares(&found)
            ),
        };
        let question = match found.len() {
            0 | 1 => "What do these lines have to find before the answer is true?",
            _ => "Why do these lines count those pieces together?",
        };
        let step = looks.last().copied().unwrap_or(self.last_step);
        self.finding(FindingKind::SawNoThreat, step, says, question)
            .quoting(self.run, [self.last_step])
    }
}
