"""Content of lesson 6."""
