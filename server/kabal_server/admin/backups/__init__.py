"""Copying the store to a file and back."""
