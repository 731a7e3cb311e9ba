"""The bundled data sets and their loader."""
