"""The cards: where they lie, how they look, and what keys and clicks do to them."""
