"""Running model folders of format version 1. Nothing trains them.

Those of the method `default` have a mention detector and a pronoun ranker in NumPy, over a frozen
encoder from the model hub. Those of `c2f` and `spanbert` have a span ranker in PyTorch.
"""
