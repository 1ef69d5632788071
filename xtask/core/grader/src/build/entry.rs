//! Writes the `main.rs` that goes around a student's file, or around a file of tests.

use course::{Course, Exercise, HELPERS, Signature};

use super::{Goal, Recipe};

/// The folder of the student's files beside `main.rs`. Messages get their real one.
pub(super) const WORK: &str = "__work";

/// The line of `main.rs` through which every call to this function passes. If that
/// line does not compile, the student's function is not as the stub had it.
pub(super) fn gate(exercise: &Exercise, signature: &Signature) -> String {
    let arguments = signature.parameter_names().join(", ");
    let (module, name) = (exercise.name(), &signature.name);
    format!("pub(super) {signature} {{ crate::{module}::{name}({arguments}) }}")
}

pub(super) fn student(course: &Course, recipe: &Recipe, with_helpers: bool) -> String {
    let module = |file: &str, name: &str| format!("#[path = \"{WORK}/{file}\"] mod {name};");
    let mut lines = vec![match with_helpers {
        true => module(HELPERS, "helpers"),
        false => "mod helpers {}".to_string(),
    }];
    for (own, _) in recipe.companions {
        lines.push(module(&own.file_name(), own.name()));
    }
    // A handout may lack the threat exercises, but never their stand-ins.
    let mut threats = vec!["pub(crate) use harness::threats::*;".to_string()];
    for earlier in course.exercises.iter().filter(|e| e.is_threat()) {
        let mut from = "harness::threats".to_string();
        if recipe
            .companions
            .iter()
            .any(|(own, _)| own.id == earlier.id)
        {
            from = format!("crate::{}", earlier.name());
        }
        for function in &earlier.functions {
            threats.push(format!("pub(crate) use {from}::{};", function.name()));
        }
    }
    lines.push(format!("mod threats {{ {} }}", threats.join(" ")));
    lines.push(module(&recipe.exercise.file_name(), recipe.exercise.name()));
    if recipe.goal != Goal::UnitTests {
        lines.insert(0, "#[macro_use] extern crate harness;".to_string());
        lines.push(graded(recipe.exercise));
    }
    lines.join("\n")
}

fn graded(exercise: &Exercise) -> String {
    let uses = String::from_iter(exercise.uses.iter().map(|path| format!("use {path}; ")));
    let mut gates = String::new();
    let mut table = String::new();
    for function in &exercise.functions {
        gates += &(gate(exercise, &function.signature) + "\n");
        let module = if function.driver.is_some() {
            "drivers"
        } else {
            "exercise"
        };
        let Signature {
            name, parameters, ..
        } = function.tested();
        let arguments: Vec<String> = parameters.iter().enumerate().map(unpack).collect();
        let call = format!("{module}::{name}({})", arguments.join(", "));
        table += &format!("({name:?}, |arguments| harness::answer(&{call})),\n");
    }
    let drivers = if exercise.has_drivers() {
        "mod drivers;"
    } else {
        ""
    };
    format!(
        "mod graded {{ {drivers}\n\
         mod exercise {{ use queens::Board; {uses}\n{gates}}}\n\
         pub fn main() {{ harness::serve(&[\n{table}]) }} }}\n\
         fn main() {{ graded::main() }}\n"
    )
}

fn unpack((index, (_, ty)): (usize, &(String, String))) -> String {
    match ty.as_str() {
        "&Board" => format!("harness::board_argument(arguments, {index})"),
        _ if ty.starts_with("&[") => format!("&harness::argument::<Vec<_>>(arguments, {index})"),
        _ if ty.starts_with('&') => format!("&harness::argument(arguments, {index})"),
        _ => format!("harness::argument(arguments, {index})"),
    }
}

/// In the place of each function stands one that only describes the call.
pub(crate) fn recorder(exercise: &Exercise) -> String {
    let mut root = "use pretty_assertions::{Call, ToValue};\nuse queens::Board;\n".to_string();
    for function in &exercise.functions {
        let signature = function.tested();
        let Signature { name, returns, .. } = signature;
        let parameters = signature.declarations().join(", ");
        let values = signature.parameter_names().into_iter();
        let values = String::from_iter(values.map(|name| format!("{name}.to_value(), ")));
        root += &format!(
            "fn {name}({parameters}) -> Call<{returns}> {{ Call::new({name:?}, vec![{values}]) }}\n"
        );
    }
    root + &format!("#[path = \"tests/{}\"] mod tests;\n", exercise.file_name())
}
