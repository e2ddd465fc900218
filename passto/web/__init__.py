"""What is served on `http.listen`."""
