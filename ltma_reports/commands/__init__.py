"""What the commands do. Each imports the numerical libraries only after its config is read."""
