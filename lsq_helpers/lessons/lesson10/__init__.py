"""Content of lesson 10."""
