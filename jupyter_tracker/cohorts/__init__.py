"""The cohort language: its grammar, its predicate tree and the rows that a tree selects."""
