"""Course content: each lesson's exercises, figures and practice problems."""
