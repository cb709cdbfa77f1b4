"""The course: its chapters, the form of a page's words, and lessons."""
