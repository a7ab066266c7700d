"""Deals worth racing: proving them winnable, grading them and reviewing their play."""
