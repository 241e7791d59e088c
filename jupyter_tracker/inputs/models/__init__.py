"""Loads models, feeds each what it was trained on, and collects its answers."""
