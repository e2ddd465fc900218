"""What every procedure is made of: steps, the journal and its guard, asking a model, asking a person."""
