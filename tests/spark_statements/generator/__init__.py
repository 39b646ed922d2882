"""Invents tables, and statements that suit a table as it stands."""
