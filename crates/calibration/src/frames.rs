//! The work on tables, in polars: each card's best rate, the join into pairs, and medians by family.

use crate::measurements::Measurement;
use polars::prelude::*;
use portcost_model::Problem;
use std::collections::BTreeMap;

/// The columns that name a case.
const CASE: [&str; 3] = ["family", "case", "bound"];

/// One row for each card in each case, sorted by case and card. Rows are named by their position in
/// the measurements that were given.
pub struct BestRates(DataFrame);

impl BestRates {
    /// Each row comes with whether it is the user's own. An own rate replaces a published one, unless
    /// it is the same: a copy of the published file is the likely way to start one's own.
    pub fn of(rows: &[(&Measurement, bool)]) -> Result<Self, Problem> {
        let text = |of: fn(&Measurement) -> &str| -> Vec<&str> {
            rows.iter().map(|(row, _)| of(row)).collect()
        };
        let card_and = |more: &[&str]| -> Vec<String> {
            CASE.iter().chain(&["card"]).chain(more).map(|name| name.to_string()).collect()
        };
        let frame = df!(
            "row" => (0..rows.len() as u32).collect::<Vec<_>>(),
            "family" => text(|row| &row.family),
            "case" => text(|row| &row.case),
            "bound" => rows.iter().map(|(row, _)| row.bound as u32).collect::<Vec<_>>(),
            "card" => text(|row| &row.card),
            "is_own" => rows.iter().map(|(_, is_own)| *is_own).collect::<Vec<_>>(),
            "log_rate" => rows.iter().map(|(row, _)| row.log_rate).collect::<Vec<_>>(),
        );
        checked(|| {
            use UniqueKeepStrategy::{First, Last};
            let sorted = frame?.sort(card_and(&["is_own", "log_rate"]), Default::default())?;
            let best_in_each_file =
                sorted.unique_stable(Some(&card_and(&["is_own"])), Last, None)?;
            let without_copies =
                best_in_each_file.unique_stable(Some(&card_and(&["log_rate"])), First, None)?;
            without_copies.unique_stable(Some(&card_and(&[])), Last, None).map(Self)
        })
    }

    pub fn rows(&self) -> Result<Vec<usize>, Problem> {
        checked(|| positions(&self.0, "row"))
    }

    /// Every two rows of one case, in both orders and each with itself: a self-join.
    pub fn pairs(&self) -> Result<Vec<(usize, usize)>, Problem> {
        let in_order = JoinArgs {
            maintain_order: MaintainOrderJoin::LeftRight,
            ..JoinArgs::new(JoinType::Inner)
        };
        checked(|| {
            let pairs = self.0.join(&self.0, CASE, CASE, in_order, None)?;
            Ok(positions(&pairs, "row")?.into_iter().zip(positions(&pairs, "row_right")?).collect())
        })
    }
}

/// The median of each family's values.
pub fn medians_by_family<'a>(
    values: impl IntoIterator<Item = (&'a str, f64)>,
) -> Result<BTreeMap<String, f64>, Problem> {
    let (families, values): (Vec<&str>, Vec<f64>) = values.into_iter().unzip();
    checked(|| {
        let frame = df!("family" => families, "value" => values)?;
        #[expect(deprecated, reason = "its successor needs polars' query engine")]
        let medians = frame.group_by(["family"])?.quantile(0.5, QuantileMethod::Midpoint)?;
        let families = medians.column("family")?.str()?.iter().flatten().map(str::to_owned);
        Ok(families
            .zip(medians.column("value_quantile_0.50")?.f64()?.into_no_null_iter())
            .collect())
    })
}

fn positions(frame: &DataFrame, column: &str) -> PolarsResult<Vec<usize>> {
    Ok(frame.column(column)?.u32()?.into_no_null_iter().map(|row| row as usize).collect())
}

fn checked<T>(work: impl FnOnce() -> PolarsResult<T>) -> Result<T, Problem> {
    work().map_err(|cause| Problem::new("", format!("cannot be compared: {cause}.")))
}
