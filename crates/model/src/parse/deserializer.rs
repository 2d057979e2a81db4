//! A JSON value to its type, with errors that name the field and speak of files, not of Rust.
//!
//! serde_json would also read a struct from a list, by position. No format allows that, and the code
//! for it is a tenth of the page's download.

use crate::Problem;
use crate::problem::{Cause, Found, Wanted, suggestion};
use serde::de::value::MapAccessDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Error as _, Expected, IntoDeserializer, Unexpected,
    Visitor,
};
use serde_json::Value;
use std::fmt::{self, Display};

/// Turns a value into its type.
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Problem> {
    T::deserialize(Reader(value)).map_err(|fault| *fault.0)
}

/// Gains its path on the way out, so that a sound document pays for none.
#[derive(Debug)]
struct Fault(Box<Problem>);

impl Fault {
    fn new(field: &str, cause: Cause) -> Self {
        Self(Box::new(Problem::of(field, cause)))
    }

    fn under(self, parent: &str) -> Self {
        Self(Box::new(self.0.under(parent)))
    }

    fn at_index(self, index: usize) -> Self {
        self.under(&format!("[{index}]"))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self(Box::new(Problem::new("", format!("{message}."))))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => Found::Null,
            Unexpected::Str(text) => Found::Text(text.to_owned()),
            Unexpected::Float(number) => Found::Other(format!("the number `{number:?}`")),
            Unexpected::Seq => Found::Other("a list".to_owned()),
            Unexpected::Map => Found::Other("a table".to_owned()),
            other => Found::Other(other.to_string()),
        };
        let value = |words: &str| Wanted::Value(words.to_owned());
        let wanted = match expected.to_string().as_str() {
            "f64" => value("a plain number without quotes or separators"),
            "u8" | "u16" | "u32" | "u64" | "usize" => value("a whole number, 0 or more"),
            other if other.starts_with("enum ") || other == "a string" => value("text in quotes"),
            "a boolean" => value("true or false"),
            "a sequence" => Wanted::List,
            other if other.starts_with("struct ") || other == "a map" => Wanted::Table,
            other => value(other),
        };
        Self::new("", Cause::WrongType { found, wanted })
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(typed: &str, known: &'static [&'static str]) -> Self {
        Self::new(
            "",
            Cause::UnknownValue { word: typed.to_owned(), suggestion: suggestion(typed, known) },
        )
    }

    fn unknown_field(typed: &str, known: &'static [&'static str]) -> Self {
        Self::new(
            "",
            Cause::UnknownKey { key: typed.to_owned(), suggestion: suggestion(typed, known) },
        )
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(key, Cause::Missing)
    }
}

struct Reader<'a>(&'a Value);

impl Reader<'_> {
    fn is_not(&self, expected: &dyn Expected) -> Fault {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(flag) => Unexpected::Bool(*flag),
            Value::Number(number) => number.as_i64().map_or_else(
                || Unexpected::Float(number.as_f64().unwrap_or(f64::NAN)),
                Unexpected::Signed,
            ),
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Fault::invalid_type(found, expected)
    }
}

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Value::Array(items) = self.0 else { return Err(self.is_not(&visitor)) };
        let mut items = Items(items.iter().enumerate());
        let list = visitor.visit_seq(&mut items)?;
        match items.0.next() {
            Some((index, _)) => Err(Fault::custom("is one entry too many").at_index(index)),
            None => Ok(list),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Object(fields) => visitor.visit_map(Fields::of(fields)),
            _ => Err(self.is_not(&visitor)),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            Value::Object(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Fields::of(fields)))
            }
            _ => Err(self.is_not(&visitor)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct tuple tuple_struct identifier ignored_any
    }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader(item)).map(Some).map_err(|fault| fault.at_index(index))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Fields<'a> {
    rest: serde_json::map::Iter<'a>,
    /// The entry whose key was read last.
    current: (&'a str, &'a Value),
}

impl<'a> Fields<'a> {
    fn of(fields: &'a serde_json::Map<String, Value>) -> Self {
        Self { rest: fields.iter(), current: ("", &Value::Null) }
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.current = (key, value);
        let found = seed.deserialize(key.as_str().into_deserializer());
        found.map(Some).map_err(|fault: Fault| fault.under(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let (key, value) = self.current;
        seed.deserialize(Reader(value)).map_err(|fault| fault.under(key))
    }
}
