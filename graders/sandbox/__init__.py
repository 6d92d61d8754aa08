"""Runs untrusted Python where it can reach nothing.

There are three kinds of process:

    decider ── control socket ──> fork server ── fork() ──> fork
       └───────────────────── one socket for each fork ──────┘

The decider (`pool`, `fork_server`, `process`) holds exercises and answers, and never runs their code. It sets
each fork's memory limit, watches its CPU clock, and distrusts every byte from it.

The fork server (`jail`) is a fresh interpreter with a fixed environment. It imports NumPy, gives up its
privileges, confines its reads with Landlock, and then only forks and reaps. It is sent sockets and process
ids, and never code or data, because every fork inherits its memory.

A fork keeps one socket and loads a seccomp allow-list before it reads anything. It then runs one program
(`graders.runner`) and is killed. It opens an exercise's file by asking the decider (`file_access`) for a descriptor.
"""
