"""The experiments of both papers, for any engine and any data. See docs/papers.md."""
