"""The HTML report, which is one self-contained file, and HTML for notebooks."""
