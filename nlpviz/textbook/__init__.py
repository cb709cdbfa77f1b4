"""One idea of the course in each file: the equation, then the code that the app runs."""
