"""Content of lesson 3."""
