//! Quantities as types, so that money cannot be added to weeks.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

pub trait Quantity: Copy {
    fn from_number(number: f64) -> Self;
    fn number(self) -> f64;
}

impl Quantity for f64 {
    fn from_number(number: f64) -> Self {
        number
    }

    fn number(self) -> f64 {
        self
    }
}

macro_rules! quantities {
    ($($(#[$about:meta])* $name:ident;)+) => {$(
        $(#[$about])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
        pub struct $name(pub f64);

        impl Quantity for $name {
            fn from_number(number: f64) -> Self {
                Self(number)
            }

            fn number(self) -> f64 {
                self.0
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl Mul<f64> for $name {
            type Output = Self;
            fn mul(self, factor: f64) -> Self {
                Self(self.0 * factor)
            }
        }

        impl Div<f64> for $name {
            type Output = Self;
            fn div(self, divisor: f64) -> Self {
                Self(self.0 / divisor)
            }
        }

        impl Div for $name {
            type Output = f64;
            fn div(self, other: Self) -> f64 {
                self.0 / other.0
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
                Self(items.map(|item| item.0).sum())
            }
        }
    )+};
}

quantities! {
    /// In the scenario's currency. A price's name says what it is for.
    Money;
    /// Of one engineer's work, or of the calendar.
    Weeks;
    /// Rated power.
    Kilowatts;
    /// A part of 1.
    Share;
}

impl Kilowatts {
    pub fn from_watts(watts: f64) -> Self {
        Self(watts / 1000.0)
    }
}

/// Rounding error of this relative size never adds a machine or breaks a limit.
pub const TOLERANCE: f64 = 1e-9;

/// The least whole number, 1 or more, that holds `amount`.
pub fn whole_units(amount: f64) -> f64 {
    let nearest = amount.round();
    if (amount - nearest).abs() <= TOLERANCE * nearest.min(1e3) { nearest } else { amount.ceil() }
        .max(1.0)
}
