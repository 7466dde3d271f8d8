"""From a student's files to a result."""
