//! Who made the card, for a profile that does not name it.

use portcost_model::vocabulary::Vendor;

/// Parts of kernels' names that only one maker's libraries and compilers write.
const SIGNS: [(Vendor, &[&str]); 3] = [
    (Vendor::Amd, &["Cijk_", "__amd_rocclr_", "__hip_", "rocprim", "ck_tile", "MIOpen", "_gtcx"]),
    (Vendor::Intel, &["at::native::xpu::"]),
    (
        Vendor::Nvidia,
        &["nvjet_", "_xmma_", "ampere_", "volta_", "turing_fp16", "cutlass_80_", "cudnn::"],
    ),
];

pub fn of_kernel(printed: &str) -> Option<Vendor> {
    let shows = |signs: &[&str]| signs.iter().any(|sign| printed.contains(sign));
    SIGNS.iter().find(|(_, signs)| shows(signs)).map(|(vendor, _)| *vendor)
}
