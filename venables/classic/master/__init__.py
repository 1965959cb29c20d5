"""What `master` says of a position or a turn. Its search is in `kernel/master`."""
