"""What is done to a player as a whole, by themselves or by the operator."""
