#!/usr/bin/env bash
# Runs the fuzz targets one after another, starting from the project's fixtures.
# Usage: scripts/fuzz.sh [SECONDS [TARGET...]]. A finding is saved under fuzz/artifacts/.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
source "$(dirname "$(realpath "$0")")/toolchain.sh"
cd "$root"

readonly seconds=${1:-600}
need cargo-fuzz "cargo install --locked cargo-fuzz"
need c++ "apt-get install build-essential"
use_wasm_toolchain
targets=("${@:2}")
if ((${#targets[@]} == 0)); then
    mapfile -t targets < <(cargo fuzz list)
fi

# The files in the repository that a target starts from.
seeds() {
    case $1 in
        scanner) git ls-files '*.cu' '*.cuh' '*.py' '*CMakeLists.txt' '*requirements.txt' ;;
        importers) git ls-files 'tests/fixtures/*.'{csv,txt,json,gz} 'crates/import/tests/*.'{csv,txt,json,gz} ;;
        scenario) git ls-files 'public/examples/*.toml' tests/fixtures/format-1/scenario.json ;;
        link) git ls-files 'tests/fixtures/format-1/*link*' ;;
        *) git ls-files "fuzz/seeds/$1" ;;
    esac
}

# The crates hold no unsafe code, so no sanitizer is needed, and without one stable Rust will do.
export CARGO_PROFILE_RELEASE_STRIP=none CARGO_PROFILE_RELEASE_LTO=false
failed=
for target in "${targets[@]}"; do
    mkdir -p "fuzz/corpus/$target"
    seeds "$target" | while read -r seed; do cp "$seed" "fuzz/corpus/$target/${seed//\//-}"; done
    cargo fuzz run --sanitizer none --codegen-units 16 --target-dir "$CARGO_TARGET_DIR/fuzz" "$target" -- \
        -max_total_time="$seconds" -max_len=16384 -timeout=20 -rss_limit_mb=2048 || failed+=" $target"
done
[[ -z $failed ]] || fail "Findings in:$failed."
