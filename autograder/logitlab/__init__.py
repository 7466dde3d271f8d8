"""An autograded course on logistic regression, and the engine that grades it."""
