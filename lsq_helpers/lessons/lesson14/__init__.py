"""Content of lesson 14."""
