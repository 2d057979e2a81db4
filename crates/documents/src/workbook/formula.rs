//! A spreadsheet formula together with its result, so that the two cannot disagree.

use crate::text::distinct;
use portcost_present::phrases::UNKNOWN;
use std::ops::{Add, Div, Mul, Sub};

#[derive(Clone)]
pub struct Formula {
    text: String,
    /// NaN if unknown.
    value: f64,
    shape: Shape,
    /// The cells that must hold a number for the result to be known.
    needs: Vec<String>,
}

/// Loosest binding first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Shape {
    Sum,
    Product,
    Single,
    Constant,
}

impl From<f64> for Formula {
    fn from(value: f64) -> Self {
        Self { text: value.to_string(), value, shape: Shape::Constant, needs: Vec::new() }
    }
}

impl From<&Formula> for Formula {
    fn from(formula: &Formula) -> Self {
        formula.clone()
    }
}

impl Formula {
    pub fn cell(address: String, value: Option<f64>) -> Self {
        let value = value.unwrap_or(f64::NAN);
        Self { text: address.clone(), value, shape: Shape::Single, needs: vec![address] }
    }

    pub fn value(&self) -> Option<f64> {
        self.value.is_finite().then_some(self.value)
    }

    pub fn is_constant(&self, value: f64) -> bool {
        self.shape == Shape::Constant && self.value == value
    }

    /// The bare expression, for a formula that gives text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What goes into a cell. Spreadsheets take an empty cell for 0, and skip text in MIN and
    /// MAX, so the formula first counts its numbers.
    pub fn guarded(&self) -> String {
        let cells = distinct(self.needs.iter().map(String::as_str));
        if cells.is_empty() {
            return self.text.clone();
        }
        format!("IF(COUNT({})={},{},\"{UNKNOWN}\")", cells.join(","), cells.len(), self.text)
    }

    /// For a cell that may be left without a number: 1 if it has one, else 0.
    pub fn is_given(&self) -> Self {
        Self::free(format!("COUNT({})", self.text), f64::from(self.value.is_finite()))
    }

    /// For a cell that may be left without a number: the number, else 0.
    pub fn or_zero(&self) -> Self {
        Self::free(format!("N({})", self.text), self.value().unwrap_or(0.0))
    }

    /// The product, which is 0 for a quantity of 0 even if the price is unknown. Fills a whole cell.
    pub fn priced_at(&self, price: Self) -> Self {
        if self.is_constant(0.0) {
            return self.clone();
        }
        let (quantity, product) = (&self.text, self * price);
        Self::free(
            format!("IF(AND(ISNUMBER({quantity}),{quantity}=0),0,{})", product.guarded()),
            if self.value == 0.0 { 0.0 } else { product.value },
        )
    }

    pub fn min(&self, other: impl Into<Self>) -> Self {
        call("MIN", [self.clone(), other.into()], |[a, b]| a.min(b))
    }

    pub fn max(&self, other: impl Into<Self>) -> Self {
        call("MAX", [self.clone(), other.into()], |[a, b]| a.max(b))
    }

    pub fn power(&self, exponent: impl Into<Self>) -> Self {
        call("POWER", [self.clone(), exponent.into()], |[base, by]| libm::pow(base, by))
    }

    pub fn rounded_down(&self) -> Self {
        call("INT", [self.clone()], |[value]| value.floor())
    }

    pub fn rounded_up(&self) -> Self {
        call("ROUNDUP", [self.clone(), 0.0.into()], |[value, _]| value.ceil())
    }

    /// `above` if this is more than 0, else `otherwise`.
    pub fn if_positive(&self, above: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        let test = Self { text: format!("{}>0", self.text), ..self.clone() };
        call("IF", [test, above.into(), otherwise.into()], |[test, above, otherwise]| {
            if test > 0.0 { above } else { otherwise }
        })
    }

    /// What 1 a month for this many months is worth today.
    pub fn annuity(&self, monthly_rate: &Self) -> Self {
        call("PV", [monthly_rate.clone(), self.clone(), (-1.0).into()], |[rate, months, _]| {
            if rate == 0.0 { months } else { -libm::expm1(-months * libm::log1p(rate)) / rate }
        })
    }

    fn free(text: String, value: f64) -> Self {
        Self { text, value, shape: Shape::Single, needs: Vec::new() }
    }

    /// Leaves out what adds 0 or multiplies by 1, so that a cell shows only what bears on it.
    fn join(self, sign: char, right: Self, apply: fn(f64, f64) -> f64) -> Self {
        let (shape, neutral) =
            if matches!(sign, '+' | '-') { (Shape::Sum, 0.0) } else { (Shape::Product, 1.0) };
        let commutes = matches!(sign, '+' | '*');
        let value = apply(self.value, right.value);
        if self.shape == Shape::Constant && right.shape == Shape::Constant {
            return value.into();
        }
        if right.is_constant(neutral) || (shape == Shape::Product && self.is_constant(0.0)) {
            return self;
        }
        if (commutes && self.is_constant(neutral)) || (sign == '*' && right.is_constant(0.0)) {
            return right;
        }
        let side = |part: &Self, strict: bool| match part.shape < shape
            || (strict && part.shape == shape)
        {
            true => format!("({})", part.text),
            false => part.text.clone(),
        };
        let text = format!("{}{sign}{}", side(&self, false), side(&right, !commutes));
        Self { text, value, shape, needs: [self.needs, right.needs].concat() }
    }
}

fn call<const N: usize>(
    name: &str,
    arguments: [Formula; N],
    apply: fn([f64; N]) -> f64,
) -> Formula {
    let values = arguments.each_ref().map(|argument| argument.value);
    let texts = arguments.each_ref().map(|argument| argument.text.as_str());
    Formula {
        text: format!("{name}({})", texts.join(",")),
        value: if values.iter().any(|value| value.is_nan()) { f64::NAN } else { apply(values) },
        shape: Shape::Single,
        needs: arguments.into_iter().flat_map(|argument| argument.needs).collect(),
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $sign:literal),+) => {$(
        impl<Right: Into<Formula>> $name<Right> for Formula {
            type Output = Formula;

            fn $method(self, right: Right) -> Formula {
                self.join($sign, right.into(), <f64 as $name>::$method)
            }
        }

        impl<Right: Into<Formula>> $name<Right> for &Formula {
            type Output = Formula;

            fn $method(self, right: Right) -> Formula {
                self.clone().$method(right)
            }
        }
    )+};
}

operators!(Add add '+', Sub sub '-', Mul mul '*', Div div '/');

pub fn sum(parts: impl IntoIterator<Item = Formula>) -> Formula {
    parts.into_iter().fold(0.0.into(), Add::add)
}
