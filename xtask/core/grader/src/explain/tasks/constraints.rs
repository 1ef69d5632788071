//! Exercises 11 to 13: domains, and the order of variables.

use protocol::Value;
use term::text::counted;

use super::call::{TaskCall, around, first_difference, read, spaced, table};
use crate::message::{Message, Picture};

type Domains = Vec<Vec<usize>>;

const WHICH_VALUES: &str = "Which values does your code remove from this domain?";

pub(super) struct Propagate {
    pub(super) domains: Domains,
    pub(super) variable: usize,
    pub(super) value: usize,
}

impl Propagate {
    /// Why `value` leaves the domain of `other`, if it does.
    fn attack(&self, other: usize, value: usize) -> Option<String> {
        let (variable, taken) = (self.variable, self.value);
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
        format!(
            "After variable {} takes the value {}",
            self.variable, self.value
        )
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
            _ if other == self.variable => (
                format!("returned a wrong domain for variable {other}"),
                "What should be left in the domain of the variable that takes the value?",
            ),
            (Some((value, Some(why))), _)
                if self
                    .domains
                    .get(other)
                    .is_some_and(|before| before.contains(&value)) =>
            {
                (
                    format!("left {value} in the domain of variable {other}. That is {why}"),
                    WHICH_VALUES,
                )
            }
            (Some((value, _)), _) => (
                format!("put {value} into the domain of variable {other}"),
                "Which domain does your code start from for this variable?",
            ),
            (None, Some(value)) => (
                format!(
                    "removed {value} from the domain of variable {other}, but that \
                     value is not attacked"
                ),
                WHICH_VALUES,
            ),
            (None, None) => (
                format!("changed the order of the values of variable {other}, or repeated one"),
                "Does your way of removing a value move the others?",
            ),
        }
    }
}

impl TaskCall for Propagate {
    fn given(&self) -> Vec<Picture> {
        let Propagate {
            domains, variable, ..
        } = self;
        let rows = around(*variable, domains.len())
            .map(|other| [other.to_string(), spaced(&domains[other])]);
        vec![table(["variable", "domain"], rows)]
    }

    fn explain(&self, right: &Value, actual: &Value) -> Option<Message> {
        let (before, setting) = (&self.domains, self.setting());
        let (right, actual): (Option<Domains>, Option<Domains>) = (read(right)?, read(actual)?);
        let (focus, fact, help) = match (&right, &actual) {
            (None, _) => {
                let is_emptied = |other: &usize| {
                    *other != self.variable
                        && before[*other]
                            .iter()
                            .all(|&value| self.attack(*other, value).is_some())
                };
                let other = (0..before.len()).find(is_emptied)?;
                let help = if actual.as_ref()?.get(other).is_some_and(Vec::is_empty) {
                    "When does your code look for an empty domain, and in which list?"
                } else {
                    WHICH_VALUES
                };
                (
                    other,
                    format!("returned Some, but variable {other} has no value left"),
                    help,
                )
            }
            (Some(_), None) => (
                self.variable,
                "returned None, but every variable has a value left".to_string(),
                "Which domain does your code find empty, and why?",
            ),
            (Some(right), Some(actual)) if right.len() != actual.len() => (
                self.variable,
                format!(
                    "returned {}, not {}",
                    counted(actual.len(), "domain"),
                    right.len()
                ),
                "Does every variable get a domain in the answer, `variable` too?",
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
            Message::new(format!("{setting}, propagate {fact}."))
                .picture(table(["variable", "before", "yours", "right"], rows))
                .help(help),
        )
    }
}

pub(super) struct MiddleFirst {
    pub(super) items: Vec<usize>,
}

impl TaskCall for MiddleFirst {
    fn given(&self) -> Vec<Picture> {
        Vec::new()
    }

    fn explain(&self, right: &Value, actual: &Value) -> Option<Message> {
        let (items, right, actual): (_, Vec<usize>, Vec<usize>) =
            (&self.items, read(right)?, read(actual)?);
        let times =
            |list: &[usize], item: &usize| list.iter().filter(|other| *other == item).count();
        let index = first_difference(&right, &actual);
        let (fact, help) = if let Some(item) = actual.iter().find(|item| !items.contains(item)) {
            (
                format!("returned {item}, which is not in `items`"),
                "Does your code return the items, or their indexes?",
            )
        } else if let Some(item) = items
            .iter()
            .find(|item| times(&actual, item) < times(items, item))
        {
            (
                format!("left out the item {item}"),
                "Which half is that item in? Does your loop reach the end of that half?",
            )
        } else if let Some(item) = items
            .iter()
            .find(|item| times(&actual, item) > times(items, item))
        {
            (
                format!("returned the item {item} too many times"),
                "Where does one half end, and where does the other begin?",
            )
        } else {
            let help = if index == 0 {
                "Where does your code split a list of this length? Which item comes first?"
            } else {
                "From which half should this item come, and from which end of that half?"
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
            Message::new(format!("middle_first {fact}."))
                .picture(table(["halves", &halves], rows))
                .help(help),
        )
    }
}

pub(super) struct FirstFail {
    pub(super) domains: Domains,
    pub(super) open: Vec<usize>,
}

impl FirstFail {
    fn picture(&self, variables: impl IntoIterator<Item = usize>) -> Picture {
        let FirstFail { domains, open } = self;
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
        table(["variable", "index in open", "values", "domain"], rows)
    }
}

impl TaskCall for FirstFail {
    fn given(&self) -> Vec<Picture> {
        vec![self.picture(around(0, self.domains.len()))]
    }

    fn explain(&self, right: &Value, actual: &Value) -> Option<Message> {
        let FirstFail { domains, open } = self;
        let (right, actual): (Option<usize>, Option<usize>) = (read(right)?, read(actual)?);
        let size = |variable: usize| domains.get(variable).map(Vec::len);
        let (fact, help) = match (right, actual) {
            (None, _) => (
                format!("chose variable {}, but none is open", actual?),
                "What does your function return when `open` is empty?",
            ),
            (Some(right), None) => (
                format!(
                    "returned None, but variable {right} is open, with {}",
                    counted(size(right)?, "value")
                ),
                "What does your code do with the first open variable?",
            ),
            (Some(right), Some(chosen)) if open.get(chosen) == Some(&right) => (
                format!(
                    "returned {chosen}, but should choose variable {right}, whose \
                     index in `open` is {chosen}"
                ),
                "Does your function return a variable, or an index into `open`?",
            ),
            (Some(_), Some(chosen)) if !open.contains(&chosen) => (
                format!("chose variable {chosen}, which is not open"),
                "Which variables does your code choose from?",
            ),
            (Some(right), Some(chosen)) if size(right) == size(chosen) => (
                format!(
                    "chose variable {chosen}, but variable {right} has the same \
                     number of values and is earlier in `open`"
                ),
                "Which variable does your code keep when two have the same number of values?",
            ),
            (Some(right), Some(chosen)) => (
                format!("chose variable {chosen}, but variable {right} has fewer values"),
                "Which two numbers does your code compare for these variables?",
            ),
        };
        let mut variables: Vec<usize> = if around(0, domains.len()).len() == domains.len() {
            (0..domains.len()).collect()
        } else {
            right.into_iter().chain(actual).collect()
        };
        variables.sort();
        Some(
            Message::new(format!("first_fail {fact}."))
                .picture(self.picture(variables))
                .help(help),
        )
    }
}
