"""Puts random SQL statements to both Spark and dat, and reports where their answers differ."""
