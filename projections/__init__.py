"""What is read from a book: disposable tables built from its events, and the exports."""
