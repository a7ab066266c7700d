"""The `kabal` command."""
