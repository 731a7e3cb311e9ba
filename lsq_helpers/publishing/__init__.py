"""The book, the site and printed output."""
