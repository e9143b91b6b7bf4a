"""Each module has a `files`, which gives the text of its generated files by their paths."""
