"""Content of lesson 4."""
