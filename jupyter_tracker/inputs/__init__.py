"""Turns files, frames and models into a dataset and its predictions."""
