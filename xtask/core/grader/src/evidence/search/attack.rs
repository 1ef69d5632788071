//! A try that leaves two pieces attacking each other, and is accepted anyway.

use oracle::{Line, Square};
use protocol::Value;
use term::text::listed;

use super::tries::{Search, Try};
use crate::evidence::fact::Fact;
use crate::evidence::words::{a_line, asked_about};
use crate::fact_kind::FactKind;
use crate::run::CallFailure;

/// Two pieces that attack each other after a try.
struct Attack<'a> {
    search: &'a Search<'a>,
    this: &'a Try<'a>,
    line: Line,
    pair: [Square; 2],
}

pub(super) fn at(
    search: &Search,
    index: usize,
    result: &Result<Value, CallFailure>,
) -> Option<Fact> {
    let this = &search.tries[index];
    if this.is_sound {
        return None;
    }
    let how = acceptance(search, index, result)?;
    let (line, pair) = match search.piece.attacker(&this.after, this.square) {
        Some((line, other)) => (line, [other, this.square]),
        None => search.piece.attack(&this.after)?,
    };
    let attack = Attack {
        search,
        this,
        line,
        pair,
    };
    let fact = attack
        .tested_too_early()
        .or_else(|| attack.reported(how))
        .or_else(|| attack.unchecked())
        .unwrap_or_else(|| attack.unexplained(how));
    Some(fact.on(&this.after, &pair, "attack each other"))
}

/// What the search did with the board of this try, if it did not reject it.
fn acceptance(
    search: &Search,
    index: usize,
    result: &Result<Value, CallFailure>,
) -> Option<&'static str> {
    let this = &search.tries[index];
    let next = search.tries.get(index + 1);
    if search.tests_as_it_goes && next.is_some_and(|next| *next.before() == this.after) {
        // Then the next try shows that this piece was left behind, which says more.
        let is_sibling = next.is_some_and(|next| search.lane.joins(next.square, this.square));
        return (!is_sibling).then_some("placed another piece");
    }
    match result {
        Ok(answer) if answer.board() == Some(&this.after) => Some("returned this board"),
        Ok(Value::Number(said))
            if this.is_full() && search.is_complete && !search.questions.is_empty() =>
        {
            let solutions = search
                .tries
                .iter()
                .filter(|other| other.is_solution())
                .count();
            let was_warned = search
                .questions_about(&this.after)
                .iter()
                .any(|question| question.answer());
            (*said > solutions as u64 && !was_warned).then_some("went on")
        }
        _ => None,
    }
}

impl Attack<'_> {
    fn sharing(&self) -> String {
        format!(
            "{:?} and {:?} share {}",
            self.pair[0],
            self.pair[1],
            a_line(self.line)
        )
    }

    fn tested_too_early(&self) -> Option<Fact> {
        let (search, square) = (self.search, self.this.square);
        if search.questions.first()?.index > search.tries[0].index {
            return None;
        }
        let about_before = search.questions_about(self.this.before());
        let early = about_before.into_iter().rfind(|question| {
            question.index < self.this.index
                && question.through.is_some()
                && question.covers(self.line, square)
                && !question.answer()
        })?;
        let says = format!(
            "it asked about {} before it placed {square:?}. With only {:?} there, the answer was false",
            asked_about(early.line, early.through),
            self.pair[0]
        );
        let asks =
            "a threat takes two pieces. At the moment that you ask, is the new piece on the board?";
        Some(Fact::new(FactKind::TestsBeforePlacing, says, asks).at(&early.step.site))
    }

    fn reported(&self, how: &str) -> Option<Fact> {
        let questions = self.search.questions_about(&self.this.after);
        let warning = questions.into_iter().find(|question| question.answer())?;
        let says = format!(
            "it asked about {}, was told of a threat, and still {how}",
            asked_about(warning.line, warning.through)
        );
        let asks = "true means that there is a threat. What does your code do with that answer, and with the others?";
        Some(Fact::new(FactKind::IgnoresThreat, says, asks).at(&warning.step.site))
    }

    fn unchecked(&self) -> Option<Fact> {
        self.search.questions.first()?;
        let questions = self.search.questions_about(&self.this.after);
        let Some(last) = questions.last() else {
            let says = format!(
                "{}, and it asked `crate::threats` nothing about this board",
                self.sharing()
            );
            let asks = "between placing this piece and accepting it, where is it tested?";
            return Some(Fact::new(FactKind::UncheckedLine, says, asks).at(&self.this.step.site));
        };
        let mut asked: Vec<String> = Vec::new();
        for question in &questions {
            let words = asked_about(question.line, question.through);
            if !asked.contains(&words) {
                asked.push(words);
            }
        }
        let says = format!(
            "{}, but on this board it asked only about {}",
            self.sharing(),
            listed(&asked)
        );
        let same_direction = questions.iter().find(|question| question.line == self.line);
        let asks = match same_direction {
            Some(_) => "which numbers does this call get, and in which order?".to_string(),
            None => format!(
                "along which lines does a {} attack, and which of them does your test always reach?",
                self.search.piece.name()
            ),
        };
        Some(
            Fact::new(FactKind::UncheckedLine, says, asks)
                .at(&same_direction.unwrap_or(last).step.site),
        )
    }

    fn unexplained(&self, how: &str) -> Fact {
        let says = format!("{}, and it still {how}", self.sharing());
        let asks = "put in the numbers of these two squares: what in your code should have refused the second?";
        Fact::new(FactKind::BuildsOnAttack, says, asks).at(&self.this.step.site)
    }
}
