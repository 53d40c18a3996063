"""One set-up at many sites: starting it, its pooled figures, and the proof for a donor."""
