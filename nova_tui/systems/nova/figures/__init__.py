"""Numbers that are worked out from the state: a Spark's figures, sums of Harm, and shares of drops."""
