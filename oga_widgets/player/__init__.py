"""What plays any run: its settings and controls, its story, its frames, and the scripts that show them."""
