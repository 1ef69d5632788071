//! Puts the facts about a failure into its message.

use course::Work;
use protocol::Site;
use term::text::{WIDTH, shortened};

use crate::evidence::{Fact, Scene};
use crate::fact_kind::FactKind;
use crate::message::{self, Evidence, Excerpt, Marks, Message, Picture, Pointer};

/// The most telling fact of the call and that of the source, or two of either.
const MOST_SHOWN: usize = 2;

/// Shows the most telling of `facts` in `message`, and asks its question.
pub fn show_facts(message: &mut Message, facts: &[Fact], work: &Work) {
    let first_of = |is_from_source| {
        facts
            .iter()
            .position(|fact| fact.kind.is_from_source() == is_from_source)
    };
    let mut shown: Vec<usize> = [first_of(false), first_of(true)]
        .into_iter()
        .flatten()
        .collect();
    if shown.len() < MOST_SHOWN {
        shown = (0..facts.len().min(MOST_SHOWN)).collect();
    }
    shown.sort();
    message.evidence = shown
        .iter()
        .map(|&index| evidence(&facts[index], work))
        .collect();
    if let Some(scene) = shown.iter().find_map(|&index| facts[index].scene.as_ref()) {
        point_out(message, scene);
    }
    if let Some(fact) = leading(facts) {
        message.helps = vec![fact.asks.clone()];
    }
}

/// The fact whose question is best.
pub(super) fn leading(facts: &[Fact]) -> Option<&Fact> {
    let mut asking = facts.iter().filter(|fact| fact.kind != FactKind::Caller);
    let first = asking.next()?;
    if first.kind.is_inconclusive() {
        return asking
            .find(|fact| fact.kind.is_from_source())
            .or(Some(first));
    }
    Some(first)
}

pub(super) fn evidence(fact: &Fact, work: &Work) -> Evidence {
    Evidence {
        kind: Some(fact.kind),
        says: fact.says.clone(),
        excerpt: fact.site.as_ref().map(|site| excerpt(site, work)),
    }
}

/// A line of the student's, with its code.
pub fn excerpt(site: &Site, work: &Work) -> Excerpt {
    let code = work
        .text_of(&site.file)
        .lines()
        .nth(site.line.saturating_sub(1));
    Excerpt {
        file: work.shown(&site.file),
        line: site.line,
        code: shortened(code.unwrap_or_default().trim(), WIDTH),
    }
}

/// Marks the scene on the message's own picture of that board, or else adds one.
fn point_out(message: &mut Message, scene: &Scene) {
    let pointer = Some(Pointer {
        squares: scene.squares.clone(),
        legend: scene.legend.to_string(),
    });
    let wanted = message::rows(&scene.board);
    for picture in &mut message.pictures {
        if let Picture::Board { rows, marks, .. } = picture
            && *rows == wanted
        {
            marks.pointer = pointer;
            return;
        }
    }
    let marks = Marks {
        pointer,
        ..Marks::default()
    };
    message.pictures.push(Picture::board(
        &scene.board,
        marks,
        "its board at that moment",
    ));
}
