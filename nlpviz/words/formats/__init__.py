"""The ways in which vectors are saved, one a file. `readers.read_vectors` chooses among them."""
