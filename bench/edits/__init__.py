"""Small edits to real projects, and what Holdfast says of them: the parts of bench/mutants and bench/rewrites."""
