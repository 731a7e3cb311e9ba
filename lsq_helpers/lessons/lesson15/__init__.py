"""Content of lesson 15."""
