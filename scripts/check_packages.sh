#!/usr/bin/env bash
# Installs the committed code as an sdist, a wheel and a git URL, each into an empty environment
# outside the checkout, and then tokenizes and trains there.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

git clone --quiet "$checkout" source
python3 -m venv builder
builder/bin/pip install --quiet build
builder/bin/python -m build --outdir dist source > build.log
rm -rf source

for package in dist/*.tar.gz dist/*.whl "git+file://$checkout"; do
  python3 -m venv --clear empty
  empty/bin/pip install --quiet "$package"
  echo "Dr. Lee isn't here. Ask me!" | empty/bin/wordseam tokenize -m en --to conllu -o corpus.conllu
  empty/bin/python -m wordseam train corpus.conllu -o my.wordseam > train.log
  test "$(echo "It isn't." | empty/bin/wordseam tokenize -m my.wordseam --words)" = "It is n't ."
  test "$(echo "我们走。" | empty/bin/wordseam tokenize -m zh-Hant)" = "我们 走 。"
  echo "works: $package"
done
ls -l dist
