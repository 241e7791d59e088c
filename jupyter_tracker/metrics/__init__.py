"""The metric catalog and the sums that its entries are computed from. Numpy only."""
