"""`kabal bench`: what a move costs a node, beside what an echo costs."""
