"""Content of lesson 0."""
