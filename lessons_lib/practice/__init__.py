"""Predictions, challenges, questions and exercises, in a module per lesson."""
