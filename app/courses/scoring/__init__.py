"""The rules that turn a learner's submissions into scores."""
