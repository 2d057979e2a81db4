//! Julia is not read, but a file that uses a GPU must not pass for one that does not.

const GPU_NAMES: &[&str] =
    &["CUDA", "@cuda", "CuArray", "AMDGPU", "@roc", "oneAPI", "KernelAbstractions", "@kernel"];

pub fn uses_gpu(text: &str) -> bool {
    let code = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '@' && c != '_'))
        .any(|word| GPU_NAMES.contains(&word))
}
