"""How `corefer.resolve` works: what is streamed, what workers do, and what is written."""
