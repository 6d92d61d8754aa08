"""Who may reach a submission's search. The submission is a right one, so it has no slip and no repair."""

from tests.app.permissions.vocabulary import OWNER_AND_TEACHERS, Rule

RULES = {
    "GET /submissions/{submission_id}/search": Rule(OWNER_AND_TEACHERS),
    "POST /submissions/{submission_id}/slip": Rule(OWNER_AND_TEACHERS, answers=(409,)),
    "POST /api/submissions/{submission_id}/slip": Rule(OWNER_AND_TEACHERS, answers=(409,)),
    "GET /api/submissions/{submission_id}/repair": Rule(OWNER_AND_TEACHERS, answers=(409,)),
}
