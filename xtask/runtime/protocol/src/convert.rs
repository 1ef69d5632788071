//! Between Rust's own types and [`Value`].

use queens::Board;

use crate::Value;

/// A type that a graded function may take or return.
pub trait ToValue {
    /// A copy that can cross to another process.
    fn to_value(&self) -> Value;
}

/// The way back from [`ToValue`].
pub trait FromValue: Sized {
    /// `None` if the value is of another type.
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! plain {
    ($($type:ty => $variant:ident),*) => {$(
        impl ToValue for $type {
            fn to_value(&self) -> Value {
                Value::$variant(self.clone() as _)
            }
        }

        impl FromValue for $type {
            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    Value::$variant(inner) => inner.clone().try_into().ok(),
                    _ => None,
                }
            }
        }
    )*};
}

plain!(bool => Bool, String => Text, Board => Board, char => Char);
plain!(i8 => Signed, i16 => Signed, i32 => Signed, i64 => Signed, isize => Signed);
plain!(u8 => Number, u16 => Number, u32 => Number, u64 => Number, usize => Number);

macro_rules! tuple {
    ($($type:ident $index:tt),*) => {
        impl<$($type: ToValue),*> ToValue for ($($type,)*) {
            fn to_value(&self) -> Value {
                Value::Tuple(vec![$(self.$index.to_value()),*])
            }
        }

        impl<$($type: FromValue),*> FromValue for ($($type,)*) {
            fn from_value(value: &Value) -> Option<Self> {
                let Value::Tuple(items) = value else { return None };
                Some(($($type::from_value(items.get($index)?)?,)*))
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);

impl ToValue for () {
    fn to_value(&self) -> Value {
        Value::Tuple(Vec::new())
    }
}

impl FromValue for () {
    fn from_value(value: &Value) -> Option<Self> {
        (*value == ().to_value()).then_some(())
    }
}

impl ToValue for str {
    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }
}

/// The text is leaked, since it may be wanted as `&'static`. The process is a short one.
impl FromValue for &str {
    fn from_value(value: &Value) -> Option<Self> {
        Some(String::from_value(value)?.leak())
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

impl<T: ToValue> ToValue for Box<T> {
    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

impl<T: FromValue> FromValue for Box<T> {
    fn from_value(value: &Value) -> Option<Self> {
        T::from_value(value).map(Box::new)
    }
}

impl<T: ToValue, E: ToValue> ToValue for Result<T, E> {
    fn to_value(&self) -> Value {
        match self {
            Ok(inner) => Value::named("Ok", vec![("0", inner.to_value())]),
            Err(inner) => Value::named("Err", vec![("0", inner.to_value())]),
        }
    }
}

impl<T: FromValue, E: FromValue> FromValue for Result<T, E> {
    fn from_value(value: &Value) -> Option<Self> {
        let Value::Named(named) = value else {
            return None;
        };
        match (named.path.as_str(), &named.fields[..]) {
            ("Ok", [(_, inner)]) => T::from_value(inner).map(Ok),
            ("Err", [(_, inner)]) => E::from_value(inner).map(Err),
            _ => None,
        }
    }
}

impl<T: ToValue, const N: usize> ToValue for [T; N] {
    fn to_value(&self) -> Value {
        self.as_slice().to_value()
    }
}

impl<T: FromValue, const N: usize> FromValue for [T; N] {
    fn from_value(value: &Value) -> Option<Self> {
        Vec::from_value(value)?.try_into().ok()
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        Value::Option(self.as_ref().map(|inner| Box::new(inner.to_value())))
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Option(None) => Some(None),
            Value::Option(Some(inner)) => T::from_value(inner).map(Some),
            _ => None,
        }
    }
}

impl<T: ToValue> ToValue for [T] {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }
}

impl<T: ToValue> ToValue for Vec<T> {
    fn to_value(&self) -> Value {
        self.as_slice().to_value()
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Option<Self> {
        let Value::List(items) = value else {
            return None;
        };
        items.iter().map(T::from_value).collect()
    }
}
