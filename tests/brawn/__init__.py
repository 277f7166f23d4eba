"""Brawn: a tiny system that exists only in the tests, made by following docs/adding-a-system.md."""
