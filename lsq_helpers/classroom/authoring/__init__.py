"""From a problem set to a handout, a key and assignment.json."""
