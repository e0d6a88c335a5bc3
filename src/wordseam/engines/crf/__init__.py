"""Moreau and Vogel (2018): a conditional random field over characters. See docs/papers.md."""
