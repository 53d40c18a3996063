"""Made-up cards. Each secret is a word that appears nowhere else."""

CLAUSE = {
    "id": "5b1f7c0e-3d52-4a8e-9c47-0a6f2e8d1b93",
    "policy": "Made-up code of conduct",
    "number": "4.2",
    "heading": "Hampers",
    "text": "Every hamper is returned to its sender.",
}


def scenario(key="gift", **fields):
    return {
        "type": "scenario",
        "key": key,
        "text": f"Situation {key}. What do you do?",
        "options": ["Keep it", "Send it back", "Share it", "Ask first"],
        "policy_options": [2],
        "guidance": "Secret-guidance",
    } | fields


def whom_scenario(key="driver", **fields):
    options = ["Go anyway", "Stay, and call {whom}", "Drive yourself"]
    return scenario(key, options=options, contact_role="Secret-role", **fields)


def wild(key="assembly", **fields):
    return {"type": "wild", "key": key, "text": "Where do we gather?", "answer": "Secret-answer"} | fields


def quiz(key="gas", **fields):
    card = {"type": "quiz", "key": key, "text": f"Question {key}?", "answer": "Secret-answer"}
    return card | {"clues": ["Secret-clue-1", "Secret-clue-2"], "explanation": "Secret-explanation"} | fields


def dilemma(key="dam", **fields):
    card = {"type": "dilemma", "key": key, "text": f"Situation {key}.", "guidance": "Secret-guidance"}
    return card | {"position_a": "Build it", "position_b": "Leave it"} | fields


def dilemma_decks(*questions):
    return deck(*questions or [quiz()], kind="quiz"), deck(dilemma(), dilemma("mine"), kind="dilemma")


def deck(*cards, kind="conduct", **fields):
    return {"format": 1, "title": "Field office", "kind": kind, "language": "en", "cards": list(cards)} | fields


DECKS = {"conduct": [deck(scenario(), whom_scenario(), wild())], "dilemma": dilemma_decks()}
