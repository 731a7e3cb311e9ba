"""Content of lesson 1."""
