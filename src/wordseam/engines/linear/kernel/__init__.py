"""The linear engine's hot loops. Import them compiled, from `wordseam.engines.linear._kernel`."""
