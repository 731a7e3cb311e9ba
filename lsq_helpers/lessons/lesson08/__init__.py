"""Content of lesson 8."""
