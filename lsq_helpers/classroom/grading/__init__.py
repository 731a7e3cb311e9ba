"""From submitted files to grading results."""
