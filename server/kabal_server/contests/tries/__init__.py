"""One try each at a secret deal: what challenges and the daily share."""
