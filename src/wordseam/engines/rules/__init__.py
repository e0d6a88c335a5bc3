"""The baselines of both papers: fixed rules, which load by name and need no training."""
