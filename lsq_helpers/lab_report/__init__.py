"""Lesson 13's tool: from a lab file to a result and a figure that can go into a report."""

from .file_controls import EXAMPLE
from .form import Form
from .models import MODELS
from .report import Report

__all__ = ["EXAMPLE", "MODELS", "Form", "Report"]
