#!/usr/bin/env bash
# Runs the browser tests on a Chromium from PATH, or gets one.
set -uo pipefail

on_path() { command -v chromium || command -v chromium-browser || command -v google-chrome; }

browser=${JUPYTER_TRACKER_CHROMIUM:-$(on_path)}
if [ -z "$browser" ] && [ "$(id -u)" = 0 ]; then
  if command -v apt-get >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-liberation >/dev/null
  elif command -v dnf >/dev/null; then
    dnf install -y -q chromium
  fi
  browser=$(on_path)
fi

if [ -n "$browser" ]; then
  export JUPYTER_TRACKER_CHROMIUM=$browser
elif ! npx playwright install chromium; then
  echo "The browser tests were skipped: no Chromium is on PATH, and none could be installed." >&2
  [ "${CI:-}" != true ]
  exit
fi
exec npm run test:ui -- "$@"
