"""The default engine: a gate, then sums of hashed weights. See docs/linear.md."""
