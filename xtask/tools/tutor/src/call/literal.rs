//! Reads a value that is written in Rust, such as `Err(File('z'))`, led by its type.

use course::{Constructor, OwnType, Shape, Type};
use protocol::Value;
use syn::punctuated::Punctuated;
use syn::{Expr, Lit, Member, Path, Token, UnOp};

pub fn read(text: &str, ty: &Type, own_types: &[OwnType]) -> Option<Value> {
    Reader { own_types }.value(&syn::parse_str(text).ok()?, ty)
}

struct Reader<'a> {
    own_types: &'a [OwnType],
}

impl Reader<'_> {
    fn value(&self, expression: &Expr, ty: &Type) -> Option<Value> {
        match (expression, ty) {
            (Expr::Reference(inner), _) => self.value(&inner.expr, ty),
            // Such as `.into()` and `.parse().unwrap()`.
            (Expr::MethodCall(call), _) => self.value(&call.receiver, ty),
            (_, Type::Box(inner) | Type::Reference(inner)) => self.value(expression, inner),
            (_, Type::Other(name)) => {
                match &self.own_types.iter().find(|own| own.name == *name)?.shape {
                    Shape::Constructors(all) => self.constructed(expression, all),
                    Shape::Alias(ty) => self.value(expression, ty),
                    Shape::Opaque => None,
                }
            }
            (_, Type::Result(ok, error)) => {
                self.constructed(expression, &[wrapper("Ok", ok), wrapper("Err", error)])
            }
            (Expr::Path(name), Type::Option(_))
                if name.path.is_ident("None") || name.path.is_ident("none") =>
            {
                Some(Value::Option(None))
            }
            (_, Type::Option(inner)) => {
                // `Some` may be left out.
                let content = match expression {
                    Expr::Call(call) => call.args.first()?,
                    bare => bare,
                };
                Some(Value::Option(Some(Box::new(self.value(content, inner)?))))
            }
            (_, Type::Vec(item) | Type::Slice(item)) => {
                self.list(expression, item).map(Value::List)
            }
            (_, Type::Array(item, length)) => {
                let items = self.list(expression, item)?;
                (items.len() == *length).then_some(Value::List(items))
            }
            (_, Type::Tuple(types)) => {
                let fields = elements(expression).filter(|fields| fields.len() == types.len())?;
                let values = fields
                    .iter()
                    .zip(types)
                    .map(|(field, ty)| self.value(field, ty));
                values.collect::<Option<_>>().map(Value::Tuple)
            }
            _ => scalar(expression, ty),
        }
    }

    fn list(&self, expression: &Expr, item: &Type) -> Option<Vec<Value>> {
        let elements = elements(expression)?;
        elements
            .iter()
            .map(|element| self.value(element, item))
            .collect()
    }

    fn constructed(&self, expression: &Expr, constructors: &[Constructor]) -> Option<Value> {
        let (path, given): (&Path, Vec<(String, &Expr)>) = match expression {
            Expr::Path(unit) => (&unit.path, Vec::new()),
            Expr::Call(call) => {
                let Expr::Path(name) = &*call.func else {
                    return None;
                };
                let fields = call.args.iter().enumerate();
                (
                    &name.path,
                    fields
                        .map(|(index, field)| (index.to_string(), field))
                        .collect(),
                )
            }
            Expr::Struct(literal) => {
                let fields = literal.fields.iter();
                (
                    &literal.path,
                    fields
                        .map(|field| (member_name(&field.member), &field.expr))
                        .collect(),
                )
            }
            _ => return None,
        };
        let name = path.segments.last()?.ident.to_string();
        let constructor = constructors.iter().find(|constructor| {
            constructor.path.rsplit("::").next() == Some(&name)
                && constructor.fields.len() == given.len()
        })?;
        let mut fields = Vec::new();
        for (name, ty) in &constructor.fields {
            let (_, field) = given.iter().find(|(other, _)| other == name)?;
            fields.push((name.as_str(), self.value(field, ty)?));
        }
        Some(Value::named(&constructor.path, fields))
    }
}

/// What is between the brackets of a list or a tuple. Either kind of bracket will do for both.
fn elements(expression: &Expr) -> Option<Punctuated<Expr, Token![,]>> {
    match expression {
        Expr::Array(array) => Some(array.elems.clone()),
        Expr::Tuple(tuple) => Some(tuple.elems.clone()),
        Expr::Paren(only) => Some([(*only.expr).clone()].into_iter().collect()),
        Expr::Macro(list) => list.mac.parse_body_with(Punctuated::parse_terminated).ok(),
        _ => None,
    }
}

fn wrapper(path: &str, inner: &Type) -> Constructor {
    Constructor {
        path: path.to_string(),
        fields: vec![("0".to_string(), inner.clone())],
    }
}

fn member_name(member: &Member) -> String {
    match member {
        Member::Named(name) => name.to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

fn scalar(expression: &Expr, ty: &Type) -> Option<Value> {
    let (sign, Expr::Lit(literal)) = (match expression {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => (-1, &*unary.expr),
        other => (1, other),
    }) else {
        return None;
    };
    match (&literal.lit, ty) {
        (Lit::Int(number), _) => integer(sign * number.base10_parse::<i128>().ok()?, ty),
        (Lit::Bool(truth), Type::Bool) => Some(Value::Bool(truth.value)),
        (Lit::Char(symbol), Type::Char) => Some(Value::Char(symbol.value())),
        (Lit::Str(text), Type::Board) => text.value().parse().ok().map(Value::Board),
        (Lit::Str(text), Type::String | Type::Str | Type::StaticStr) => {
            Some(Value::Text(text.value()))
        }
        _ => None,
    }
}

fn integer(number: i128, ty: &Type) -> Option<Value> {
    let signed = |bits: u32| {
        (-(1 << (bits - 1))..1 << (bits - 1))
            .contains(&number)
            .then_some(Value::Signed(number as i64))
    };
    let unsigned = |bits: u32| {
        (0..1 << bits)
            .contains(&number)
            .then_some(Value::Number(number as u64))
    };
    match *ty {
        Type::Isize => signed(isize::BITS),
        Type::Signed(bits) => signed(bits),
        Type::Usize => unsigned(usize::BITS),
        Type::Unsigned(bits) => unsigned(bits),
        _ => None,
    }
}
