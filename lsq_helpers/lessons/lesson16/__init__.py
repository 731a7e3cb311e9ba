"""Content of lesson 16."""
