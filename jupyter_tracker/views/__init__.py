"""Turns results into cell text, shades and HTML, once for every interface."""
