"""Content of lesson 13."""
