"""Hyde 1888's table of results, written apart from the domain's."""

OUTCOMES = ["critical_failure", "failure", "partial", "success", "critical_success"]


def rulebook(total, target):
    degree = sum(total >= step for step in (6, 9, 11, 15))
    if target is not None:
        degree = max(degree, 2) if total >= target else min(degree, 1)
    return OUTCOMES[degree]
