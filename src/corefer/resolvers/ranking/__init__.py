"""End-to-end span ranking (Lee et al. 2018), over a BiLSTM or a transformer.

Only `resolver`, `settings` and `passages` may be imported without PyTorch.
"""
