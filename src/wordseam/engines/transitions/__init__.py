"""Frunza (2008): each transition between two units of text is a Split or a Not-Split."""
