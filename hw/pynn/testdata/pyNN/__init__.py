"""Hides the real PyNN."""
