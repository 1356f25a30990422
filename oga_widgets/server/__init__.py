"""The web app: Voila with this project's pages, and the lessons that it serves."""
