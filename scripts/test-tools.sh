#!/usr/bin/env bash
# Installs the programs that ./test needs beside Rust. Where it may not, it names the command that does.
set -euo pipefail

missing=()
# want PACKAGE PROGRAM...: the Debian package is wanted unless one of the programs is on the PATH.
want() {
    local program
    for program in "${@:2}"; do
        if command -v "$program" >/dev/null; then return; fi
    done
    missing+=("$1")
}

want build-essential cc
want shellcheck shellcheck
want lua-check luacheck
want nodejs node
want npm npm
want poppler-utils pdftotext
want fontconfig fc-match
if [[ $(fc-match 'DejaVu Sans' 2>/dev/null) != DejaVuSans* ]]; then missing+=(fonts-dejavu-core); fi
want libreoffice-calc-nogui soffice
want chromium "${PORTCOST_CHROMIUM:-chromium}" chromium-browser google-chrome
want firefox-esr "${PORTCOST_FIREFOX:-firefox}" firefox-esr
if [[ $OSTYPE == linux* ]]; then
    want xvfb Xvfb
    want xdotool xdotool
    want pcmanfm pcmanfm
fi
if ((${#missing[@]} == 0)); then exit 0; fi

if ((EUID != 0)) || ! command -v apt-get >/dev/null; then
    echo "The tests need programs that are missing. On Debian, install them with:" >&2
    echo "    sudo apt-get install --no-install-recommends ${missing[*]}" >&2
    exit 1
fi
export DEBIAN_FRONTEND=noninteractive
apt-get update --quiet >&2
apt-get install --quiet --yes --no-install-recommends "${missing[@]}" >&2
