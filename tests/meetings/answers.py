"""A plain answer for each duty, which a test changes where it cares."""

PRICED = {"unit_price": 24, "unit_cost": 15, "figures_source": "the request"}
PLAN = {"position": "Sell the bottle", "points": ["Commuters want it"], "plan": "Order 500, list in March."}
PLAIN = {
    "plea": {"points": ["It follows"], "evidence": ["The pilot sold out"]},
    "ruling": {"upholds": "A", "reasons": ["Only A has a source"], "next_step": "Order a sample"},
    "sort": {"intent_category": "PRODUCT_LAUNCH", "stake": None, "high_risk": False},
    "explore": {"points": ["A point"], "evidence": []},
    "take_stock": {"converged": True},
    "sum_up": PLAN | {"options": ["Sell", "Wait"], "dissenting": [], "assumptions": ["Freight holds"]},
    "propose": PLAN,
    "review_cost": {"verdict": "APPROVE"} | PRICED,
    "review_risk": {"verdict": "APPROVE", "risk_score": 2},
    "review_tech": {"verdict": "APPROVE", "tech_ready": True},
    "attack": PLAN,
    "rebut": {"points": ["The claim is banned"], "clauses": [], "changes": ["Drop the health claim"]},
    "figures": PRICED
    | {"monthly_units": 300, "monthly_fixed_costs": 1000, "upfront_cost": 1000, "stock_units": 500}
    | {"changes": ["Order 200 first"]},
    "feasibility": {"days": 10},
    "advise": PRICED
    | {
        "position": "Sell 150 first",
        "plan": "Order 150, with no health claim.",
        "go_back_if": "Half are left",
    }
    | {"monthly_units": 150, "monthly_fixed_costs": 1000, "upfront_cost": 0, "stock_units": 150}
    | {"recommends": "CAUTIOUS", "why": "Demand is a guess"},
    "argue": {"points": ["A quote"], "changes": []},
    "adjudicate": {"score": 95, "verdict": "approved", "reasons": ["It is clear"], "changes": []},
    "operate": {"edits": [{"find": "soon", "replace": "in 5 days"}]},
}
# A duty is known as a model knows it: by how its part of the prompt starts.
DUTIES = {
    "plea": "Give your strongest case",
    "ruling": "Rule on the dispute",
    "sort": "Sort the request",
    "explore": "of an exploration. Say what",
    "take_stock": "Say whether the core disagreement is clear",
    "sum_up": "The exploration is over",
    "propose": "Write the proposal",
    "review_cost": "Review the proposal in the statement for cost",
    "review_risk": "Review the proposal in the statement for policy",
    "review_tech": "Review the proposal in the statement for what is ready",
    "attack": "You open a hearing",
    "rebut": "This is a hearing. Answer the plan",
    "figures": "This is a hearing. Give the figures",
    "feasibility": "You speak last in a hearing",
    "advise": "The hearing is over",
    "argue": "Argue your side",
    "adjudicate": "Judge the target material",
    "operate": "Draft the smallest edits",
}
