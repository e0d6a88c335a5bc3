"""Times each tool as a whole command, on a small and a large corpus."""

import tempfile
from pathlib import Path

from common import parser, print_table
from timing import COMMAND, usage

from wordseam.corpus import gather

CORPORA = ("sq_staf-ud-train", "pt_gsd-ud-train")


def times(corpus: Path, folder: Path) -> dict[str, float]:
    (text := folder / "text").write_text(gather(corpus)[0].text, encoding="utf-8")
    jobs = {
        "`match`": ["match", corpus],
        "`audit`": ["audit", corpus],
        "`explain FILE`": ["explain", "-m", "pt", text],
        "`evaluate --report`, two models": [
            *("evaluate", corpus, "-m", "mul", "-m", "pt", "--report", folder / "page.html")
        ],
    }
    return {name: usage([COMMAND, *job], 2).seconds for name, job in jobs.items()}


def main() -> None:
    data = parser(__doc__).parse_args().shared / "data"
    paths = [next(data.glob(f"ud/*/{name}*")) for name in CORPORA]
    with tempfile.TemporaryDirectory() as folder:
        columns = [times(path, Path(folder)) for path in paths]
    sizes = (f"{len(gather(path)[0].spans):,} tokens" for path in paths)
    print_table(("Seconds", *sizes), [(n, *(f"{c[n]:.1f}" for c in columns)) for n in columns[0]])


if __name__ == "__main__":
    main()
