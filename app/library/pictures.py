"""Where pages find an exercise's pictures."""

from graders.spec import Exercise


def picture_addresses(exercise: Exercise, home: str = "/api/exercises") -> dict[str, str]:
    """Each picture's address, by name. It holds the digest, so nobody can guess that of a hint which is closed."""
    return {file.name: f"{home}/{exercise.id}/pictures/{file.digest}" for file in exercise.pictures}
