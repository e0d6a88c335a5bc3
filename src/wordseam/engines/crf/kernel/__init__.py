"""The CRF engine's hot loops. Import them compiled, from `wordseam.engines.crf._kernel`."""
