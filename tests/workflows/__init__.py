"""Tests of the GitHub Action and of the scripts that the workflows call. `DAT` names the program."""
