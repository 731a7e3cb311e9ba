"""Content of lesson 11."""
