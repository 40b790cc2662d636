"""The formats that hold one document."""
