"""From input to chains, by one route for every resolver. `route.py` shows it from top to bottom."""
