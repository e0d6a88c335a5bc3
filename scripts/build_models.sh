#!/usr/bin/env bash
# Rebuilds the built-in catalogue, from the folder that docs/models.md describes.
set -euo pipefail
data=$(realpath "${1:?give the folder that holds ud/ and the lists}")
cd "$(dirname "$0")/.."

wordseam train-all "$data/ud" -o "${2:-src/wordseam/models}" --base new --compact \
  --word-lists "$data/wordlists" --abbreviations "$data/abbreviations" \
  --other-tests "$data/ud-2.1" \
  --pool "$data/parseme-1.0/DE/train.parsemetsv.xz" de "CC BY 4.0" \
  "PARSEME shared task 1.0, German: its language team (Savary and others, 2017)"
