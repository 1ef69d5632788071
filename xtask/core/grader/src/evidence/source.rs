//! Facts in the source of a failing function, and of the helpers that it reaches.

use course::syntax::{self, Definition, Token};
use course::{Exercise, Function, Work};
use protocol::Site;

use super::fact::Fact;
use crate::build::{Diagnostic, Warning};
use crate::fact_kind::FactKind;

/// One of the student's files, read once.
struct File<'a> {
    name: String,
    tokens: Vec<Token<'a>>,
    functions: Vec<Definition<'a>>,
}

/// The code that a failure of one function can lie in.
pub(super) struct Suspects<'a> {
    files: Vec<File<'a>>,
    /// The function and then its helpers, each with the index of its file. The exercise's
    /// other functions have verdicts of their own, and are not among them.
    reached: Vec<(usize, Definition<'a>)>,
    warnings: &'a [Diagnostic],
}

impl<'a> Suspects<'a> {
    pub(super) fn new(
        exercise: &Exercise,
        work: &'a Work,
        function: &Function,
        warnings: &'a [Diagnostic],
    ) -> Suspects<'a> {
        let read = |name: String| {
            let text = work.text_of(&name);
            File {
                name,
                tokens: syntax::tokens(text),
                functions: syntax::functions(text),
            }
        };
        let files: Vec<File> = work.file_names(exercise).into_iter().map(read).collect();
        let own = files[0]
            .functions
            .iter()
            .find(|own| own.is_top_level && own.name == function.name());
        let mut suspects = Suspects {
            reached: own.map(|own| (0, own.clone())).into_iter().collect(),
            files,
            warnings,
        };
        let is_graded = |name| {
            exercise
                .functions
                .iter()
                .any(|graded| graded.name() == name)
        };
        let mut next = 0;
        while let Some(caller) = suspects.reached.get(next) {
            let words: Vec<&str> = suspects
                .body(caller)
                .iter()
                .map(|token| token.text)
                .collect();
            for (index, file) in suspects.files.iter().enumerate() {
                for helper in file
                    .functions
                    .iter()
                    .filter(|helper| words.contains(&helper.name) && !is_graded(helper.name))
                {
                    let helper = (index, helper.clone());
                    if !suspects.reached.contains(&helper) {
                        suspects.reached.push(helper);
                    }
                }
            }
            next += 1;
        }
        suspects
    }

    fn body(&self, (file, definition): &(usize, Definition)) -> &[Token<'a>] {
        let (tokens, body) = (
            &self.files[*file].tokens,
            definition.body.clone().unwrap_or_default(),
        );
        let index = |byte| tokens.partition_point(|token| token.start < byte);
        &tokens[index(body.start)..index(body.end)]
    }

    fn site(&self, file: usize, line: usize) -> Site {
        Site {
            file: self.files[file].name.clone(),
            line,
        }
    }

    /// The line of the failing function's name.
    pub(super) fn first_line(&self) -> Option<Site> {
        self.reached
            .first()
            .map(|(file, own)| self.site(*file, own.line))
    }

    /// The innermost function that holds `site`.
    pub(super) fn function_at(&self, site: &Site) -> Option<&Definition<'a>> {
        let file = self.files.iter().find(|file| file.name == site.file)?;
        let on_line: Vec<&Token> = file
            .tokens
            .iter()
            .filter(|token| token.line == site.line)
            .collect();
        file.functions.iter().rfind(|definition| {
            on_line
                .iter()
                .any(|token| definition.extent().contains(&token.start))
        })
    }

    /// If `site` is in a function that the failing one calls, the line of that call.
    pub(super) fn call_leading_to(&self, site: &Site) -> Option<Site> {
        let (callee, own) = (self.function_at(site)?, self.reached.first()?);
        let call = self
            .body(own)
            .iter()
            .find(|token| token.text == callee.name && callee.name != own.1.name)?;
        Some(self.site(own.0, call.line))
    }

    pub(super) fn warnings(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        for diagnostic in self.warnings {
            if let Some(span) = diagnostic.primary_span()
                && let Some(warning) = diagnostic.code.as_deref().and_then(Warning::named)
                && self.reached.iter().any(|(file, definition)| {
                    self.files[*file].name == span.site.file
                        && definition.extent().contains(&span.bytes.start)
                })
            {
                let says = format!("the compiler warns: {}", diagnostic.message);
                facts.push((
                    warning,
                    Fact::new(FactKind::Warning, says, question(warning)).at(&span.site),
                ));
            }
        }
        facts.sort_by_key(|(warning, _)| *warning);
        facts.into_iter().map(|(_, fact)| fact).collect()
    }

    /// Statements such as `true;` and `count_from(board, row + 1);`, of which rustc says nothing.
    pub(super) fn dropped_values(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        for reached in &self.reached {
            let tokens = self.body(reached);
            for three in tokens
                .windows(3)
                .filter(|three| [";", "{", "}"].contains(&three[0].text))
            {
                let word = three[1].text;
                let (says, asks) = match three[2].text {
                    ";" if ["true", "false", "None"].contains(&word) => (
                        format!("`{word};` makes a value and drops it, and the function goes on"),
                        "how does a function hand back an answer before its end?",
                    ),
                    _ => continue,
                };
                facts.push(
                    Fact::new(FactKind::DropsValue, says, asks)
                        .at(&self.site(reached.0, three[1].line)),
                );
            }
        }
        facts
    }

    /// The lines on which a function calls itself.
    pub(super) fn recursions(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        for reached in &self.reached {
            let name = reached.1.name;
            let is_call = |three: &&[Token]| {
                three[0].text != "." && three[1].text == name && three[2].text == "("
            };
            for three in self.body(reached).windows(3).filter(is_call) {
                let asks = "what is different about the arguments of that call, and which of them makes it return without calling again?";
                let fact = Fact::new(FactKind::Recurses, format!("`{name}` calls itself"), asks);
                facts.push(fact.at(&self.site(reached.0, three[1].line)));
            }
        }
        facts
    }

    /// Each `static` that the code names.
    pub(super) fn statics(&self) -> Vec<Fact> {
        let is_used = |name| {
            self.reached
                .iter()
                .any(|reached| self.body(reached).iter().any(|token| token.text == name))
        };
        let mut facts = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            for three in file
                .tokens
                .windows(3)
                .filter(|three| three[0].text == "static")
            {
                let name = if three[1].text == "mut" {
                    three[2].text
                } else {
                    three[1].text
                };
                if is_used(name) {
                    let says = format!(
                        "`{name}` is a `static`, so it keeps its value from one call to the next"
                    );
                    let fact = Fact::new(
                        FactKind::KeepsState,
                        says,
                        "what does it hold when the second call begins?",
                    );
                    facts.push(fact.at(&self.site(index, three[0].line)));
                }
            }
        }
        facts
    }
}

fn question(warning: Warning) -> &'static str {
    match warning {
        Warning::UnconditionalRecursion => "when does it return without calling itself?",
        Warning::UnusedMustUse | Warning::PathStatements => {
            "this line works out a value. Where does that value go?"
        }
        Warning::UnusedComparisons => {
            "a usize is never below zero. So when is this comparison false?"
        }
        Warning::UnreachableCode => "what always leaves the function or the loop before this line?",
        Warning::UnusedAssignments => {
            "who should see the new value? Is this the same variable as theirs, or a copy?"
        }
        Warning::UnusedVariables => {
            "nothing reads this variable. Where should it matter, and which one is read there?"
        }
        Warning::UnusedMut => "nothing changes this variable. Where should it change?",
    }
}
