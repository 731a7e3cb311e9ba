"""Content of lesson 7."""
