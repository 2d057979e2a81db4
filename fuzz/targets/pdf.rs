//! Any bytes, as a PDF with a scenario attached.
#![no_main]

// By path, since the rest of its crate needs Typst, which takes a quarter of an hour to instrument.
#[path = "../../crates/documents/src/attachment.rs"]
mod attachment;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if attachment::is_pdf(bytes) {
        let _ = attachment::attached_scenario(bytes);
    }
});
