//! Which types can cross between the grader and the process that runs a student's code.

use crate::manifest::Exercise;
use crate::own_types::{self, OwnType, Shape};
use crate::types::Type;

/// `runtime/protocol` converts tuples up to this length.
const LONGEST_TUPLE: usize = 4;

impl Exercise {
    /// The exercise's own types that its tests pass in or get back.
    pub fn tested_types(&self) -> Vec<&OwnType> {
        let tested = self.functions.iter().map(|function| function.tested());
        own_types::reached(
            &self.types,
            tested.flat_map(|signature| signature.types()).collect(),
        )
    }

    /// Those of them that are passed in.
    pub fn argument_types(&self) -> Vec<&OwnType> {
        let parameters = self
            .functions
            .iter()
            .flat_map(|function| &function.tested().parameters);
        own_types::reached(
            &self.types,
            parameters.map(|parameter| &parameter.ty).collect(),
        )
    }

    /// One sentence on why its functions cannot be tested, if they cannot.
    pub fn untestable(&self) -> Option<String> {
        let advice = "Methods, generics, floats, maps and closures need a driver. \
                      docs/authoring.md lists the types, and shows how to write one";
        for function in &self.functions {
            let (signature, name) = (function.tested(), &function.tested().name);
            let arguments = signature
                .parameters
                .iter()
                .map(|parameter| parameter.ty.dereferenced());
            let mut types = arguments.chain([signature.returns.dereferenced()]);
            if let Some(ty) = types.find_map(|ty| self.obstacle(ty)) {
                return Some(format!(
                    "the tests of {name} cannot pass a `{ty}` in or out. {advice}"
                ));
            }
        }
        self.tested_types().into_iter().find_map(|own| {
            let name = &own.name;
            if own.shape == Shape::Opaque {
                return Some(format!(
                    "`{name}` must have only `pub` fields and no type parameters, for \
                     tests to pass it in or out"
                ));
            }
            let ty = own.parts().into_iter().find_map(|ty| self.obstacle(ty))?;
            Some(format!(
                "tests cannot pass the `{ty}` inside `{name}` in or out. {advice}"
            ))
        })
    }

    fn obstacle<'a>(&self, ty: &'a Type) -> Option<&'a Type> {
        let is_plain = match ty {
            Type::Other(name) => self.types.iter().any(|own| own.name == *name),
            Type::Tuple(fields) => fields.len() <= LONGEST_TUPLE,
            Type::Reference(_) => false,
            _ => true,
        };
        if !is_plain {
            return Some(ty);
        }
        ty.parts().into_iter().find_map(|part| self.obstacle(part))
    }
}
