"""Python's ways to do the work of AggregateWorkloads."""
