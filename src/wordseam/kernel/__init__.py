"""Hot loops that every engine shares. Import them compiled, from `wordseam._kernel`."""
