"""Running the coreference network in ONNX Runtime. Nothing here needs PyTorch."""
