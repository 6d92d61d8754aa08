"""Shows a program its exercise's files, as a read-only working folder.

The kernel lets a fork open none of them. So Python's file functions have stand-ins (`stand_ins`), which ask the decider
(`requests`), and it answers with a read-only descriptor. That needs neither Landlock nor a copy of the file.
Nothing here is a wall: `graders.sandbox.file_access` decides what may be opened.
"""
