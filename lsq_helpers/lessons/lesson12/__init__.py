"""Content of lesson 12."""
