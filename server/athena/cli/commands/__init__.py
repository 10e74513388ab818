"""One module for each command, found by its file name.

A module defines `command`. The first line of its docstring is the command's line in `athena --help`.
"""
