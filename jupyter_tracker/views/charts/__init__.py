"""Charts as Vega-Lite 5 specs. Users' text enters them as data or as titles, never as expressions."""
