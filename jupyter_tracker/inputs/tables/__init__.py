"""Reads test tables: files as people save them, and frames of any common library."""
