"""Work that waits for a worker. A job is a row, stored in the transaction that calls for it."""
