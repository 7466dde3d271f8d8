from logitlab.suite import assert_matches, exercise


@exercise("predict_linear", points=40)
def test_predictions(student, reference, rng):
    """gives one prediction for each row"""
    X, w, b = rng.normal(size=(7, 3)), rng.normal(size=3), rng.uniform(1, 2)
    assert_matches(student.predict_linear(X, w, b), reference.predict_linear(X, w, b))


@exercise("mean_squared_error", points=60)
def test_error(student, reference, rng):
    """averages the squared misses"""
    arguments = rng.normal(size=(7, 3)), rng.normal(size=7), rng.normal(size=3), rng.uniform(1, 2)
    assert_matches(student.mean_squared_error(*arguments), reference.mean_squared_error(*arguments))
