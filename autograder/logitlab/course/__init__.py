"""An instructor's course folder: settings, submissions, results and the gradebook."""
