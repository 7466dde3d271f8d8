"""Canvas, Moodle, Gradescope and spreadsheets."""
