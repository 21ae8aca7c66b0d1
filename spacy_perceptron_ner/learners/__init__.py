"""The learning algorithms: each turns batches of features and gold states into weights."""
