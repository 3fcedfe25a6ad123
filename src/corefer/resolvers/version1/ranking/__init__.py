"""End-to-end span ranking (Lee et al. 2018), over a BiLSTM or a transformer."""
