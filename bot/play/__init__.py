"""What happens at a table. A use case is a plain function of a `Turn` that returns a view."""
