"""Training the linker for articles."""
