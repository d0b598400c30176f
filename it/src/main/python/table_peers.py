"""Python's ways to do the work of TableWorkloads."""
