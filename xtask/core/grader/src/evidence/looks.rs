//! A threat function: the squares that it looked at, against those that decide the answer.

use marking::asked_square;
use oracle::{Line, Square};
use protocol::{Action, BoardStep, Site, Value};
use queens::Board;

use super::fact::Fact;
use super::words::{self, a_line, line_through};
use crate::fact_kind::FactKind;

/// The calls of `is_occupied` on the board that the function was given.
struct Looks<'a> {
    line: Line,
    board: &'a Board,
    /// In order, and never empty.
    looks: Vec<(Square, &'a Site)>,
}

/// `answer` is `None` unless `steps` are all that the call did.
pub(super) fn facts(
    line: Line,
    arguments: &[Value],
    steps: &[&BoardStep],
    answer: Option<&Value>,
) -> Vec<Fact> {
    let (Some(Value::Board(board)), Some(&Value::Bool(said))) = (arguments.first(), answer) else {
        return Vec::new();
    };
    let mut looks = Vec::new();
    for step in steps {
        match step.action {
            Action::Look(square) if step.board == *board => looks.push((square, &step.site)),
            Action::New | Action::Clone | Action::Place(_) | Action::Remove(_) => {}
            // It reads the board in a way that hides which squares it used.
            Action::Look(_) | Action::Pieces | Action::Threat(..) => {
                return by_other_means(line, board, step, said)
                    .into_iter()
                    .collect();
            }
        }
    }
    if looks.is_empty() {
        return no_look(board, said).into_iter().collect();
    }
    let looks = Looks { line, board, looks };
    let asked = asked_square(line, arguments);
    match (line.attacking_pair(board, asked), asked) {
        (Some(pair), _) => looks.missed_threat(pair, asked),
        (None, Some(asked)) => looks.false_threat_on_line(asked),
        (None, None) => vec![looks.false_threat_anywhere()],
    }
}

fn no_look(board: &Board, said: bool) -> Option<Fact> {
    (board.size() > 0).then(|| {
        Fact::new(
            FactKind::NoLook,
            format!("it said {said} without looking at any square"),
            "for this call, which range is empty, or which condition lets it answer before it looks?",
        )
    })
}

fn by_other_means(line: Line, board: &Board, step: &BoardStep, said: bool) -> Option<Fact> {
    if step.board != *board {
        return None;
    }
    let pieces: Vec<Square> = board.pieces().collect();
    let fact = match step.action {
        Action::Threat(other, through) if other != line => Fact::new(
            FactKind::OtherDirection,
            format!(
                "it asked `crate::threats` about {}",
                words::asked_about(other, through)
            ),
            format!(
                "what can that tell about {} of the same board?",
                a_line(line)
            ),
        ),
        Action::Pieces if !pieces.is_empty() => Fact::new(
            FactKind::ListedPieces,
            format!(
                "`pieces()` gave it {}, each as (row, column)",
                words::squares(&pieces)
            ),
            format!(
                "put in the numbers: what does your test for the same {} give, and how does that become {said}?",
                line.name()
            ),
        ),
        _ => return None,
    };
    Some(fact.at(&step.site))
}

impl Looks<'_> {
    /// Each square that it looked at and that is `wanted`, once, in order.
    fn squares(&self, wanted: impl Fn(Square) -> bool) -> Vec<Square> {
        let mut squares = Vec::new();
        for &(square, _) in &self.looks {
            if wanted(square) && !squares.contains(&square) {
                squares.push(square);
            }
        }
        squares
    }

    fn holds_a_piece(&self, (row, column): Square) -> bool {
        self.board.is_occupied(row, column)
    }

    fn sites_of(&self, square: Square) -> Vec<&Site> {
        let looks = self.looks.iter().filter(|(other, _)| *other == square);
        looks.map(|(_, site)| *site).collect()
    }

    fn last_site(&self) -> &Site {
        self.looks[self.looks.len() - 1].1
    }

    fn missed_threat(&self, pair: [Square; 2], asked: Option<Square>) -> Vec<Fact> {
        let is_on_line = |square| self.line.joins(pair[0], square);
        let found = self.squares(|square| is_on_line(square) && self.holds_a_piece(square));
        if found.len() >= 2 {
            let fact = Fact::new(
                FactKind::SawTheThreat,
                format!(
                    "it found the pieces on {}, and still said false",
                    words::squares(&found)
                ),
                "what changes each time it finds a piece, and how does that reach the answer?",
            );
            return vec![fact.at(self.sites_of(found[1])[0])];
        }
        let missed: Vec<Square> = self
            .board
            .pieces()
            .filter(|&piece| is_on_line(piece) && !found.contains(&piece))
            .collect();
        let missed = match asked {
            Some(_) => self.missed_squares(&missed, asked),
            None => self.missed_line(&missed),
        };
        let missed = missed.at(self.last_site());
        asked
            .and_then(|asked| self.off_the_line(asked))
            .into_iter()
            .chain([missed])
            .collect()
    }

    fn missed_squares(&self, missed: &[Square], asked: Option<Square>) -> Fact {
        let seen = self.squares(|square| self.line.joins(missed[0], square));
        let all = self.squares(|_| true);
        let mut says = format!("it never looked at {}", words::squares(missed));
        if seen == all {
            says += &format!(", only at {}", words::squares(&seen));
        }
        let fact = Fact::new(
            FactKind::MissedSquare,
            says,
            self.question_about_walk(missed[0], &seen, asked),
        );
        fact.on(self.board, missed, "never looked at")
    }

    /// Squares of one line compare in the order in which they lie on it.
    fn question_about_walk(
        &self,
        missed: Square,
        seen: &[Square],
        asked: Option<Square>,
    ) -> &'static str {
        let (Some(&first), Some(&last)) = (seen.first(), seen.last()) else {
            return "for this call, where does your walk start, and how does it move on?";
        };
        let line = self.line.squares(missed, self.board.size());
        let starts_at_an_end = [line[0], line[line.len() - 1]].contains(&first);
        let is_diagonal = matches!(self.line, Line::Diagonal | Line::Antidiagonal);
        if seen.iter().any(|&square| square < missed) && seen.iter().any(|&square| square > missed)
        {
            "how far does each step go, and where does each of your loops start?"
        } else if is_diagonal && Some(first) == asked && !(starts_at_an_end && seen.len() > 1) {
            "the line goes both ways from the square. Where does your walk start, and where does it stop?"
        } else if starts_at_an_end || (first != last && (first < last) == (last < missed)) {
            "what keeps your walk from the rest of the line: a range, a condition, or an early return?"
        } else {
            "where does your walk start, and where does it stop?"
        }
    }

    fn missed_line(&self, missed: &[Square]) -> Fact {
        let seen = self.squares(|square| self.line.joins(missed[0], square));
        if !seen.is_empty() {
            let says = format!(
                "of {} it looked only at {}, never at {}",
                line_through(self.line, missed[0]),
                words::squares(&seen),
                words::squares(missed)
            );
            let asks = "which squares do your loops reach, and what ends them or returns early?";
            return Fact::new(FactKind::MissedSquare, says, asks).on(
                self.board,
                missed,
                "never looked at",
            );
        }
        let says = format!(
            "it never looked along {}, only at {}",
            line_through(self.line, missed[0]),
            words::squares(&self.squares(|_| true))
        );
        let asks = format!(
            "which {}s does your loop ask about, and what ends it or returns early?",
            self.line.name()
        );
        Fact::new(FactKind::MissedSquare, says, asks).on(self.board, missed, "never looked at")
    }

    fn off_the_line(&self, asked: Square) -> Option<Fact> {
        let strays = self.squares(|square| !self.line.joins(asked, square));
        let first = *strays.first()?;
        let all = self.squares(|_| true);
        let wanted = line_through(self.line, asked);
        let followed = Line::ALL
            .into_iter()
            .find(|line| all.len() > 1 && all.iter().all(|&square| line.joins(first, square)));
        let says = match followed {
            Some(line) => format!(
                "it looked along {}, not along {wanted}",
                line_through(line, first)
            ),
            None => format!("it looked at {}, off {wanted}", words::squares(&strays)),
        };
        let asks = "put in the numbers of this call: which row and which column does this line ask about each time?";
        Some(
            Fact::new(FactKind::OffTheLine, says, asks)
                .at(self.sites_of(first)[0])
                .on(self.board, &strays, "looked at, but off the line"),
        )
    }

    fn false_threat_on_line(&self, asked: Square) -> Vec<Fact> {
        let found = self.squares(|square| self.holds_a_piece(square));
        let strays: Vec<Square> = found
            .iter()
            .copied()
            .filter(|&piece| !self.line.joins(asked, piece))
            .collect();
        if let Some(&first) = strays.first() {
            let says = format!(
                "it looked at {}, off {}, and found a piece",
                words::squares(&strays),
                line_through(self.line, asked)
            );
            let asks = "put in the numbers of this call: how does your code decide which squares are on the line?";
            let fact = Fact::new(FactKind::OffTheLine, says, asks).at(self.sites_of(first)[0]);
            return vec![fact.on(self.board, &strays, "looked at, but off the line")];
        }
        if let [piece] = found[..]
            && let [first, second, more @ ..] = &self.sites_of(piece)[..]
        {
            let mut says = match more.len() {
                0 => format!("it looked at {piece:?} twice"),
                more => format!("it looked at {piece:?} {} times", more + 2),
            };
            if first != second && first.file == second.file {
                says += &format!(
                    ": first on line {}, and again on line {}",
                    first.line, second.line
                );
            }
            let fact = Fact::new(
                FactKind::LookedTwice,
                says,
                "how often does that one piece get counted?",
            );
            return vec![
                fact.at(second)
                    .on(self.board, &[piece], "looked at more than once"),
            ];
        }
        vec![self.false_threat_anywhere()]
    }

    fn false_threat_anywhere(&self) -> Fact {
        let found = self.squares(|square| self.holds_a_piece(square));
        let name = self.line.name();
        let (what, asks) = match found[..] {
            [] => (
                "no piece".to_string(),
                "what does it count, and which way round is the test that gives true?".to_string(),
            ),
            [piece] => (
                format!("only one piece, on {piece:?}"),
                "how many pieces make a threat, and what has your code counted by then?"
                    .to_string(),
            ),
            _ => (
                format!(
                    "the pieces on {}, which share no {name}",
                    words::squares(&found)
                ),
                format!(
                    "why does your code count them together? What happens to its count from one {name} to the next?"
                ),
            ),
        };
        let says = format!("when it said true, it had found {what}");
        Fact::new(FactKind::SawNoThreat, says, asks).at(self.last_site())
    }
}
