"""Content of lesson 5."""
