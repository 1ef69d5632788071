//! Exercises 11 to 13: domains, and the order of variables.

use protocol::Value;
use term::text::counted;

use super::told::{Told, around, first_difference, read, spaced, table};
use crate::message::{Message, Picture};

type Domains = Vec<Vec<usize>>;

/// The domains, the variable and its value.
pub(super) struct Propagate(pub(super) (Domains, usize, usize));

impl Propagate {
    /// Why `value` leaves the domain of `other`, if it does.
    fn attack(&self, other: usize, value: usize) -> Option<String> {
        let (_, variable, taken) = self.0;
        let distance = other.abs_diff(variable);
        if value == taken {
            Some("`value` itself".to_string())
        } else if value.abs_diff(taken) == distance {
            let sign = if value > taken { '+' } else { '-' };
            Some(format!("`value {sign} d`, at the distance d = {distance}"))
        } else {
            None
        }
    }

    fn setting(&self) -> String {
        format!("after variable {} takes the value {}", self.0.1, self.0.2)
    }

    fn wrong_domain(
        &self,
        other: usize,
        right: &[usize],
        actual: &[usize],
    ) -> (String, &'static str) {
        let extra = actual.iter().find(|value| !right.contains(value));
        let lost = right.iter().find(|value| !actual.contains(value));
        match (extra.map(|&value| (value, self.attack(other, value))), lost) {
            _ if other == self.0.1 => (
                format!("got the domain of variable {other} itself wrong"),
                "what should be left in the domain of the variable that takes the value?",
            ),
            (Some((value, Some(why))), _)
                if self
                    .0
                    .0
                    .get(other)
                    .is_some_and(|before| before.contains(&value)) =>
            {
                (
                    format!("left {value} in the domain of variable {other}. That is {why}"),
                    if other < self.0.1 {
                        "for this variable, which comes before `variable`, which three values does your code work out and remove?"
                    } else {
                        "for this variable, which three values does your code work out and remove?"
                    },
                )
            }
            (Some((value, _)), _) => (
                format!("put {value} into the domain of variable {other}"),
                "which domain does your code start from for this variable?",
            ),
            (None, Some(value)) => (
                format!(
                    "took {value} from the domain of variable {other}, although it is not attacked"
                ),
                "for this variable, which values does your code work out? Does it remove by value, or by index?",
            ),
            (None, None) => (
                format!("changed the order of the values of variable {other}, or repeated one"),
                "does your way of removing a value move the others?",
            ),
        }
    }
}

impl Told for Propagate {
    fn given(&self) -> Vec<Picture> {
        let (domains, variable, _) = &self.0;
        let rows = around(*variable, domains.len())
            .map(|other| [other.to_string(), spaced(&domains[other])]);
        vec![table(["variable", "domain"], rows)]
    }

    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message> {
        let (before, setting) = (&self.0.0, self.setting());
        let (right, actual): (Option<Domains>, Option<Domains>) = (read(right)?, read(actual)?);
        let (focus, fact, help) = match (&right, &actual) {
            (None, _) => {
                let is_emptied = |other: &usize| {
                    *other != self.0.1
                        && before[*other]
                            .iter()
                            .all(|&value| self.attack(*other, value).is_some())
                };
                let other = (0..before.len()).find(is_emptied)?;
                let help = if actual.as_ref()?.get(other).is_some_and(Vec::is_empty) {
                    "when does your code look for an empty domain, and in which list?"
                } else {
                    "for this variable, which three values does your code work out and remove?"
                };
                (
                    other,
                    format!("returned Some, but variable {other} has no value left"),
                    help,
                )
            }
            (Some(_), None) => (
                self.0.1,
                "returned None, but every variable has a value left".to_string(),
                "which domain does your code find empty, and what did it take from that one?",
            ),
            (Some(right), Some(actual)) if right.len() != actual.len() => (
                self.0.1,
                format!(
                    "returned {}, not {}",
                    counted(actual.len(), "domain"),
                    right.len()
                ),
                "does every variable get a domain in the answer, `variable` too?",
            ),
            (Some(right), Some(actual)) => {
                let other = first_difference(right, actual);
                let (fact, help) = self.wrong_domain(other, right.get(other)?, &actual[other]);
                (other, fact, help)
            }
        };
        let cell = |domains: &Option<Domains>, other: usize| {
            domains
                .as_ref()
                .and_then(|all| all.get(other))
                .map_or("-".to_string(), |domain| spaced(domain))
        };
        let rows = around(focus, before.len()).map(|other| {
            [
                other.to_string(),
                spaced(&before[other]),
                cell(&actual, other),
                cell(&right, other),
            ]
        });
        Some(
            Message::new(format!("{setting}, propagate {fact}"))
                .picture(table(["variable", "before", "yours", "right"], rows))
                .help(help),
        )
    }
}

/// The items.
pub(super) struct MiddleFirst(pub(super) Vec<usize>);

impl Told for MiddleFirst {
    fn given(&self) -> Vec<Picture> {
        Vec::new()
    }

    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message> {
        let (items, right, actual): (_, Vec<usize>, Vec<usize>) =
            (&self.0, read(right)?, read(actual)?);
        let times =
            |list: &[usize], item: &usize| list.iter().filter(|other| *other == item).count();
        let index = first_difference(&right, &actual);
        let (fact, help) = if let Some(item) = actual.iter().find(|item| !items.contains(item)) {
            (
                format!("returned {item}, which is none of the items"),
                "does your code hand back the items themselves, or numbers that it works out?",
            )
        } else if let Some(item) = items
            .iter()
            .find(|item| times(&actual, item) < times(items, item))
        {
            (
                format!("lost the item {item}"),
                "which half is it in, and does your loop get to the end of that half?",
            )
        } else if let Some(item) = items
            .iter()
            .find(|item| times(&actual, item) > times(items, item))
        {
            (
                format!("took the item {item} once too often"),
                "where does one half end, and where does the other begin?",
            )
        } else {
            let help = if index == 0 {
                "for a list of this length, where does your code split, and which item does it take first?"
            } else {
                "which way does your code go through each half, and whose turn is it here?"
            };
            (
                format!(
                    "put {} at index {index}, where {} belongs",
                    actual.get(index)?,
                    right.get(index)?
                ),
                help,
            )
        };
        let (left_half, right_half) = items.split_at(items.len().div_ceil(2));
        let halves = format!("{} | {}", spaced(left_half), spaced(right_half));
        let rows = [
            ["yours".to_string(), spaced(&actual)],
            ["right".to_string(), spaced(&right)],
        ];
        Some(
            Message::new(format!("middle_first {fact}"))
                .picture(table(["halves", &halves], rows))
                .help(help),
        )
    }
}

/// The domains, and the open variables.
pub(super) struct FirstFail(pub(super) (Domains, Vec<usize>));

impl FirstFail {
    fn picture(&self, variables: impl IntoIterator<Item = usize>) -> Picture {
        let (domains, open) = &self.0;
        let rows = variables.into_iter().filter_map(|variable| {
            let place = open.iter().position(|&other| other == variable);
            let place = place.map_or("not open".to_string(), |place| place.to_string());
            let domain = domains.get(variable)?;
            Some([
                variable.to_string(),
                place,
                domain.len().to_string(),
                spaced(domain),
            ])
        });
        table(["variable", "place in open", "values", "domain"], rows)
    }
}

impl Told for FirstFail {
    fn given(&self) -> Vec<Picture> {
        vec![self.picture(around(0, self.0.0.len()))]
    }

    fn wrong(&self, right: &Value, actual: &Value) -> Option<Message> {
        let (domains, open) = &self.0;
        let (right, actual): (Option<usize>, Option<usize>) = (read(right)?, read(actual)?);
        let size = |variable: usize| domains.get(variable).map(Vec::len);
        let (fact, help) = match (right, actual) {
            (None, _) => (
                format!("chose variable {}, but none is open", actual?),
                "what does your answer start as, before any variable is seen?",
            ),
            (Some(right), None) => (
                format!(
                    "returned None, but variable {right} is open, with {}",
                    counted(size(right)?, "value")
                ),
                "what does the first open variable have to beat, or pass, to become your best so far?",
            ),
            (Some(right), Some(chosen)) if open.get(chosen) == Some(&right) => (
                format!(
                    "returned {chosen}, but should choose variable {right}, whose place in `open` is {chosen}"
                ),
                "is your answer a variable, or a place in `open`?",
            ),
            (Some(_), Some(chosen)) if !open.contains(&chosen) => (
                format!("chose variable {chosen}, which is not open"),
                "which variables does your loop go through, and which number does it keep?",
            ),
            (Some(right), Some(chosen)) if size(right) == size(chosen) => (
                format!(
                    "chose variable {chosen}, but variable {right} has as few values and is earlier in `open`"
                ),
                "in which order does your code see them, and what does it do on a tie?",
            ),
            (Some(right), Some(chosen)) => (
                format!("chose variable {chosen}, but variable {right} has fewer values"),
                "which two numbers does your code compare for these, and is its best so far up to date?",
            ),
        };
        let mut variables: Vec<usize> = if around(0, domains.len()).len() == domains.len() {
            (0..domains.len()).collect()
        } else {
            right.into_iter().chain(actual).collect()
        };
        variables.sort();
        Some(
            Message::new(format!("first_fail {fact}"))
                .picture(self.picture(variables))
                .help(help),
        )
    }
}
