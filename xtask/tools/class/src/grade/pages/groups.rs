//! A class's answers to one exercise, in groups. `grade` and `diff --html` both show this.

use maud::{Markup, html};
use term::text::{counted, printable};

use super::{code, student};
use crate::compare::{Group, Groups};
use crate::grade::overrides::{self, GROUP};

/// How a page shows what depends on the rest of it.
pub struct View<'v> {
    /// The exercise's id, which starts each anchor.
    pub id: &'v str,
    /// A student's name, which may be a link.
    pub name: &'v dyn Fn(&str) -> Markup,
    /// Whether there is an `overrides.csv` to write comments in.
    pub has_overrides: bool,
}

pub fn copies_anchor(exercise_id: &str, index: usize) -> String {
    format!("{exercise_id}-copies-{index}")
}

impl View<'_> {
    pub fn draw(&self, all: &Groups) -> Markup {
        let (shared, odd) = all.shared_and_odd();
        html! {
            p .score { (all.summary()) }
            table .groups {
                @for (index, group) in all.groups.iter().enumerate() {
                    @if index == shared.len() { tr { td {} th { "Unlike any other" } } }
                    tr {
                        td { (group.size()) }
                        td {
                            a href={ "#" (self.id) "-" (index) } { (printable(&group.heading())) }
                            @if index >= shared.len() { " " (self.members(group)) }
                        }
                    }
                }
            }
            @for (index, copies) in all.copies.iter().enumerate() {
                p .remark {
                    "⚑ "
                    a href={ "#" (copies_anchor(self.id, index)) } { (printable(&copies.flag)) }
                }
            }
            @if !all.missing.is_empty() { p { "No file from " (self.names(&all.missing, ", ")) } }
            p .quiet {
                "= joins answers that are the same but for names and layout. " (code::LEGEND)
            }
            @for (index, group) in shared.iter().chain(odd).enumerate() {
                (self.group(index, group))
            }
            @for (index, copies) in all.copies.iter().enumerate() {
                article #(copies_anchor(self.id, index)) {
                    h2 { "⚑ " (printable(&copies.flag)) }
                    p { (self.names(&copies.names, ", ")) }
                    @for comparison in &copies.comparisons { (code::comparison(comparison)) }
                }
            }
        }
    }

    fn group(&self, index: usize, group: &Group) -> Markup {
        let row = format!("{GROUP}{},{},,,your comment", group.entries[0].id, self.id);
        html! {
            article #{ (self.id) "-" (index) } {
                h2 { (printable(&group.heading())) " " small { (counted(group.size(), "answer")) } }
                p { (self.members(group)) }
                @if let Some(message) = group.message() { (student::explanation(message)) }
                @for comparison in &group.comparisons { (code::comparison(comparison)) }
                @if self.has_overrides && group.size() > 1 {
                    p .quiet {
                        "To write to them all, add to " (overrides::FILE) ": " code .row { (row) }
                    }
                }
            }
        }
    }

    fn members(&self, group: &Group) -> Markup {
        html! {
            @for (place, entry) in group.entries.iter().enumerate() {
                @if place > 0 { ", " }
                (self.names(&entry.names, " = "))
            }
        }
    }

    fn names(&self, names: &[&str], separator: &str) -> Markup {
        html! {
            @for (place, name) in names.iter().enumerate() {
                @if place > 0 { (separator) }
                ((self.name)(name))
            }
        }
    }
}
