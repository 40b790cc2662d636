"""The formats that hold many records."""
