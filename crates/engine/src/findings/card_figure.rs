//! The figures of a card that a plan can rest on.

#[derive(Clone, Copy)]
pub enum CardFigure {
    Memory,
    Bandwidth,
    Fp32,
    Fp64,
    Fp16,
    Bf16,
    Fp8,
    SharedMemory,
    Power,
}

impl CardFigure {
    pub const ALL: [Self; 9] = [
        Self::Memory,
        Self::Bandwidth,
        Self::Fp32,
        Self::Fp64,
        Self::Fp16,
        Self::Bf16,
        Self::Fp8,
        Self::SharedMemory,
        Self::Power,
    ];

    /// Its key in the card's record.
    pub fn key(self) -> &'static str {
        match self {
            Self::Memory => "memory_gb_per_card",
            Self::Bandwidth => "bandwidth_gbs",
            Self::Fp32 => "fp32_tflops",
            Self::Fp64 => "fp64_tflops",
            Self::Fp16 => "fp16_matrix_tflops",
            Self::Bf16 => "bf16_matrix_tflops",
            Self::Fp8 => "fp8_matrix_tflops",
            Self::SharedMemory => "shared_memory_bytes_per_block_max",
            Self::Power => "board_power_w",
        }
    }
}
