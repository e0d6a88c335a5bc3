"""Hot loops that write Documents. Import them compiled, from `wordseam.formats._kernel`."""
