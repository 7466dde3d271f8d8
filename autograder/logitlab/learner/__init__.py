"""The self-learner's commands."""
