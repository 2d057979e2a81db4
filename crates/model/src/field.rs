//! The one definition of a field: its key, label, unit, rule and default.
//!
//! Each table of a scenario has its definitions beside its struct, such as `OFFER.node_price`.
//! Validation, the labels in messages, the form and currency conversion all read them.

use crate::rule::Rule;
use crate::validate::Checker;
use crate::{Amount, Date, Range, Version, limits};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub shape: Shape,
    pub unit: Unit,
    pub fallback: Fallback,
    /// A sentence of help, or nothing.
    pub hint: &'static str,
    /// Whether it is often in the thousands, which decides how a typed `2.500` is read.
    pub is_large: bool,
    /// Whether its key in back quotes stands for it in messages. Keys such as `name` and `count`
    /// also stand for a sheet's columns there.
    pub is_cited: bool,
    check: Check,
    most_entries: usize,
}

/// What a field holds. It follows from the field's Rust type.
#[derive(Clone, Copy)]
pub enum Shape {
    Text,
    Date,
    Flag,
    /// One of these words, each with its label.
    Word(&'static [(&'static str, &'static str)]),
    Count,
    Number,
    /// A number or a range.
    Amount,
    Table(&'static [&'static Field]),
    List(&'static Shape),
    /// Entries under keys that the user chooses.
    Map(&'static Shape),
    /// Written by portcost, or held to the dataset's rules.
    Opaque,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Not a quantity.
    None,
    Plain(&'static str),
    /// Of 1, and shown as a percentage.
    Share,
    /// In the currency of its option or of the scenario. The text follows the amount: `a month`.
    Money(&'static str),
}

/// What stands in for an absent value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fallback {
    None,
    /// In a few words, such as `Estimated`.
    Described(&'static str),
    /// The dataset's assumption with this id.
    Assumption(&'static str),
}

#[derive(Clone, Copy)]
enum Check {
    /// Nothing but the rules of the fields inside it.
    None,
    /// By its table's own code, since the rule depends on other fields.
    InContext,
    Number(Rule),
    /// A profile's totals and shares may be far larger or smaller than a scenario's numbers.
    Measurement(Rule),
    Text,
    Name,
    Currency,
}

impl Field {
    /// A field that is no quantity, and has no rule beyond its type.
    pub const fn new(label: &'static str) -> Self {
        Self {
            key: "",
            label,
            shape: Shape::Text,
            unit: Unit::None,
            fallback: Fallback::None,
            hint: "",
            is_large: false,
            is_cited: false,
            check: Check::None,
            most_entries: usize::MAX,
        }
    }

    /// Text of limited length.
    pub const fn text(label: &'static str) -> Self {
        Self { check: Check::Text, ..Self::new(label) }
    }

    /// Text of limited length that is not blank.
    pub const fn name(label: &'static str) -> Self {
        Self { check: Check::Name, ..Self::new(label) }
    }

    pub const fn currency(label: &'static str) -> Self {
        Self { check: Check::Currency, ..Self::new(label) }
    }

    pub const fn number(label: &'static str, unit: &'static str, rule: Rule) -> Self {
        Self { unit: Unit::Plain(unit), check: Check::Number(rule), ..Self::new(label) }
    }

    pub const fn share(label: &'static str, rule: Rule) -> Self {
        Self { unit: Unit::Share, ..Self::number(label, "", rule) }
    }

    pub const fn money(label: &'static str, per: &'static str, rule: Rule) -> Self {
        Self { unit: Unit::Money(per), ..Self::number(label, "", rule) }
    }

    pub const fn default(self, words: &'static str) -> Self {
        Self { fallback: Fallback::Described(words), ..self }
    }

    pub const fn default_from(self, assumption: &'static str) -> Self {
        Self { fallback: Fallback::Assumption(assumption), ..self }
    }

    pub const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub const fn large(self) -> Self {
        Self { is_large: true, ..self }
    }

    pub const fn cited(self) -> Self {
        Self { is_cited: true, ..self }
    }

    pub(crate) const fn at_most(self, entries: usize) -> Self {
        Self { most_entries: entries, ..self }
    }

    pub(crate) const fn measured(self) -> Self {
        let Check::Number(rule) = self.check else { panic!("only a number can be measured") };
        Self { check: Check::Measurement(rule), ..self }
    }

    pub(crate) const fn checked_in_context(self) -> Self {
        Self { check: Check::InContext, ..self }
    }

    /// Gives the definition its place. The build fails if a number has no unit, or text has one.
    pub const fn at(self, key: &'static str, shape: Shape) -> Self {
        let has_unit = !matches!(self.unit, Unit::None);
        match shape.of_entries() {
            Shape::Number | Shape::Amount => assert!(has_unit, "a number needs a unit and a rule"),
            Shape::Count => {}
            _ => assert!(!has_unit, "only a number has a unit"),
        }
        Self { key, shape, ..self }
    }

    pub(crate) fn check<T: FieldValue>(&self, value: &T, check: &mut Checker<'_>) {
        if !matches!(self.check, Check::InContext) {
            value.check(self.key, self, check);
        }
    }
}

impl Shape {
    /// The shape of a list's or a map's entries, else its own.
    pub const fn of_entries(self) -> Self {
        match self {
            Self::List(entry) | Self::Map(entry) => *entry,
            other => other,
        }
    }

    /// The field with this key, if this is a table that has one.
    pub fn field(self, key: &str) -> Option<&'static Field> {
        let Self::Table(fields) = self else { return None };
        fields.iter().copied().find(|field| field.key == key)
    }
}

/// A type that a field can have.
pub trait FieldValue {
    const SHAPE: Shape;

    /// Holds the value at `key` to `field`'s rule.
    fn check(&self, _key: &str, _field: &Field, _check: &mut Checker<'_>) {}
}

/// The shape of the field that `read` gives.
pub(crate) const fn shape_of<Table, T: FieldValue>(_read: fn(&Table) -> &T) -> Shape {
    T::SHAPE
}

/// Defines each field of a struct. One that is left out does not compile.
macro_rules! fields {
    ($table:ident: $fields:ident for $owner:ident { $($key:ident: $definition:expr,)+ }) => {
        pub struct $fields {
            $(pub $key: $crate::field::Field,)+
        }

        pub static $table: $fields = $fields {
            $($key: $definition.at(stringify!($key), $crate::field::shape_of(|it: &$owner| &it.$key)),)+
        };

        // A field with no definition is reported as missing here.
        const _: fn($owner) -> $owner = |all| $owner { $($key: all.$key),+ };

        impl $owner {
            pub(crate) fn check_fields(&self, check: &mut $crate::validate::Checker<'_>) {
                $($table.$key.check(&self.$key, check);)+
            }
        }

        impl $crate::field::FieldValue for $owner {
            const SHAPE: $crate::field::Shape = $crate::field::Shape::Table(&[$(&$table.$key),+]);

            fn check(&self, key: &str, _: &$crate::field::Field, check: &mut $crate::validate::Checker<'_>) {
                self.check_fields(&mut check.at(key));
            }
        }
    };
}
pub(crate) use fields;

/// For types whose values no rule of a field applies to.
macro_rules! shapes {
    ($($type:ty => $shape:ident),+) => {
        $(impl $crate::field::FieldValue for $type {
            const SHAPE: $crate::field::Shape = $crate::field::Shape::$shape;
        })+
    };
}
pub(crate) use shapes;

shapes!(bool => Flag, Date => Date, Version => Text);

impl FieldValue for String {
    const SHAPE: Shape = Shape::Text;

    fn check(&self, key: &str, field: &Field, check: &mut Checker<'_>) {
        match field.check {
            Check::Text => check.text(key, Some(self)),
            Check::Name => check.name(key, Some(self)),
            Check::Currency => check.currency(key, Some(self)),
            Check::None | Check::InContext | Check::Number(_) | Check::Measurement(_) => {}
        }
    }
}

impl FieldValue for Amount {
    const SHAPE: Shape = Shape::Amount;

    fn check(&self, key: &str, field: &Field, check: &mut Checker<'_>) {
        match (field.check, *self) {
            (Check::Measurement(rule), Self::Exact(value)) if value.is_finite() && value > 0.0 => {
                check.number(key, Some(value.clamp(limits::SMALLEST, limits::LARGEST)), rule);
            }
            (Check::Number(rule) | Check::Measurement(rule), _) => {
                check.amount(key, Some(*self), rule)
            }
            (Check::None | Check::InContext | Check::Text | Check::Name | Check::Currency, _) => {}
        }
    }
}

/// For types that are checked as the amount that they stand for.
macro_rules! amounts {
    ($($type:ty => $shape:ident, $amount:expr;)+) => {
        $(impl FieldValue for $type {
            const SHAPE: Shape = Shape::$shape;

            fn check(&self, key: &str, field: &Field, check: &mut Checker<'_>) {
                $amount(*self).check(key, field, check);
            }
        })+
    };
}

amounts! {
    f64 => Number, Amount::Exact;
    u32 => Count, |count| Amount::Exact(f64::from(count));
    u64 => Count, |count| Amount::Exact(count as f64);
    Range => Amount, Amount::Between;
}

impl<T: FieldValue> FieldValue for Option<T> {
    const SHAPE: Shape = T::SHAPE;

    fn check(&self, key: &str, field: &Field, check: &mut Checker<'_>) {
        if let Some(value) = self {
            value.check(key, field, check);
        }
    }
}

impl<T: FieldValue> FieldValue for Vec<T> {
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn check(&self, key: &str, field: &Field, check: &mut Checker<'_>) {
        let has_rules = const { !matches!(T::SHAPE, Shape::Word(_) | Shape::Opaque) };
        if check.within(key, self.len(), field.most_entries) && has_rules {
            for (index, entry) in self.iter().enumerate() {
                entry.check(&format!("{key}[{index}]"), field, check);
            }
        }
    }
}

impl<T: FieldValue> FieldValue for BTreeMap<String, T> {
    const SHAPE: Shape = Shape::Map(&T::SHAPE);

    fn check(&self, key: &str, field: &Field, check: &mut Checker<'_>) {
        if check.within(key, self.len(), field.most_entries) {
            for (name, entry) in self {
                entry.check(name, field, &mut check.at(key));
            }
        }
    }
}
