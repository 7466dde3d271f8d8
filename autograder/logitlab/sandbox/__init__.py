"""Runs a student's code in another process, confined where the system allows it."""
