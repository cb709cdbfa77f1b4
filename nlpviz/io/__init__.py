"""Files, tables, public data, hub models and the model store."""
