"""Groups: a family or an office with a lasting link."""
