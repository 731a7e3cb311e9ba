"""Self-study: what runs around a lesson. Importing this package imports nothing else."""
