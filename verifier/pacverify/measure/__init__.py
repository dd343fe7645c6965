"""Sample sizes, and the exact failure probabilities that they are held to."""
