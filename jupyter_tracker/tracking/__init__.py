"""`Project`, which joins the store, the inputs and the analysis; one module per use."""
