//! The small changes that make a mutant: an operator, a bound, a constant or a call.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, ExprMethodCall, Item, Lit, RangeLimits, UnOp};

use crate::verify::syntax;

#[rustfmt::skip]
const SWAPS: &[(&str, &str)] = &[
    ("<", "<="), ("<=", "<"), (">", ">="), (">=", ">"), (">=", "=="), ("==", "!="), ("!=", "=="),
    ("+", "-"), ("-", "+"), ("*", "+"), ("/", "*"), ("%", "/"), ("+=", "="), ("-=", "+="),
    ("&&", "||"), ("||", "&&"), ("&", "|"), ("|", "&"), ("|=", "="), ("<<", ">>"), ("!", ""),
    ("..", "..="), ("..=", ".."), ("true", "false"), ("false", "true"),
    ("0", "1"), ("1", "0"), ("1", "2"), ("2", "1"), ("2", "3"),
    ("any", "all"), ("all", "any"), ("min", "max"), ("max", "min"), ("remove", "place"),
];

pub struct Mutant {
    /// The changed line, with `[old => new]` in it.
    pub change: String,
    /// The number of that line.
    pub line: usize,
    /// The changed function.
    pub function: String,
    /// The whole file.
    pub text: String,
}

/// Every mutant of the functions in a file.
pub fn mutants(text: &str) -> Result<Vec<Mutant>> {
    let mut mutants = Vec::new();
    for item in syntax::parse(text)?.items {
        let Item::Fn(function) = item else { continue };
        let (whole, name) = (function.block.span().byte_range(), &function.sig.ident);
        let mut places = Places(Vec::new());
        places.visit_block(&function.block);
        for Range { start, end } in places.0 {
            for (old, new) in SWAPS.iter().filter(|(old, _)| **old == text[start..end]) {
                let before = text[..start]
                    .rsplit('\n')
                    .next()
                    .unwrap_or_default()
                    .trim_start();
                let after = text[end..].lines().next().unwrap_or_default();
                mutants.push(Mutant {
                    change: format!("{before}[{old} => {new}]{after}"),
                    line: text[..start].matches('\n').count() + 1,
                    function: format!(
                        "{name}{}{new}{}",
                        &text[whole.start..start],
                        &text[end..whole.end]
                    ),
                    text: format!("{}{new}{}", &text[..start], &text[end..]),
                });
            }
        }
    }
    Ok(mutants)
}

struct Places(Vec<Range<usize>>);

impl Places {
    fn add(&mut self, span: Span) {
        self.0.push(span.byte_range());
    }
}

impl Visit<'_> for Places {
    fn visit_bin_op(&mut self, operator: &BinOp) {
        self.add(operator.span());
    }

    fn visit_un_op(&mut self, operator: &UnOp) {
        if let UnOp::Not(not) = operator {
            self.add(not.span);
        }
    }

    fn visit_range_limits(&mut self, limits: &RangeLimits) {
        self.add(limits.span());
    }

    fn visit_lit(&mut self, literal: &Lit) {
        self.add(literal.span());
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        self.add(call.method.span());
        visit::visit_expr_method_call(self, call);
    }
}
