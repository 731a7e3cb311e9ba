"""Content of lesson 2."""
