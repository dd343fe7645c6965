"""Take a user's sample to a built-in learner."""
