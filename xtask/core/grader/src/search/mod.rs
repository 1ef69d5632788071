//! A solver's recording as a search: which squares hold a piece at each step, whatever
//! variable holds them, and the tree that those placements make.

mod choices;
mod model;
mod variables;

pub use self::model::{Move, Node, Placement, Puzzle, Search, is_within};
use crate::recording::Recording;

impl Search {
    /// `None` if the recording cannot be read as a search. A variable that holds the placement is
    /// the best evidence. Failing that, each open recursive call has made one choice.
    pub fn read(recording: &Recording, puzzle: Puzzle) -> Option<Search> {
        if recording.has_threads {
            return None;
        }
        let choices = choices::read(recording, &puzzle);
        let readings = variables::readings(recording, &puzzle, choices.as_ref());
        let searches = readings.into_iter().filter_map(|reading| {
            let mut search = Search::of(recording, puzzle.clone(), &reading.placements);
            search.variable = Some(reading.name.to_string());
            Some((reading.evidence(recording, &search)?, search))
        });
        let by_choices = || {
            Some(Search::of(
                recording,
                puzzle.clone(),
                &choices.as_ref()?.placements,
            ))
        };
        let mut search = searches
            .max_by_key(|(evidence, search)| (*evidence, search.nodes.len()))
            .map(|(_, search)| search)
            .or_else(by_choices)?;
        search.first_index = choices.map_or(0, |choices| choices.first_index);
        Some(search)
    }
}
