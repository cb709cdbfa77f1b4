"""The tabs of the BLEU page."""
