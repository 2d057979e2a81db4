#!/usr/bin/env bash
# Runs every benchmark on a release build. With a folder of CUDA source, also times the scan against rg.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
source "$(dirname "$(realpath "$0")")/toolchain.sh"

source_folder=${1:+$(realpath "$1")}
need npm "apt-get install npm"
need wasm-opt "micromamba install -c conda-forge binaryen"
if [[ $source_folder ]]; then
    need hyperfine "apt-get install hyperfine"
    need rg "apt-get install ripgrep"
fi
cd "$root"
use_wasm_toolchain
build --release
export PORTCOST_BIN=$CARGO_TARGET_DIR/release/portcost

echo "== Libraries"
cargo bench --locked --bench '*'

echo "== Page"
npm --prefix tests ci --no-audit --no-fund
npm --prefix tests run bench

if [[ $source_folder ]]; then
    echo "== Scan, against a search of the same folder"
    hyperfine --warmup 2 \
        --command-name 'portcost audit' "${PORTCOST_BIN@Q} audit ${source_folder@Q} --json" \
        --command-name 'rg' "rg --count __global__ ${source_folder@Q}"
fi
