//! Any bytes, as a sheet of kernels or quotes: with its questions open, and with each answered.
#![no_main]

use portcost_import::{Answers, DateOrder, DecimalMark, PriceBasis, ShareScale};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fn pick<T: Copy>(choices: &[T], seed: usize) -> Option<T> {
        choices.get(seed % choices.len()).copied()
    }
    let seed = bytes.len();
    let answers = Answers {
        decimal_mark: pick(DecimalMark::ALL, seed),
        date_order: pick(DateOrder::ALL, seed / 2),
        shares: pick(ShareScale::ALL, seed / 4),
        prices: pick(PriceBasis::ALL, seed / 8),
        ..Answers::default()
    };
    portcost_fuzz::import("sheet.csv", bytes, &Answers::default());
    portcost_fuzz::import("sheet.csv", bytes, &answers);
});
