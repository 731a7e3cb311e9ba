"""Content of lesson 9."""
