//! What the planner may rely on from `factor`.

use crate::{H100, MI300X, assert_close, card};
use portcost_engine::projection;
use portcost_model::catalog::Calibration;
use portcost_model::{Bound, Card, Catalog, Range, parse};

fn factor(from: &Card, to: &Card, bound: Bound) -> Range {
    projection::factor(&Catalog::built_in().calibration, from, to, bound)
}

fn width(to: &Card) -> f64 {
    let range = factor(card(H100), to, Bound::Memory);
    range.high / range.low
}

#[test]
fn every_pair_has_a_sane_range_that_reverses() {
    let cards = &Catalog::built_in().cards;
    for (from, to) in cards.iter().flat_map(|from| cards.iter().map(move |to| (from, to))) {
        for &bound in Bound::ALL {
            let (there, back) = (factor(from, to, bound), factor(to, from, bound));
            if from.id == to.id {
                assert_eq!(there, Range::exact(1.0));
                continue;
            }
            assert!(there.low < there.mid && there.mid < there.high);
            assert!((0.4..2.5).contains(&there.mid), "{} to {}: {there:?}", from.id, to.id);
            assert_close(there.mid * back.mid, 1.0);
            assert_close(there.low * back.high, 1.0);
        }
    }
}

#[test]
fn one_architecture_goes_by_its_peaks() {
    for &bound in Bound::ALL {
        assert_eq!(factor(card(H100), card("nvidia-h200-sxm"), bound).mid, 1.0);
        assert_eq!(factor(card(MI300X), card("amd-mi325x"), bound).mid, 1.0);
    }
}

#[test]
fn the_range_widens_with_the_distance() {
    assert!(width(card("nvidia-h200-sxm")) < width(card("nvidia-b200")));
    assert!(width(card("nvidia-h200-sxm")) < width(card(MI300X)));
}

#[test]
fn an_unmeasured_card_falls_back_to_its_architecture_then_its_line() {
    let sibling = Card { id: "own".to_owned(), ..card(MI300X).clone() };
    let stranger = Card { architecture: None, ..sibling.clone() };
    let factors = &Catalog::built_in().calibration.factors;
    let mid = |to| factor(card(H100), to, Bound::Memory).mid;
    assert_close(mid(&sibling) * factors.cards[MI300X].get(), mid(card(MI300X)));
    assert_close(mid(&stranger) * factors.architectures["CDNA 3"].get(), mid(&sibling));
    assert!(width(card(MI300X)) < width(&sibling) && width(&sibling) < width(&stranger));
}

#[test]
fn a_saved_factor_that_is_not_positive_is_refused() {
    let mut saved = serde_json::to_value(&Catalog::built_in().calibration).unwrap();
    saved["factors"]["cards"][MI300X] = 0.into();
    let problem = parse::read::<Calibration>(&saved).unwrap_err();
    assert!(problem.field.contains(MI300X) && problem.message.contains("0.01 to 10"), "{problem}");
}
