//! The code at an error's span, and around it.

use std::ops::Range;

use course::syntax::{self, Definition, Token};
use course::{Course, Exercise, Work};

use crate::build::Diagnostic;

pub(super) struct Spot<'a> {
    pub(super) course: &'a Course,
    pub(super) exercise: &'a Exercise,
    pub(super) source: &'a str,
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) functions: Vec<Definition<'a>>,
    /// The indexes of the span's tokens. An empty span takes the token after it.
    pub(super) span: Range<usize>,
    pub(super) line: usize,
}

impl<'a> Spot<'a> {
    pub(super) fn new(
        error: &Diagnostic,
        course: &'a Course,
        exercise: &'a Exercise,
        work: &'a Work,
    ) -> Option<Spot<'a>> {
        let span = error.primary_span()?;
        let source = work.text_of(&span.site.file);
        let tokens = syntax::tokens(source);
        let first = tokens.partition_point(|token| token.end() <= span.bytes.start);
        let end = tokens
            .partition_point(|token| token.start < span.bytes.end)
            .max(first + 1)
            .min(tokens.len());
        let functions = syntax::functions(source);
        Some(Spot {
            course,
            exercise,
            source,
            tokens,
            functions,
            span: first..end,
            line: span.site.line,
        })
    }

    /// The text of the token at `index`, or nothing.
    pub(super) fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The token this far from the span's first.
    pub(super) fn at(&self, offset: isize) -> &'a str {
        self.span
            .start
            .checked_add_signed(offset)
            .map_or("", |index| self.text(index))
    }

    pub(super) fn after_span(&self) -> &'a str {
        self.text(self.span.end)
    }

    pub(super) fn words(&self, range: Range<usize>) -> Vec<&'a str> {
        range.map(|index| self.text(index)).collect()
    }

    /// The indexes of the tokens on a line.
    pub(super) fn on_line(&self, line: usize) -> Range<usize> {
        self.tokens.partition_point(|token| token.line < line)
            ..self.tokens.partition_point(|token| token.line <= line)
    }

    pub(super) fn line_words(&self) -> Vec<&'a str> {
        self.words(self.on_line(self.line))
    }

    /// The brackets that are open at the token `index`, the innermost first.
    pub(super) fn open_brackets(&self, index: usize) -> Vec<usize> {
        let mut open = Vec::new();
        for earlier in 0..index {
            match self.text(earlier) {
                "(" | "[" | "{" => open.push(earlier),
                ")" | "]" | "}" => drop(open.pop()),
                _ => {}
            }
        }
        open.reverse();
        open
    }

    /// The innermost bracket around the span.
    pub(super) fn bracket(&self) -> &'a str {
        self.open_brackets(self.span.start)
            .first()
            .map_or("", |&open| self.text(open))
    }

    /// The name before the `(` that the `)` at `index` closes.
    pub(super) fn callee(&self, index: usize) -> Option<&'a str> {
        let open = *self.open_brackets(index).first()?;
        (self.text(index) == ")").then(|| self.text(open.saturating_sub(1)))
    }

    /// The innermost function that holds the span.
    pub(super) fn function(&self) -> Option<&Definition<'a>> {
        let byte = self.tokens.get(self.span.start)?.start;
        self.functions
            .iter()
            .rfind(|function| function.extent().contains(&byte))
    }

    /// The words of a function from `fn` up to its body.
    pub(super) fn header(&self, function: &Definition) -> Vec<&'a str> {
        let end = function.body.as_ref().map_or(0, |body| body.start);
        let inside = self
            .tokens
            .iter()
            .filter(|token| (function.start..end).contains(&token.start));
        inside.map(|token| token.text).collect()
    }

    /// The first word of what a function returns.
    pub(super) fn returns(&self, function: &Definition) -> Option<&'a str> {
        let header = self.header(function);
        let arrow = header.windows(3).rfind(|three| three[..2] == ["-", ">"])?;
        function.has_result.then_some(arrow[2])
    }

    /// Whether the span is what its function returns.
    pub(super) fn is_result(&self) -> bool {
        let next = self.tokens.get(self.span.end).map(Token::end);
        self.at(-1) == "return"
            || self
                .function()
                .is_some_and(|function| Some(function.extent().end) == next)
    }
}
