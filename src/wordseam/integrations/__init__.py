"""Adapters for other libraries. See docs/integrations.md."""
