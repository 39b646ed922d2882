"""Tests of the GitHub Action and of the scripts that the workflows call. They run target/debug/dat."""
