"""One module for each learning platform: its file names, its export, and its import format."""
