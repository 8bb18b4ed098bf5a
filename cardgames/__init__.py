"""Learn card games, and probability through them."""
