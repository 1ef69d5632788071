//! A function or a `#[test]` that the student wrote, and that no exercise asks for.
//!
//! It is called through a wrapper at the end of the file, which makes it an exercise like any
//! other. No line of the file moves.

use std::ops::Range;

use anyhow::{Result, bail};
use course::{Course, Exercise, Function, HELPERS, Kind, Signature, Type, Work, WorkDir, syntax};
use grader::recording;
use syn::spanned::Spanned;
use syn::{FnArg, Item, ItemFn, Visibility};

use super::pasted;

/// Tells the wrapper's name from that of the student's function.
pub const SUFFIX: &str = "__";

pub struct OwnFunction {
    /// Its only function is the wrapper, which returns in words what the call did.
    pub exercise: Exercise,
    pub work: Work,
    pub with_wrapper: Work,
    /// The arguments, as they were typed.
    pub arguments: Vec<String>,
}

impl OwnFunction {
    /// `None` unless `words` are an exercise, and then such a function of its files.
    pub fn named(course: &Course, dir: &WorkDir, words: &[String]) -> Result<Option<OwnFunction>> {
        let [exercise, call @ ..] = words else {
            return Ok(None);
        };
        let (name, arguments) = match (pasted::read(call), call) {
            (Some(call), _) => (call.function, call.arguments),
            (None, [name, arguments @ ..]) => (name.clone(), arguments.to_vec()),
            (None, []) => return Ok(None),
        };
        let Some(exercise) = course
            .exercise(exercise)
            .ok()
            .filter(|exercise| !exercise.has_function(&name))
        else {
            return Ok(None);
        };
        let work = course.work(dir, exercise);
        let is_defined = |file: &&str| {
            syntax::functions(work.text_of(file))
                .iter()
                .any(|function| function.name == name)
        };
        let file_name = exercise.file_name();
        let Some(file) = [&*file_name, HELPERS].into_iter().find(is_defined) else {
            return Ok(None);
        };
        let Some((text, path, function)) = exposed(work.text_of(file), &name) else {
            bail!(
                "`{name}` cannot be called from here. Its file must compile, and it \
                 must not be a method or stand inside another function"
            );
        };
        let module = if file == HELPERS {
            "crate::helpers"
        } else {
            "self"
        };
        let (signature, wrapper) = wrapper(&function, &format!("{module}::{path}"))?;
        let exposed = work.with_text(file, text);
        let with_wrapper = exposed.with_text(
            &file_name,
            format!("{}\n{wrapper}", exposed.exercise.text()),
        );
        let function = Function {
            signature,
            kind: Kind::Other,
            rests_on: None,
            driver: None,
            ..exercise.functions[0].clone()
        };
        let exercise = Exercise {
            functions: vec![function],
            types: Vec::new(),
            ..exercise.clone()
        };
        Ok(Some(OwnFunction {
            exercise,
            work,
            with_wrapper,
            arguments,
        }))
    }
}

/// The source with this function made public and its tests made ordinary code, with the
/// function's path in it, and the function.
fn exposed(source: &str, name: &str) -> Option<(String, String, ItemFn)> {
    let file = recording::parse(source)?;
    let named = |items: &[Item]| {
        items.iter().find_map(|item| match item {
            Item::Fn(function) if function.sig.ident == name => Some(function.clone()),
            _ => None,
        })
    };
    let mut blanked: Vec<Range<usize>> = Vec::new();
    let (path, function) = match named(&file.items) {
        Some(function) => (name.to_string(), function),
        None => file.items.iter().find_map(|item| {
            let Item::Mod(module) = item else { return None };
            let (_, items) = module.content.as_ref()?;
            let function = named(items)?;
            blanked.extend(
                module
                    .attrs
                    .iter()
                    .map(|attribute| attribute.span().byte_range()),
            );
            // `rstest` is there only when tests are built.
            let extents = items.iter().map(|item| item.span().byte_range());
            blanked
                .extend(extents.filter(|bytes| syntax::mentions(&source[bytes.clone()], "rstest")));
            Some((format!("{}::{name}", module.ident), function))
        })?,
    };
    blanked.extend(
        function
            .attrs
            .iter()
            .map(|attribute| attribute.span().byte_range()),
    );
    let mut text = source.to_string();
    for bytes in blanked {
        let spaces = source[bytes.clone()]
            .bytes()
            .map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        text.replace_range(bytes, &spaces.collect::<String>());
    }
    if matches!(function.vis, Visibility::Inherited) {
        text.insert_str(function.sig.span().byte_range().start, "pub ");
    }
    Some((text, path, function))
}

/// The wrapper owns each argument, and lends it if the function takes a reference.
fn wrapper(function: &ItemFn, path: &str) -> Result<(Signature, String)> {
    let name = &function.sig.ident;
    let (mut parameters, mut arguments, mut afterwards) = (Vec::new(), Vec::new(), String::new());
    for input in &function.sig.inputs {
        let FnArg::Typed(parameter) = input else {
            continue;
        };
        let syn::Pat::Ident(syn::PatIdent { ident, .. }) = &*parameter.pat else {
            bail!("`{name}` cannot be called from here, since one of its parameters is a pattern");
        };
        let (lending, ty) = match &*parameter.ty {
            syn::Type::Reference(reference) if reference.mutability.is_some() => {
                ("&mut ", &*reference.elem)
            }
            syn::Type::Reference(reference) => ("&", &*reference.elem),
            owned => ("", owned),
        };
        let ty = match Type::of(ty) {
            Type::Slice(item) => Type::Vec(item),
            Type::Other(text) if text == "str" => Type::String,
            ty if ty.contains(&|part| matches!(part, Type::Other(_) | Type::Reference(_))) => {
                bail!(
                    "`{name}` takes `{ident}`, and a {ty} cannot be typed on a \
                     command line. Call it from a #[test], and trace that"
                )
            }
            ty => ty,
        };
        parameters.push(format!("{ident}: {ty}"));
        arguments.push(format!("{lending}{ident}"));
        if lending == "&mut " {
            afterwards += &format!(" Afterwards, {ident} = {{{ident}:?}}.");
        }
    }
    let declaration = format!("fn {name}{SUFFIX}({}) -> String", parameters.join(", "));
    let Ok(signature) = Signature::try_from(declaration) else {
        bail!("`{name}` cannot be called from here");
    };
    let parameters: Vec<String> = parameters
        .iter()
        .map(|parameter| format!("mut {}", parameter.replace("Board", "queens::Board")))
        .collect();
    // The recording leaves out whatever is marked as having to do with tests.
    let wrapper = format!(
        "#[cfg(not(test))] #[allow(unused)] pub fn {name}{SUFFIX}({}) -> String {{ \
         use ::harness::trace::{{Subject, WithDebug, WithoutDebug}}; \
         let result__ = {path}({}); \
         let result__ = (&Subject(&result__)).shown__().map(|value| format!(\" {{value:?}}\")); \
         let result__ = result__.filter(|text| text != \" ()\").unwrap_or_default(); \
         format!(\"returned{{result__}}.{afterwards}\") }}",
        parameters.join(", "),
        arguments.join(", "),
    );
    Ok((signature, wrapper))
}
