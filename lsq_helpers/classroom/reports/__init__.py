"""From grading results to CSV and HTML."""
