"""One folder for each page, and the inputs that several pages share."""
