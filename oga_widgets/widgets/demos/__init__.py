"""One small app for each demonstration: its settings, and the story that they lead to."""
