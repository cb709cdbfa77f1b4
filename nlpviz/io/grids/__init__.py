"""The cells of a table in each format, as text, before anything is known of what they mean."""
