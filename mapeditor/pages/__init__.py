"""The gallery and the editor, under /maps/."""
