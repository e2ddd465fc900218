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
    "argue": {"points": ["A quote"], "changes": []},
    "adjudicate": {"score": 95, "verdict": "approved", "reasons": ["It is clear"], "changes": []},
    "operate": {"edits": [{"find": "soon", "replace": "in 5 days"}]},
}
