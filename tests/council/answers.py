"""A plain answer for each turn of a council, which a test changes where it cares."""

SUBJECT = "Raise the price? We have 1,200 customers and churn is 3% a month."
CHURN = {"claim": "Churn is 3%", "source": "churn is 3% a month"}
INVENTED = {"claim": "Rivals charge 49", "source": "Gartner, 2025: rivals charge 49"}
FLAW = {
    "flaw": "The largest accounts can leave at a month's notice",
    "found_none": False,
    "challenged": ["A"],
}
HOLD = {"option": 2, "position": "Hold the price: the *large* accounts renew in <March>"}
COUNCIL = {
    "frame": {
        "decision_type": "pricing",
        "success": "Revenue is up",
        "constraints": [],
        "cost_of_not_deciding": "A quarter's revenue",
        "worth_deciding": True,
        "options": ["Raise", "Hold"],
        "reversibility": "COSTLY",
        "stake": None,
    },
    "state": {"option": 1, "facts": [CHURN], "guesses": [], "confidence": 70, "would_change": "More churn"},
    "challenge": {"flaw": None, "found_none": True, "challenged": []},
    "defend": {"response": "ACCEPT", "facts": [], "missing": None, "option": 1},
    "keep_order": {"struck": [], "too_small": False},
    "decide": {
        "position": "Raise the price in April",
        "option": 1,
        "reasons": ["Churn is only 3%"],
        "rests_on": ["A", "B"],
        "rejected": [{"option": 2, "why": "Costs have risen"}],
        "dissenting": [],
        "assumptions": ["Churn stays low"],
        "go_back_if": "Churn passes 5%",
    },
    "clear": {"violations": []},
}
DUTIES = {
    "frame": "You open a council",
    "state": "Give your blind statement",
    "challenge": "Look for the flaw",
    "defend": "The statement is a flaw",
    "keep_order": "The clash is over",
    "decide": "Give the verdict",
    "clear": "The statement is the council's final wording",
}
