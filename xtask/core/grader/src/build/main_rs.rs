//! Writes the `main.rs` that goes around a student's file. `docs/architecture.md` shows one.

use course::{Exercise, HELPERS, OwnType, Signature, Type, syntax};
use protocol::WORK_DIR;

use super::conversions;
use super::recipe::{Profile, Recipe};

/// The line of `main.rs` through which every call to this function passes. If that
/// line does not compile, the student's function is not as the stub had it.
pub(super) fn signature_check(exercise: &Exercise, signature: &Signature) -> String {
    let arguments = signature.parameter_names().join(", ");
    let (module, name) = (exercise.name(), &signature.name);
    format!("pub(super) {signature} {{ crate::{module}::{name}({arguments}) }}")
}

/// The line of `main.rs` that does not compile if the student has changed this type.
pub(super) fn type_check(exercise: &Exercise, own: &OwnType) -> String {
    let mut line = format!("pub(super) use crate::{}::{};", exercise.name(), own.name);
    if exercise.tested_types().contains(&own) {
        line += &conversions::to_value(own);
    }
    if exercise.argument_types().contains(&own) {
        line += &conversions::from_value(own);
    }
    line
}

pub(super) fn generate(recipe: &Recipe, with_helpers: bool) -> String {
    let answers_calls = recipe.profile != Profile::UnitTests;
    let mut lines = Vec::new();
    if answers_calls {
        lines.push("#[macro_use] extern crate harness;".to_string());
    }
    if with_helpers {
        lines.push(module(HELPERS, "helpers"));
    }
    for (companion, _) in recipe.companions {
        lines.push(module(&companion.file_name(), companion.name()));
    }
    lines.push(threats(recipe));
    lines.push(module(&recipe.exercise.file_name(), recipe.exercise.name()));
    if answers_calls {
        lines.push(graded(recipe.exercise));
    }
    lines.join("\n")
}

/// What to add at the end of a student's file. `use std::*` brings in a second `println!`,
/// and only an import by name settles which one is meant.
pub(super) fn print_macros(recipe: &Recipe, source: &str) -> &'static str {
    if recipe.profile != Profile::UnitTests
        && syntax::has_sequence(&syntax::tokens(source), &["std", ":", ":", "*"])
    {
        "\n#[allow(unused_imports)] use ::harness::{dbg, eprint, eprintln, print, println};"
    } else {
        ""
    }
}

fn module(file_name: &str, name: &str) -> String {
    format!("#[path = \"{WORK_DIR}/{file_name}\"] mod {name};")
}

/// `crate::threats`: the stand-ins, but for those whose exercise is compiled beside this one.
fn threats(recipe: &Recipe) -> String {
    let mut imports = "pub(crate) use harness::threats::*;".to_string();
    for (exercise, _) in recipe.companions {
        for function in exercise
            .functions
            .iter()
            .filter(|function| function.is_threat())
        {
            imports += &format!(
                " pub(crate) use crate::{}::{};",
                exercise.name(),
                function.name()
            );
        }
    }
    format!("mod threats {{ {imports} }}")
}

/// The signature checks, and a `main` that hands the harness a table of the functions.
fn graded(exercise: &Exercise) -> String {
    let uses: String = exercise
        .uses
        .iter()
        .map(|path| format!(" use {path};"))
        .collect();
    let mut checks = String::new();
    if !exercise.types.is_empty() {
        checks +=
            "use harness::{FromValue as __FromValue, ToValue as __ToValue, Value as __Value};\n";
    }
    for own in &exercise.types {
        checks += &format!("{}\n", type_check(exercise, own));
    }
    let mut table = String::new();
    for function in &exercise.functions {
        checks += &format!("{}\n", signature_check(exercise, &function.signature));
        let module = if function.driver.is_some() {
            "drivers"
        } else {
            "exercise"
        };
        let Signature {
            name, parameters, ..
        } = function.tested();
        let arguments: Vec<String> = parameters
            .iter()
            .enumerate()
            .map(|(index, parameter)| unpack(index, &parameter.ty))
            .collect();
        let call = format!("{module}::{name}({})", arguments.join(", "));
        table += &format!("({name:?}, |arguments| harness::answer(&{call})),\n");
    }
    let drivers = if exercise.has_drivers() {
        " mod drivers;"
    } else {
        ""
    };
    format!(
        "mod graded {{{drivers}\n\
         mod exercise {{ use queens::Board;{uses}\n{checks}}}\n\
         pub fn main() {{ harness::serve(&[\n{table}]) }} }}\n\
         fn main() {{ graded::main() }}\n"
    )
}

/// The expression that turns the argument at `index` into a value of type `ty`.
fn unpack(index: usize, ty: &Type) -> String {
    let Type::Reference(inner) = ty else {
        return format!("harness::argument(arguments, {index})");
    };
    match **inner {
        Type::Board => format!("harness::board_argument(arguments, {index})"),
        Type::Slice(_) => format!("&harness::argument::<Vec<_>>(arguments, {index})"),
        _ => format!("&harness::argument(arguments, {index})"),
    }
}
