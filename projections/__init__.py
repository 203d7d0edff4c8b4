"""What is read from a book: disposable tables built from its events, and the exports."""

from keelbook.domain.moved import keep_old_paths

keep_old_paths()
