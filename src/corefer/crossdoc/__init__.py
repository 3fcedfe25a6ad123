"""Linking whole chains across articles.

`summarising` turns an article's chains into a `Summary`. `linker` is the step across summaries:
`blocking` groups like articles, `pair_scorer` scores pairs of chains in each block, `clustering`
joins them within the `constraints`, and `by_name` joins what has one name in different stories.
"""
