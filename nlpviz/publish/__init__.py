"""The course as a static site: one HTML file for each view, made by running the app's pages with no visitor."""
