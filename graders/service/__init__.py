"""The way in to the grader: requests, the Grader that answers them, and their form between machines."""
