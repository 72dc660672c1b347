"""Long checks of the engines."""
