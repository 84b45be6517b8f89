"""What an ability or a Spark's action is made of: aiming, casting and the cascade."""
