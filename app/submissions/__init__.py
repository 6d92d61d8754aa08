"""Stores submissions, queues them and sees that each is graded; and runs background jobs."""
