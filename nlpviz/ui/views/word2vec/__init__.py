"""The tabs of the page `word2vec`."""
