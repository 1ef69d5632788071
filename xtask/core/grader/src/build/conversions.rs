//! Writes the code that turns an exercise's own types into values and back.

use course::{Constructor, OwnType, Shape};

/// An `impl ToValue`, on one line. It calls the protocol's items `__ToValue` and `__Value`, since
/// the exercise may have a `Value` of its own.
pub(crate) fn to_value(own: &OwnType) -> String {
    let Shape::Constructors(constructors) = &own.shape else {
        return String::new();
    };
    let arm = |Constructor { path, fields }: &Constructor| {
        let (mut pattern, mut values) = (String::new(), String::new());
        for (index, (name, ty)) in fields.iter().enumerate() {
            pattern += &format!("{name}: field_{index}, ");
            values += &format!("({name:?}, <{ty} as __ToValue>::to_value(field_{index})), ");
        }
        format!("{path} {{ {pattern}.. }} => __Value::named({path:?}, vec![{values}]), ")
    };
    let arms: String = constructors.iter().map(arm).collect();
    // A student may add a variant. Then only an answer that uses it is wrong.
    let added = "#[allow(unreachable_patterns)] _ => __Value::named(\"/* a variant of your own \
         */\", vec![])";
    let name = &own.name;
    format!(
        "impl __ToValue for {name} {{ fn to_value(&self) -> __Value {{ match self {{ \
         {arms}{added} }} }} }}"
    )
}

/// The same for `FromValue`.
pub(super) fn from_value(own: &OwnType) -> String {
    let Shape::Constructors(constructors) = &own.shape else {
        return String::new();
    };
    let arm = |Constructor { path, fields }: &Constructor| {
        let mut values = String::new();
        for (index, (name, ty)) in fields.iter().enumerate() {
            values += &format!("{name}: <{ty}>::from_value(&named.fields.get({index})?.1)?, ");
        }
        format!("{path:?} => Some({path} {{ {values}}}), ")
    };
    let arms: String = constructors.iter().map(arm).collect();
    format!(
        "impl __FromValue for {} {{ fn from_value(value: &__Value) -> Option<Self> {{ \
         let __Value::Named(named) = value else {{ return None }}; \
         match named.path.as_str() {{ {arms}_ => None }} }} }}",
        own.name
    )
}
