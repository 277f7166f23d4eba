# Sourced by the other scripts. `set_up run` or `set_up dev` makes $VENV hold the pins in
# requirements/run.txt or dev.txt, and this checkout. It costs nothing when they are unchanged.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv

say() { echo "$*" >&2; }
fail() { say "$*"; exit 1; }

is_new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

find_python() {
  local name
  for name in python3 python python3.14 python3.13 python3.12 python3.11; do
    if is_new_enough "$name"; then
      echo "$name"
      return
    fi
  done
  fail "rpgtools needs Python 3.11 or newer, and there is none on the PATH."
}

make_venv() {
  local python
  python=$(find_python) || exit 1
  [ -w "$ROOT" ] || fail "Cannot make $VENV: that folder is not writable."
  say "Making $VENV"
  "$python" -m venv --clear "$VENV" >/dev/null 2>&1 && return
  # Debian and Ubuntu ship the part of venv that installs pip separately.
  "$python" -m venv --clear --without-pip "$VENV" &&
    { "$python" -m pip --python "$VENV/bin/python" install --quiet pip ||
      uv pip install --quiet --python "$VENV/bin/python" pip; } 2>/dev/null && return
  fail "This Python cannot make a virtual environment; on Debian or Ubuntu, install python3-venv."
}

set_up() {
  local pins=$ROOT/requirements/$1.txt stamp=$VENV/.$1-installed wanted
  wanted=$(echo "$ROOT" && cat "$pins" "$ROOT/pyproject.toml")
  if is_new_enough "$VENV/bin/python" && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
    return
  fi
  "$VENV/bin/python" -m pip --version >/dev/null 2>&1 || make_venv
  say "Installing requirements/$1.txt"
  local install=("$VENV/bin/python" -m pip install -qq --disable-pip-version-check)
  { "${install[@]}" --requirement "$pins" && "${install[@]}" --no-deps --editable "$ROOT"; } >&2 ||
    fail "The installation failed; pip says why above. It needs the network this once."
  echo "$wanted" >"$stamp"
}

# After `set_up dev`. Looks where tests/browser/conftest.py does.
set_up_chromium() {
  local name
  for name in "${RPGTOOLS_CHROMIUM:-chromium-headless-shell}" chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && return
  done
  "$VENV/bin/python" - <<'PYTHON' && return
import os
from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    found = os.path.exists(playwright.chromium.executable_path)
raise SystemExit(not found)
PYTHON
  if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    say "The browser tests need a Chromium and found none: installing the system's package."
    { apt_install chromium-headless-shell || apt_install chromium; } && return
  fi
  say "The browser tests need a Chromium and found none: downloading Playwright's."
  "$VENV/bin/python" -m playwright install chromium >&2 ||
    fail "Could not get a Chromium. Install one, or name one in RPGTOOLS_CHROMIUM."
}

# The tests of what fits on a screen were measured in these.
set_up_fonts() {
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || return 0
  local fonts=(fonts-dejavu-core fonts-urw-base35)
  dpkg --status "${fonts[@]}" >/dev/null 2>&1 && return
  say "Installing the fonts that the browser tests expect."
  apt_install "${fonts[@]}" || say "That failed, so a test of what fits on a screen may fail too."
}

apt_install() {
  apt-get update -qq >&2 &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}
