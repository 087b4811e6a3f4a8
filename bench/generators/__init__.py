"""Seeded generators of random programs, for bench/fuzz and bench/fuzz-java."""
