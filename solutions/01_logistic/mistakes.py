"""Wrong answers that learners give, each with the sentence that names it."""

import math

import numpy as np
from exercise import logistic_gradient, logistic_loss, predict_proba, sigmoid

from logitlab.suite import mistake

STOPS_AT_REST = (
    "You stop early, once the gradient is tiny or the weights stand still. Here you take all "
    "n_steps steps, whatever happens."
)
NOT_LABELS = (
    "Some of your labels are still probabilities. Every label must be 0 or 1: set the entries "
    "on both sides of the threshold."
)
SQUEEZED = (
    "Your result loses an axis of length 1, as np.squeeze makes it do. With a single sample, "
    "feature or step, that axis still belongs to the shape."
)
NO_BIAS = "Your scores leave out the bias. Where does b enter the score of a sample?"
BIAS_PER_FEATURE = (
    "You add the bias once for each feature. A sample's score holds it only once, after the sum "
    "over the features."
)
BIAS_SUBTRACTED = (
    "You subtract the bias, as some books do; this course adds it. If you negate the score, check "
    "that the minus sign reaches b too."
)
BIAS_OUTSIDE = "You add the bias after the sigmoid. It is part of the score, so it belongs inside."
ELEMENTWISE_SCORES = (
    "You multiply X by w entry by entry and never sum over the features. Each sample needs one "
    "score: which product gives that?"
)
TRANSPOSED_X = (
    "You treat the columns of X as the samples. In this course X is (m, n), one sample a row: "
    "check the order and the transposes in your product."
)
COLUMN = (
    "You return a column of shape (m, 1). This course uses flat vectors of shape (m,), since a "
    "column broadcasts against y into an m by m matrix."
)
INTEGER_BUFFER = (
    "With integer input your result is cut to whole numbers. An array made in the image of an "
    "integer array holds integers too: what type should yours have?"
)
EXPONENTIAL_OVERFLOWS = (
    "At a score of 1000 your exponential overflows, and infinity over infinity is NaN. Which form "
    "of the sigmoid stays defined there?"
)
TIGHT_CLIP = (
    "You clip the scores so tightly that ordinary values change. An exponential only overflows "
    "beyond about 709, so a clip can be far wider, or absent."
)
LARGE_EPSILON = "Your epsilon is so large that it changes the loss. Keep it between 1e-15 and 1e-7."
NEGATIVE_LOSS = (
    "Your loss has the wrong sign. The logarithm of a probability is negative, so the loss needs "
    "exactly one minus in front of the whole."
)
MINUS_ON_FIRST_TERM = (
    "Your minus sign reaches only the term for label 1. It applies to both terms: check your "
    "brackets."
)
MINUS_ON_SECOND_TERM = (
    "Your term for label 1 has the wrong sign. Each of the two terms should add a positive amount "
    "to the loss."
)
SUMMED_LOSS = (
    "Your loss is a sum over the samples. This course uses the mean: what should you divide by?"
)
HALVED_LOSS = (
    "Your loss is half of the right one. The 2 in the denominator belongs to squared error; "
    "cross-entropy is a plain mean."
)
BASE_TWO = (
    "You use base-2 logarithms, which measure the loss in bits. This course uses natural "
    "logarithms."
)
BASE_TEN = "You use base-10 logarithms. This course uses natural logarithms."
ONE_MINUS_LOG = (
    "For label 0 you take one minus the logarithm of p. The probability of class 0 is 1 - p: what "
    "belongs inside the logarithm?"
)
NO_LOG_FOR_ONES = "Your term for label 1 uses the probability itself. Both terms need a logarithm."
NO_LOG_FOR_ZEROS = "Your term for label 0 uses the probability itself. Both terms need a logarithm."
UNREDUCED = "You return each sample's loss. The loss of a data set is one number, their mean."
FIXED_M = (
    "You divide by a fixed number, perhaps an m left over from another data set. Take the number "
    "of samples from the arguments."
)
SQUARED_ERROR = (
    "You compute the squared error. Logistic regression uses cross-entropy: minus the logarithm "
    "of the probability given to the true label."
)
OUTER_PRODUCT = (
    "You pair every label with every sample's prediction, in an m by m table. A column has met a "
    "row: check your shapes and transposes."
)
MATRIX_STAR = (
    "Your product of two rows fails because * on an np.matrix is a matrix product. Keep to plain "
    "arrays, where it works entry by entry."
)
POSITIVES_ONLY = (
    "Only the samples with label 1 count in your loss. What should a sample with label 0 cost?"
)
NEGATIVES_ONLY = (
    "Only the samples with label 0 count in your loss. What should a sample with label 1 cost?"
)
CLASSES_EXCHANGED = (
    "Your loss has the classes exchanged, so it rewards wrong predictions. Which term should be "
    "left when the label is 1?"
)
CAPPED_LOSS = (
    "Your loss stops growing: a sample that is wrong by a score of 1000 should cost 1000. "
    "Clipping or an epsilon caps it, so work from the scores as they are."
)
NAIVE_SOFTPLUS = (
    "Your exponential overflows at a score of 1000 before the logarithm can bring it back. The "
    "lesson rewrites log(1 + e^z) so that no exponent is positive."
)
NOT_FROM_ZEROS = (
    "Your training does not start from zeros. Other models need random starting weights; this "
    "course starts w and b at 0, since the loss is convex."
)
TIE_GOES_TO_ZERO = (
    "A probability equal to the threshold gets label 0 from you, as a strict comparison or "
    "rounding would give. In this course it gets 1."
)
ONE_SIDED = (
    "You take a one-sided difference, between theta and a single nudged point. A central "
    "difference nudges both ways, and is far more accurate."
)
UNGUARDED = (
    "At a probability of exactly 0 or 1 you take the logarithm of 0, and even 0 times that is "
    "NaN. Keep what enters each logarithm a little above 0."
)
UNGUARDED_AT_ONE = (
    "You are safe at p = 0, but at p = 1 your second logarithm gets 0 or less. Is that end "
    "guarded, does the epsilon raise 1 - p, and is it large enough not to be rounded away beside "
    "1?"
)
CHEAP_CERTAINTY = (
    "A prediction that is certain and wrong must cost more than 15, and yours costs less. Is your "
    "epsilon at most 1e-7, and is every sample counted?"
)
INTERCEPT_COLUMN_UNUSED = (
    "Your parameters have one entry more than X has columns. If you join b to w, use the X with "
    "the added column of ones in every product."
)
ALL_AT_ONCE = (
    "You nudge all the entries of theta at once. A partial derivative moves one entry and holds "
    "the others still."
)
NUDGES_PILE_UP = (
    "Your first entry is right, but its nudge is still in place when you move to the next. Start "
    "from the original theta for every entry."
)


# sigmoid


@mistake(
    "sigmoid",
    "You compute one plus an exponential, since division comes before addition. Check the "
    "brackets around the denominator.",
)
def denominator_not_bracketed(z):
    return 1 / 1 + np.exp(-z)


@mistake(
    "sigmoid",
    "Your sigmoid is the mirror image: it falls as z grows. Check the sign of the exponent.",
)
def mirror_image(z):
    return 1 / (1 + np.exp(z))


@mistake(
    "sigmoid",
    "You subtract the exponential in the denominator, so your values leave the range from 0 to 1. "
    "Check that sign.",
)
def minus_in_denominator(z):
    return 1 / (1 - np.exp(-z))


@mistake("sigmoid", "Your minus sign is in front of the exponential. It belongs in the exponent.")
def minus_outside_exponential(z):
    return 1 / (1 + -np.exp(z))


@mistake(
    "sigmoid",
    "You return e^z, the odds, which grow without limit. What in the denominator keeps the "
    "sigmoid below 1?",
)
def no_one_in_denominator(z):
    return 1 / np.exp(-z)


@mistake(
    "sigmoid",
    "Your 1 has slipped inside the exponential. Check the brackets: only the negated score is the "
    "exponent.",
)
def one_inside_exponential(z):
    return 1 / np.exp(1 - z)


@mistake("sigmoid", "Your exponential has base 2. The sigmoid uses base e.")
def power_of_two(z):
    return 1 / (1 + 2.0**-z)


@mistake(
    "sigmoid",
    "You return tanh, which runs from -1 to 1. The sigmoid has the same shape but runs from 0 to "
    "1.",
)
def plain_tanh(z):
    return np.tanh(z)


@mistake(
    "sigmoid",
    "Your curve is twice as steep as the sigmoid. In the tanh form, what happens to the score "
    "first?",
)
def tanh_of_whole_score(z):
    return (1 + np.tanh(z)) / 2


@mistake(
    "sigmoid",
    "Negative scores get the same value from you as positive ones. After taking the absolute "
    "value, how do you get back the lower half of the curve?",
)
def sign_lost(z):
    return 1 / (1 + np.exp(-np.abs(z)))


@mistake(
    "sigmoid",
    "Your values are divided by their total, as in softmax. The sigmoid treats each score on its "
    "own.",
)
def normalised(z):
    return np.exp(z) / np.sum(np.exp(z))


@mistake(
    "sigmoid",
    "A Python if needs one true or false, and you gave it a whole array. Choose entry by entry, "
    "or use a formula with no branch.",
)
def if_on_array(z):
    if z >= 0:
        return 1 / (1 + np.exp(-z))
    return np.exp(z) / (1 + np.exp(z))


@mistake(
    "sigmoid",
    "Your sigmoid takes only a single number, as the math module's functions do. NumPy's own "
    "functions work on whole arrays.",
)
def scalar_only(z):
    return 1 / (1 + math.exp(-z))


@mistake(
    "sigmoid",
    "You return a hard step, 0 or 1. The sigmoid is smooth and gives the probabilities in between.",
)
def hard_step(z):
    return np.where(z >= 0, 1.0, 0.0)


@mistake("sigmoid", TIGHT_CLIP)
def clipped_at_ten(z):
    return 1 / (1 + np.exp(-np.clip(z, -10, 10)))


@mistake("sigmoid", TIGHT_CLIP)
def clipped_at_five(z):
    return 1 / (1 + np.exp(-np.clip(z, -5, 5)))


@mistake(
    "sigmoid",
    "You round the result. Later steps take logarithms of it and need every digit, so round only "
    "when you print.",
)
def rounded(z):
    return np.round(1 / (1 + np.exp(-z)), 4)


@mistake("sigmoid", EXPONENTIAL_OVERFLOWS, edge=True)
def exponential_on_top(z):
    return np.exp(z) / (1 + np.exp(z))


@mistake("sigmoid", EXPONENTIAL_OVERFLOWS, edge=True)
def branches_exchanged(z):
    return np.where(z < 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


@mistake(
    "sigmoid",
    "A score of exactly 0 falls into neither of your cases. Which of them should include it?",
    edge=True,
)
def zero_in_neither_mask(z):
    z = np.asarray(z, dtype=float)
    p = np.zeros_like(z)
    p[z > 0] = 1 / (1 + np.exp(-z[z > 0]))
    p[z < 0] = np.exp(z[z < 0]) / (1 + np.exp(z[z < 0]))
    return p


@mistake(
    "sigmoid",
    "Your sigmoid writes into z, so the caller loses the scores. Put the result in a new array.",
    edge=True,
)
def overwrites_scores(z):
    z = np.asarray(z, dtype=float)
    z[...] = 1 / (1 + np.exp(-z))
    return z


@mistake("sigmoid", INTEGER_BUFFER, edge=True)
def integer_output(z):
    p = np.zeros_like(z)
    p[...] = 1 / (1 + np.exp(-z))
    return p


@mistake(
    "sigmoid",
    "Your result is flat whatever the shape of z. It should have the shape that z has.",
    edge=True,
)
def flattened(z):
    return 1 / (1 + np.exp(-np.ravel(z)))


@mistake(
    "sigmoid",
    "Your sigmoid works on arrays but fails on a single number, which has no length, shape or "
    "entries. How can you treat both alike?",
    edge=True,
)
def needs_a_sequence(z):
    return np.array([1 / (1 + np.exp(-score)) for score in z])


@mistake(
    "sigmoid",
    "The math module raises an error where an exponential overflows, as at a score of -1000. "
    "Choose a form whose exponent is never positive.",
    edge=True,
)
def math_overflows(z):
    return np.vectorize(lambda score: 1 / (1 + math.exp(-score)))(z)


@mistake("sigmoid", SQUEEZED, edge=True)
def sigmoid_squeezed(z):
    return np.squeeze(np.exp(-np.logaddexp(0, -z)))


@mistake(
    "sigmoid",
    "Your result is cut to whole numbers. np.vectorize takes its type from the first value, so "
    "a branch that returns 0 should return 0.0.",
    edge=True,
)
def sigmoid_vectorized_to_integers(z):
    return np.vectorize(lambda score: 0 if score < -700 else 1 / (1 + math.exp(-score)))(z)


# sigmoid_derivative


@mistake(
    "sigmoid_derivative",
    "You treat z as if it were already the sigmoid's output, as some neural-network code does. "
    "Here z is the score: what must happen to it first?",
)
def score_taken_for_probability(z):
    return z * (1 - z)


@mistake(
    "sigmoid_derivative",
    "You return the sigmoid itself. Its slope is largest at 0 and falls away on both sides.",
)
def sigmoid_itself(z):
    return sigmoid(z)


@mistake(
    "sigmoid_derivative",
    "You return one minus the sigmoid, which is only one of the derivative's two factors.",
)
def complement_only(z):
    return 1 - sigmoid(z)


@mistake(
    "sigmoid_derivative",
    "You apply the sigmoid twice. The derivative needs the sigmoid of the score only once.",
)
def sigmoid_twice(z):
    p = sigmoid(sigmoid(z))
    return p * (1 - p)


@mistake(
    "sigmoid_derivative",
    "You take the sigmoid of 1 - z. The subtraction from 1 applies to the sigmoid's output, not "
    "to the score.",
)
def subtraction_inside(z):
    return sigmoid(z) * sigmoid(1 - z)


@mistake(
    "sigmoid_derivative",
    "Your second factor subtracts the score from 1. Both factors are built from the sigmoid of "
    "the score.",
)
def raw_score_in_second_factor(z):
    return sigmoid(z) * (1 - z)


@mistake(
    "sigmoid_derivative",
    "Your second factor adds the sigmoid to 1. The slope must fall to 0 as the sigmoid nears 1: "
    "check that sign.",
)
def plus_in_second_factor(z):
    return sigmoid(z) * (1 + sigmoid(z))


@mistake(
    "sigmoid_derivative",
    "Your derivative is 0 everywhere, as if the sigmoid were subtracted from itself. Check the "
    "brackets around the second factor.",
)
def second_factor_not_bracketed(z):
    return sigmoid(z) * 1 - sigmoid(z)


@mistake(
    "sigmoid_derivative",
    "Your slope is negative, but the sigmoid always rises. The chain rule gives two minus signs, "
    "which cancel.",
)
def negative_slope(z):
    return sigmoid(z) * (sigmoid(z) - 1)


@mistake(
    "sigmoid_derivative",
    "One minus the square is the rule for tanh. The sigmoid's derivative is a product of two "
    "factors.",
)
def tanh_rule(z):
    return 1 - sigmoid(z) ** 2


@mistake(
    "sigmoid_derivative",
    "You return the square of the sigmoid. The chain rule also brings in the derivative of the "
    "denominator.",
)
def inner_derivative_missing(z):
    return 1 / (1 + np.exp(-z)) ** 2


@mistake(
    "sigmoid_derivative",
    "You divide the derivative's two factors, which gives the odds. They should be multiplied.",
)
def factors_divided(z):
    return sigmoid(z) / sigmoid(-z)


@mistake(
    "sigmoid_derivative",
    "You sum the slopes into one number, as a dot product does. Each score needs its own slope.",
)
def dot_product_of_factors(z):
    return np.dot(sigmoid(z), 1 - sigmoid(z))


@mistake(
    "sigmoid_derivative",
    "At a score of -1000 your exponential overflows, and infinity over infinity is NaN. Can you "
    "write the derivative in terms of the sigmoid alone?",
    edge=True,
)
def quotient_overflows(z):
    return np.exp(-z) / (1 + np.exp(-z)) ** 2


@mistake(
    "sigmoid_derivative",
    "At a score of 1000 your exponential overflows, and infinity over infinity is NaN. Can you "
    "write the derivative in terms of the sigmoid alone?",
    edge=True,
)
def mirrored_quotient_overflows(z):
    return np.exp(z) / (1 + np.exp(z)) ** 2


@mistake("sigmoid_derivative", INTEGER_BUFFER, edge=True)
def integer_slopes(z):
    slopes = np.zeros_like(z)
    slopes[...] = sigmoid(z) * (1 - sigmoid(z))
    return slopes


@mistake("sigmoid_derivative", SQUEEZED, edge=True)
def derivative_squeezed(z):
    return np.squeeze(sigmoid(z) * sigmoid(-z))


# predict_proba


@mistake(
    "predict_proba",
    "You return the scores, which can be any number. What turns a score into a probability?",
)
def scores_returned(X, w, b):
    return X @ w + b


@mistake("predict_proba", NO_BIAS)
def probability_without_bias(X, w, b):
    return sigmoid(X @ w)


@mistake("predict_proba", BIAS_PER_FEATURE)
def probability_bias_per_feature(X, w, b):
    return sigmoid(np.sum(X * w + b, axis=1))


@mistake("predict_proba", BIAS_SUBTRACTED)
def probability_bias_subtracted(X, w, b):
    return sigmoid(X @ w - b)


@mistake("predict_proba", BIAS_OUTSIDE)
def probability_bias_outside(X, w, b):
    return sigmoid(X @ w) + b


@mistake(
    "predict_proba",
    "You add the bias to every weight before the product. It is added to the score, after the "
    "product.",
)
def bias_added_to_weights(X, w, b):
    return sigmoid(X @ (w + b))


@mistake(
    "predict_proba",
    "You return the probability of class 0. A high score should mean a high probability: check "
    "the sign of the score.",
)
def probability_of_class_zero(X, w, b):
    return 1 - sigmoid(X @ w + b)


@mistake("predict_proba", ELEMENTWISE_SCORES)
def probability_elementwise(X, w, b):
    return sigmoid(X * w + b)


@mistake(
    "predict_proba",
    "You sum over the samples, which leaves one value for each feature. A score sums over the "
    "features of one row: check the axis.",
)
def summed_over_samples(X, w, b):
    return sigmoid(np.sum(X * w, axis=0) + b)


@mistake(
    "predict_proba",
    "You sum over all of X, which leaves a single score. Each row needs its own: which axis "
    "should the sum run along?",
)
def summed_over_everything(X, w, b):
    return sigmoid(np.sum(X * w) + b)


@mistake("predict_proba", "You average over the features. The score is their weighted sum.")
def averaged_over_features(X, w, b):
    return sigmoid(np.mean(X * w, axis=1) + b)


@mistake("predict_proba", TRANSPOSED_X)
def probability_transposed(X, w, b):
    return sigmoid(w @ X + b)


@mistake("predict_proba", COLUMN)
def probability_column(X, w, b):
    return sigmoid(X @ w.reshape(-1, 1) + b)


@mistake(
    "predict_proba",
    "You return a column for each class, as scikit-learn does. This course wants only the "
    "probability of class 1.",
)
def both_classes(X, w, b):
    p = sigmoid(X @ w + b)
    return np.column_stack([1 - p, p])


@mistake(
    "predict_proba",
    "You return labels. This function stops one step earlier, at the probabilities.",
)
def labels_returned(X, w, b):
    return (X @ w + b >= 0).astype(int)


@mistake("predict_proba", EXPONENTIAL_OVERFLOWS, edge=True)
def probability_overflows(X, w, b):
    odds = np.exp(X @ w + b)
    return odds / (1 + odds)


@mistake("predict_proba", INTEGER_BUFFER, edge=True)
def integer_probabilities(X, w, b):
    p = X @ w + b
    for i in range(len(p)):
        p[i] = sigmoid(p[i])
    return p


@mistake("predict_proba", SQUEEZED, edge=True)
def probabilities_squeezed(X, w, b):
    return np.squeeze(sigmoid(X @ w.reshape(-1, 1) + b))


# predict


@mistake("predict", "You always cut at a probability of 0.5. Use the threshold that you are given.")
def threshold_ignored(X, w, b, threshold=0.5):
    return (predict_proba(X, w, b) >= 0.5).astype(int)


@mistake(
    "predict",
    "You compare the score with the threshold. The threshold is a probability: what should it be "
    "compared with?",
)
def score_against_threshold(X, w, b, threshold=0.5):
    return (X @ w + b >= threshold).astype(int)


@mistake(
    "predict",
    "You return the probabilities. A label is 0 or 1: compare each probability with the threshold.",
)
def probabilities_returned(X, w, b, threshold=0.5):
    return predict_proba(X, w, b)


@mistake(
    "predict", "Your labels are -1 and 1, as for support vector machines. This course uses 0 and 1."
)
def plus_and_minus_one(X, w, b, threshold=0.5):
    return np.where(predict_proba(X, w, b) >= threshold, 1, -1)


@mistake(
    "predict",
    "Your labels are the wrong way round. A probability at or above the threshold means class 1.",
)
def labels_exchanged(X, w, b, threshold=0.5):
    return (predict_proba(X, w, b) < threshold).astype(int)


@mistake(
    "predict",
    "Your threshold works backwards: raising it gives more 1s. It applies to the probability of "
    "class 1.",
)
def threshold_on_class_zero(X, w, b, threshold=0.5):
    return (1 - predict_proba(X, w, b) <= threshold).astype(int)


@mistake("predict", NO_BIAS)
def label_without_bias(X, w, b, threshold=0.5):
    return (sigmoid(X @ w) >= threshold).astype(int)


@mistake("predict", BIAS_PER_FEATURE)
def label_bias_per_feature(X, w, b, threshold=0.5):
    return (sigmoid(np.sum(X * w + b, axis=1)) >= threshold).astype(int)


@mistake("predict", BIAS_SUBTRACTED)
def label_bias_subtracted(X, w, b, threshold=0.5):
    return (sigmoid(X @ w - b) >= threshold).astype(int)


@mistake(
    "predict",
    "You apply the sigmoid twice, so every probability is above 0.5. predict_proba has already "
    "applied it.",
)
def label_sigmoid_twice(X, w, b, threshold=0.5):
    return (sigmoid(predict_proba(X, w, b)) >= threshold).astype(int)


@mistake(
    "predict",
    "Every label you return is 0, as happens when probabilities are cut to integers. Compare with "
    "the threshold first, then convert.",
)
def truncated_probabilities(X, w, b, threshold=0.5):
    return predict_proba(X, w, b).astype(int)


@mistake(
    "predict",
    "You return the positions of the samples of class 1. Every sample needs a label, 0 or 1.",
)
def positions_returned(X, w, b, threshold=0.5):
    return np.where(predict_proba(X, w, b) >= threshold)[0]


@mistake(
    "predict",
    "A Python if needs one true or false, and you gave it a whole array. A comparison on an array "
    "already decides entry by entry.",
)
def label_if_on_array(X, w, b, threshold=0.5):
    return 1 if predict_proba(X, w, b) >= threshold else 0


@mistake("predict", COLUMN)
def label_column(X, w, b, threshold=0.5):
    return (predict_proba(X, w, b) >= threshold).astype(int).reshape(-1, 1)


@mistake(
    "predict",
    "You ignore the threshold and send exactly 0.5 to class 0, as rounding or a strict comparison "
    "with 0.5 does. Use the threshold that you are given, and give a tie to class 1.",
)
def rounded_to_label(X, w, b, threshold=0.5):
    return np.round(predict_proba(X, w, b))


@mistake("predict", TIE_GOES_TO_ZERO, edge=True)
def strictly_greater(X, w, b, threshold=0.5):
    return (predict_proba(X, w, b) > threshold).astype(int)


@mistake("predict", TIE_GOES_TO_ZERO, edge=True)
def shifted_then_rounded(X, w, b, threshold=0.5):
    return np.round(predict_proba(X, w, b) - threshold + 0.5)


@mistake("predict", SQUEEZED, edge=True)
def labels_squeezed(X, w, b, threshold=0.5):
    return np.squeeze(predict_proba(X, w, b) >= threshold)


@mistake("predict", NOT_LABELS)
def only_ones_set(X, w, b, threshold=0.5):
    p = predict_proba(X, w, b)
    return np.where(p >= threshold, 1, p)


@mistake("predict", NOT_LABELS)
def only_zeros_set(X, w, b, threshold=0.5):
    p = predict_proba(X, w, b)
    return np.where(p < threshold, 0, p)


# signed_distance


@mistake(
    "signed_distance",
    "You return the scores. Doubling w and b doubles them but leaves the boundary where it is: "
    "what should you divide by?",
)
def not_normalised(X, w, b):
    return X @ w + b


@mistake(
    "signed_distance",
    "Your distances are all positive. Keep the sign, which tells the side of the boundary.",
)
def unsigned(X, w, b):
    return np.abs(X @ w + b) / np.linalg.norm(w)


@mistake(
    "signed_distance",
    "Your signs are the wrong way round. The distance is positive on the side that w points to, "
    "the side of class 1.",
)
def sides_exchanged(X, w, b):
    return -(X @ w + b) / np.linalg.norm(w)


@mistake(
    "signed_distance",
    "You divide by the squared length of w. The length itself needs a square root.",
)
def squared_length(X, w, b):
    return (X @ w + b) / (w @ w)


@mistake(
    "signed_distance",
    "You divide by the sum of the weights' absolute values. Euclidean length is the root of the "
    "sum of their squares.",
)
def sum_of_magnitudes(X, w, b):
    return (X @ w + b) / np.sum(np.abs(w))


@mistake(
    "signed_distance",
    "You divide by the sum of the weights. Euclidean length is the root of the sum of their "
    "squares.",
)
def sum_of_weights(X, w, b):
    return (X @ w + b) / np.sum(w)


@mistake(
    "signed_distance",
    "You count the bias in the length that you divide by. The boundary's normal is w alone.",
)
def bias_in_length(X, w, b):
    return (X @ w + b) / np.sqrt(w @ w + b**2)


@mistake("signed_distance", NO_BIAS)
def distance_without_bias(X, w, b):
    return X @ w / np.linalg.norm(w)


@mistake("signed_distance", BIAS_SUBTRACTED)
def distance_bias_subtracted(X, w, b):
    return (X @ w - b) / np.linalg.norm(w)


@mistake("signed_distance", BIAS_PER_FEATURE)
def distance_bias_per_feature(X, w, b):
    return np.sum(X * w + b, axis=1) / np.linalg.norm(w)


@mistake(
    "signed_distance",
    "Only your bias is divided by the length of w. The whole score should be: check your brackets.",
)
def only_bias_divided(X, w, b):
    return X @ w + b / np.linalg.norm(w)


@mistake(
    "signed_distance", "Your bias is not divided by the length of w. The whole score should be."
)
def bias_not_divided(X, w, b):
    return X @ (w / np.linalg.norm(w)) + b


@mistake(
    "signed_distance",
    "You multiply by the length of w. A longer w makes the scores larger already, so the distance "
    "has to undo that.",
)
def multiplied_by_length(X, w, b):
    return (X @ w + b) * np.linalg.norm(w)


@mistake(
    "signed_distance",
    "You divide by the length of each sample. The distance depends on the length of the normal, w.",
)
def length_of_samples(X, w, b):
    return (X @ w + b) / np.linalg.norm(X, axis=1)


@mistake(
    "signed_distance",
    "You divide by the number of weights. The length of w here is its Euclidean norm.",
)
def number_of_weights(X, w, b):
    return (X @ w + b) / len(w)


@mistake(
    "signed_distance",
    "You divide the probability by the length of w. The distance comes from the score, with no "
    "sigmoid.",
)
def distance_from_probability(X, w, b):
    return predict_proba(X, w, b) / np.linalg.norm(w)


@mistake(
    "signed_distance",
    "Dividing in place fails when the array holds integers. Let the division make a new array.",
    edge=True,
)
def divided_in_place(X, w, b):
    scores = X @ w + b
    scores /= np.linalg.norm(w)
    return scores


@mistake("signed_distance", SQUEEZED, edge=True)
def distances_squeezed(X, w, b):
    return np.squeeze(X @ w.reshape(-1, 1) + b) / np.linalg.norm(w)


# binary_cross_entropy


def mean_loss(y, p_of_one, p_of_zero):
    return -np.mean(y * np.log(p_of_one) + (1 - y) * np.log(p_of_zero))


@mistake("binary_cross_entropy", NEGATIVE_LOSS)
def log_likelihood(y, p):
    return np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", NEGATIVE_LOSS)
def negated_twice(y, p):
    return -np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", MINUS_ON_FIRST_TERM)
def minus_on_first_term(y, p):
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", MINUS_ON_SECOND_TERM)
def minus_on_second_term(y, p):
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", SUMMED_LOSS)
def summed(y, p):
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", HALVED_LOSS)
def halved(y, p):
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p)) / (2 * len(y))


@mistake("binary_cross_entropy", BASE_TWO)
def in_bits(y, p):
    return -np.mean(y * np.log2(p) + (1 - y) * np.log2(1 - p))


@mistake("binary_cross_entropy", BASE_TEN)
def base_ten(y, p):
    return -np.mean(y * np.log10(p) + (1 - y) * np.log10(1 - p))


@mistake("binary_cross_entropy", ONE_MINUS_LOG)
def one_minus_log(y, p):
    return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@mistake("binary_cross_entropy", NO_LOG_FOR_ONES)
def no_log_for_ones(y, p):
    return -np.mean(y * p + (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", NO_LOG_FOR_ZEROS)
def no_log_for_zeros(y, p):
    return -np.mean(y * np.log(p) + (1 - y) * (1 - p))


@mistake("binary_cross_entropy", UNREDUCED)
def unreduced(y, p):
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", FIXED_M)
def fixed_m(y, p):
    m = 100
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p)) / m


@mistake("binary_cross_entropy", SQUARED_ERROR)
def squared_error(y, p):
    return np.mean((p - y) ** 2)


@mistake("binary_cross_entropy", SQUARED_ERROR)
def half_squared_error(y, p):
    return np.mean((p - y) ** 2) / 2


@mistake("binary_cross_entropy", OUTER_PRODUCT)
def outer_sum(y, p):
    y, p = y.reshape(1, -1), p.reshape(1, -1)
    return -np.sum(y.T @ np.log(p) + (1 - y).T @ np.log(1 - p)) / y.size


@mistake("binary_cross_entropy", OUTER_PRODUCT)
def outer_mean(y, p):
    p = p.reshape(-1, 1)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", MATRIX_STAR)
def matrix_star(y, p):
    y, p = np.matrix(y), np.matrix(p)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", POSITIVES_ONLY)
def positives_only(y, p):
    return -np.mean(y * np.log(p))


@mistake("binary_cross_entropy", NEGATIVES_ONLY)
def negatives_only(y, p):
    return -np.mean((1 - y) * np.log(1 - p))


@mistake("binary_cross_entropy", CLASSES_EXCHANGED)
def classes_exchanged(y, p):
    return -np.mean(y * np.log(1 - p) + (1 - y) * np.log(p))


@mistake(
    "binary_cross_entropy",
    "Both of your terms take the logarithm of p. For label 0, which probability did the model "
    "give to the truth?",
)
def same_log_twice(y, p):
    return mean_loss(y, p, p)


@mistake(
    "binary_cross_entropy",
    "You average the probabilities and then take the logarithm. Take each sample's logarithm "
    "first.",
)
def log_outside_mean(y, p):
    return -np.log(np.mean(y * p + (1 - y) * (1 - p)))


@mistake(
    "binary_cross_entropy",
    "You weight the logarithms by p, which gives the entropy of the predictions. Cross-entropy "
    "weights them by the labels.",
)
def entropy_of_predictions(y, p):
    return mean_loss(p, p, 1 - p)


@mistake("binary_cross_entropy", "You apply the sigmoid to p, which already holds probabilities.")
def probabilities_squashed(y, p):
    return mean_loss(y, sigmoid(p), 1 - sigmoid(p))


@mistake("binary_cross_entropy", LARGE_EPSILON)
def added_thousandth(y, p):
    return mean_loss(y, p + 1e-3, 1 - p + 1e-3)


@mistake("binary_cross_entropy", LARGE_EPSILON)
def added_ten_thousandth(y, p):
    return mean_loss(y, p + 1e-4, 1 - p + 1e-4)


@mistake("binary_cross_entropy", UNGUARDED, edge=True)
def unguarded(y, p):
    return mean_loss(y, p, 1 - p)


@mistake("binary_cross_entropy", UNGUARDED, edge=True)
def epsilon_outside_log(y, p):
    return -np.mean(y * (np.log(p) + 1e-9) + (1 - y) * (np.log(1 - p) + 1e-9))


@mistake(
    "binary_cross_entropy",
    "At a probability of exactly 0 or 1 you take the logarithm of 0, which the math module "
    "refuses. Keep what enters the logarithm a little above 0.",
    edge=True,
)
def unguarded_loop(y, p):
    return -sum(math.log(q if label else 1 - q) for label, q in zip(y, p)) / len(y)


@mistake(
    "binary_cross_entropy",
    "A prediction that is certain and wrong makes you take the logarithm of 0, so your loss is "
    "infinite. Keep what enters the logarithm a little above 0.",
    edge=True,
)
def unguarded_choice(y, p):
    return -np.mean(np.log(np.where(y == 1, p, 1 - p)))


@mistake("binary_cross_entropy", UNGUARDED_AT_ONE, edge=True)
def lower_end_only(y, p):
    p = np.maximum(p, 1e-15)
    return mean_loss(y, p, 1 - p)


@mistake("binary_cross_entropy", UNGUARDED_AT_ONE, edge=True)
def epsilon_rounded_away(y, p):
    p = np.clip(p, 1e-17, 1 - 1e-17)
    return mean_loss(y, p, 1 - p)


@mistake("binary_cross_entropy", UNGUARDED_AT_ONE, edge=True)
def epsilon_lost_in_float32(y, p):
    p = np.clip(p.astype(np.float32), 1e-15, 1 - 1e-15)
    return mean_loss(y, p, 1 - p)


@mistake("binary_cross_entropy", UNGUARDED_AT_ONE, edge=True)
def epsilon_subtracted(y, p):
    return mean_loss(y, p + 1e-9, 1 - p - 1e-9)


@mistake(
    "binary_cross_entropy",
    "You are safe at p = 1 but not at p = 0. Both logarithms need a guard.",
    edge=True,
)
def upper_end_only(y, p):
    p = np.minimum(p, 1 - 1e-15)
    return mean_loss(y, p, 1 - p)


@mistake("binary_cross_entropy", CHEAP_CERTAINTY, edge=True)
def clipped_at_a_millionth(y, p):
    p = np.clip(p, 1e-6, 1 - 1e-6)
    return mean_loss(y, p, 1 - p)


@mistake("binary_cross_entropy", LARGE_EPSILON, edge=True)
def clipped_at_a_hundredth(y, p):
    p = np.clip(p, 0.01, 0.99)
    return mean_loss(y, p, 1 - p)


@mistake(
    "binary_cross_entropy",
    "You multiply the probabilities and then take one logarithm. Over many samples the product "
    "underflows to 0: add up the logarithms instead.",
    edge=True,
)
def log_of_the_product(y, p):
    p = np.clip(p, 1e-12, 1 - 1e-12)
    return -np.log(np.prod(p**y * (1 - p) ** (1 - y))) / len(y)


# logistic_loss


def loss_of_scores(y, z):
    return np.mean(np.logaddexp(0, z) - y * z)


@mistake("logistic_loss", NEGATIVE_LOSS)
def loss_log_likelihood(X, y, w, b):
    p = predict_proba(X, w, b)
    return np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("logistic_loss", NEGATIVE_LOSS)
def loss_negated_twice(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p))


@mistake("logistic_loss", MINUS_ON_FIRST_TERM)
def loss_minus_on_first_term(X, y, w, b):
    p = predict_proba(X, w, b)
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("logistic_loss", MINUS_ON_SECOND_TERM)
def loss_minus_on_second_term(X, y, w, b):
    p = predict_proba(X, w, b)
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


@mistake("logistic_loss", SUMMED_LOSS)
def loss_summed(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("logistic_loss", HALVED_LOSS)
def loss_halved(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p)) / (2 * len(y))


@mistake("logistic_loss", BASE_TWO)
def loss_in_bits(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean(y * np.log2(p) + (1 - y) * np.log2(1 - p))


@mistake("logistic_loss", BASE_TEN)
def loss_base_ten(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean(y * np.log10(p) + (1 - y) * np.log10(1 - p))


@mistake("logistic_loss", ONE_MINUS_LOG)
def loss_one_minus_log(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@mistake("logistic_loss", NO_LOG_FOR_ONES)
def loss_no_log_for_ones(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean(y * p + (1 - y) * np.log(1 - p))


@mistake("logistic_loss", NO_LOG_FOR_ZEROS)
def loss_no_log_for_zeros(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean(y * np.log(p) + (1 - y) * (1 - p))


@mistake("logistic_loss", UNREDUCED)
def loss_unreduced(X, y, w, b):
    p = predict_proba(X, w, b)
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("logistic_loss", FIXED_M)
def loss_fixed_m(X, y, w, b):
    p = predict_proba(X, w, b)
    m = 100
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p)) / m


@mistake("logistic_loss", SQUARED_ERROR)
def loss_squared_error(X, y, w, b):
    p = predict_proba(X, w, b)
    return np.mean((p - y) ** 2)


@mistake("logistic_loss", SQUARED_ERROR)
def loss_half_squared_error(X, y, w, b):
    p = predict_proba(X, w, b)
    return np.mean((p - y) ** 2) / 2


@mistake("logistic_loss", OUTER_PRODUCT)
def loss_outer_sum(X, y, w, b):
    p = predict_proba(X, w, b)
    y, p = y.reshape(1, -1), p.reshape(1, -1)
    return -np.sum(y.T @ np.log(p) + (1 - y).T @ np.log(1 - p)) / y.size


@mistake("logistic_loss", OUTER_PRODUCT)
def loss_outer_mean(X, y, w, b):
    p = predict_proba(X, w, b)
    p = p.reshape(-1, 1)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("logistic_loss", MATRIX_STAR)
def loss_matrix_star(X, y, w, b):
    p = predict_proba(X, w, b)
    y, p = np.matrix(y), np.matrix(p)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("logistic_loss", POSITIVES_ONLY)
def loss_positives_only(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean(y * np.log(p))


@mistake("logistic_loss", NEGATIVES_ONLY)
def loss_negatives_only(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean((1 - y) * np.log(1 - p))


@mistake("logistic_loss", CLASSES_EXCHANGED)
def loss_classes_exchanged(X, y, w, b):
    p = predict_proba(X, w, b)
    return -np.mean(y * np.log(1 - p) + (1 - y) * np.log(p))


@mistake(
    "logistic_loss",
    "You divide by the number of features. The mean is over the samples, which are the rows of X.",
)
def loss_over_features(X, y, w, b):
    return loss_of_scores(y, X @ w + b) * len(y) / X.shape[1]


@mistake("logistic_loss", NO_BIAS)
def loss_without_bias(X, y, w, b):
    return loss_of_scores(y, X @ w)


@mistake("logistic_loss", BIAS_PER_FEATURE)
def loss_bias_per_feature(X, y, w, b):
    return loss_of_scores(y, np.sum(X * w + b, axis=1))


@mistake("logistic_loss", BIAS_SUBTRACTED)
def loss_bias_subtracted(X, y, w, b):
    return loss_of_scores(y, X @ w - b)


@mistake("logistic_loss", TRANSPOSED_X)
def loss_transposed(X, y, w, b):
    return loss_of_scores(y, w @ X + b)


@mistake(
    "logistic_loss",
    "You put probabilities into the formula for scores. That formula already holds the sigmoid.",
)
def probabilities_as_scores(X, y, w, b):
    return loss_of_scores(y, predict_proba(X, w, b))


@mistake(
    "logistic_loss",
    "Your loss is NaN on ordinary input, so a logarithm is getting a negative number. Scores are "
    "not probabilities: use the form of the loss that is written for scores.",
)
def scores_as_probabilities(X, y, w, b):
    z = X @ w + b
    return mean_loss(y, z, 1 - z)


@mistake(
    "logistic_loss",
    "You treat the scores as probabilities, and clip them into the range from 0 to 1. Use the "
    "form of the loss that is written for scores.",
)
def scores_clipped_as_probabilities(X, y, w, b):
    p = np.clip(X @ w + b, 1e-15, 1 - 1e-15)
    return mean_loss(y, p, 1 - p)


@mistake(
    "logistic_loss",
    "You add the label's term. For label 1 a higher score should lower the loss: check that sign.",
)
def label_term_added(X, y, w, b):
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) + y * z)


@mistake("logistic_loss", "Your loss treats every label as 0. Which term brings y in?")
def label_term_missing(X, y, w, b):
    return np.mean(np.logaddexp(0, X @ w + b))


@mistake(
    "logistic_loss",
    "The exponent inside your logarithm has the wrong sign for the term beside it. For label 0 "
    "the loss should grow with the score.",
)
def softplus_mirrored(X, y, w, b):
    z = X @ w + b
    return np.mean(np.logaddexp(0, -z) - y * z)


@mistake(
    "logistic_loss",
    "You use the formula for labels -1 and 1, so a label of 0 wipes out its score. This course's "
    "labels are 0 and 1.",
)
def labels_taken_as_signs(X, y, w, b):
    return np.mean(np.logaddexp(0, -y * (X @ w + b)))


@mistake(
    "logistic_loss",
    "Your stable form lacks the larger of the score and 0. That part is taken out of the "
    "logarithm, and must be added back.",
)
def maximum_missing(X, y, w, b):
    z = X @ w + b
    return np.mean(np.log1p(np.exp(-np.abs(z))) - y * z)


@mistake(
    "logistic_loss",
    "Your stable form is wrong for negative scores. The exponent should be minus the absolute "
    "value of the score.",
)
def absolute_value_missing(X, y, w, b):
    z = X @ w + b
    return np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-z)))


@mistake(
    "logistic_loss",
    "Your negative scores are set to 0 before you use them again. Assigning an array to a second "
    "name does not copy it.",
)
def scores_overwritten_by_alias(X, y, w, b):
    z = X @ w + b
    positive_part = z
    positive_part[positive_part < 0] = 0
    return np.mean(positive_part - y * z + np.log1p(np.exp(-np.abs(z))))


@mistake("logistic_loss", NAIVE_SOFTPLUS, edge=True)
def naive_softplus(X, y, w, b):
    z = X @ w + b
    return np.mean(np.log(1 + np.exp(z)) - y * z)


@mistake("logistic_loss", NAIVE_SOFTPLUS, edge=True)
def naive_mirrored_softplus(X, y, w, b):
    z = X @ w + b
    return np.mean(np.log(1 + np.exp(-z)) + (1 - y) * z)


@mistake(
    "logistic_loss",
    "Your loss is infinite for a sample that is wrong by a score of 1000, where it should be "
    "1000. Use the lesson's form of log(1 + e^z), which neither overflows nor takes the logarithm "
    "of 0.",
    edge=True,
)
def naive_margin(X, y, w, b):
    return np.mean(np.log(1 + np.exp(-(2 * y - 1) * (X @ w + b))))


@mistake(
    "logistic_loss",
    "At scores of -1000 and 1000 your loss is NaN: the probability rounds to exactly 0 or 1, and "
    "a logarithm gets 0. Work from the scores, without forming probabilities.",
    edge=True,
)
def through_probabilities(X, y, w, b):
    p = predict_proba(X, w, b)
    return mean_loss(y, p, 1 - p)


@mistake("logistic_loss", CAPPED_LOSS, edge=True)
def through_clipped_probabilities(X, y, w, b):
    p = np.clip(predict_proba(X, w, b), 1e-15, 1 - 1e-15)
    return mean_loss(y, p, 1 - p)


@mistake("logistic_loss", CAPPED_LOSS, edge=True)
def clipped_scores(X, y, w, b):
    return loss_of_scores(y, np.clip(X @ w + b, -500, 500))


@mistake(
    "logistic_loss",
    "A sample with a score of exactly 0 falls into neither of your cases and costs nothing. What "
    "should a probability of 0.5 cost?",
    edge=True,
)
def loss_skips_zero(X, y, w, b):
    z = X @ w + b
    losses = np.logaddexp(0, z) - y * z
    return (np.sum(losses[z > 0]) + np.sum(losses[z < 0])) / len(y)


# logistic_gradient


def gradient_from(X, residuals):
    return X.T @ residuals / len(X), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Your gradient is m times too large: the loss is a mean, so its gradient is one too.",
)
def not_divided_by_m(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals, np.sum(residuals)


@mistake(
    "logistic_gradient",
    "You return the gradient of the summed log-likelihood. This course minimises the mean loss, "
    "which changes both the sign and the scale.",
)
def summed_log_likelihood(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return -X.T @ residuals, -np.sum(residuals)


@mistake(
    "logistic_gradient",
    "Your db is right, but your dw is m times too large. Both are means over the samples.",
)
def dw_not_divided(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals, np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Your dw is right, but your db is m times too large. Both are means over the samples.",
)
def db_not_divided(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(y), np.sum(residuals)


@mistake(
    "logistic_gradient",
    "Your gradient is m times too small. A mean already divides by m, so do not divide again.",
)
def divided_twice(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return gradient_from(X, residuals / len(y))


@mistake(
    "logistic_gradient",
    "Your dw is right, but your db is m times too small. A mean already divides by m.",
)
def db_divided_twice(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(y), np.mean(residuals) / len(y)


@mistake(
    "logistic_gradient",
    "You divide by the number of features. The mean is over the samples, which are the rows of X.",
)
def divided_by_n(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(w), np.sum(residuals) / len(w)


@mistake(
    "logistic_gradient",
    "Your dw is divided by the number of features. The mean is over the samples, which are the "
    "rows of X.",
)
def dw_divided_by_n(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(w), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Your gradient ignores the labels. A residual is how far the probability is from the label.",
)
def labels_not_subtracted(X, y, w, b):
    return gradient_from(X, predict_proba(X, w, b))


@mistake(
    "logistic_gradient",
    "You subtract the label inside the sigmoid. Turn the score into a probability first, then "
    "compare it with the label.",
)
def label_inside_sigmoid(X, y, w, b):
    return gradient_from(X, sigmoid(X @ w + b - y))


@mistake(
    "logistic_gradient",
    "Your gradient has the wrong sign, so subtracting it would climb the loss. That is the "
    "gradient of the log-likelihood: which way round is the residual?",
)
def residual_reversed(X, y, w, b):
    return gradient_from(X, y - predict_proba(X, w, b))


@mistake(
    "logistic_gradient",
    "Your residuals carry the sigmoid's derivative as a factor, as they would for squared error. "
    "With cross-entropy that factor cancels.",
)
def extra_slope_factor(X, y, w, b):
    p = predict_proba(X, w, b)
    return gradient_from(X, (p - y) * p * (1 - p))


@mistake(
    "logistic_gradient",
    "Your gradient is twice too large. The 2 comes from differentiating a square, and cross- "
    "entropy has none.",
)
def factor_two(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return gradient_from(X, 2 * residuals)


@mistake(
    "logistic_gradient",
    "Your gradient is half of the right one. The loss is a plain mean, with no 2 in its "
    "denominator.",
)
def factor_half(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return gradient_from(X, residuals / 2)


@mistake(
    "logistic_gradient",
    "You subtract the labels from the scores, as in linear regression. Here the prediction is a "
    "probability.",
)
def linear_residuals(X, y, w, b):
    return gradient_from(X, X @ w + b - y)


@mistake(
    "logistic_gradient",
    "You subtract the labels from predicted labels, which is the perceptron's rule. The gradient "
    "uses the probabilities.",
)
def hard_residuals(X, y, w, b):
    return gradient_from(X, (predict_proba(X, w, b) >= 0.5) - y)


@mistake("logistic_gradient", NO_BIAS)
def gradient_without_bias(X, y, w, b):
    return gradient_from(X, sigmoid(X @ w) - y)


@mistake("logistic_gradient", BIAS_PER_FEATURE)
def gradient_bias_per_feature(X, y, w, b):
    return gradient_from(X, sigmoid(np.sum(X * w + b, axis=1)) - y)


@mistake("logistic_gradient", BIAS_SUBTRACTED)
def gradient_bias_subtracted(X, y, w, b):
    return gradient_from(X, sigmoid(X @ w - b) - y)


@mistake("logistic_gradient", BIAS_OUTSIDE)
def gradient_bias_outside(X, y, w, b):
    return gradient_from(X, sigmoid(X @ w) + b - y)


@mistake(
    "logistic_gradient",
    "You multiply X and the residuals entry by entry, and never sum over the samples. Which "
    "product does both?",
)
def elementwise_product(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T * residuals / len(y), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "You multiply X and the residuals entry by entry, which lines the residuals up with the "
    "features. Each residual belongs to a row: which product sums over the rows?",
)
def elementwise_along_features(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X * residuals / len(y), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Your product runs along the rows of X, so it only fits when X is square. Each entry of dw "
    "pairs the residuals with one column.",
)
def transpose_missing(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X @ residuals / len(y), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Your dw is a single number, summed over the features too. Each weight needs its own entry.",
)
def dw_summed_to_a_number(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return np.sum(X.T * residuals) / len(y), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "You add into the entry of dw that has the sample's index. dw has one entry for each feature: "
    "check which loop variable you use.",
)
def sample_index_for_feature(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    dw = np.zeros(len(w))
    for i in range(len(y)):
        for j in range(len(w)):
            dw[i] += residuals[i] * X[i, j]
    return dw / len(y), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Only the last sample reaches your gradient. Is the accumulation inside the loop over the "
    "samples, and does it add rather than replace?",
)
def last_sample_only(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return residuals[-1] * X[-1] / len(y), residuals[-1] / len(y)


@mistake(
    "logistic_gradient",
    "Your dw is right, but only the last sample reaches db. Is its accumulation inside the loop "
    "over the samples?",
)
def db_last_sample_only(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(y), residuals[-1] / len(y)


@mistake(
    "logistic_gradient",
    "Your db is right, but only the last sample reaches dw. Is its accumulation inside the loop "
    "over the samples?",
)
def dw_last_sample_only(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return residuals[-1] * X[-1] / len(y), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Only the last entry of your dw is filled in. Is the accumulation inside the loop over the "
    "features?",
)
def last_feature_only(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    dw = np.zeros(len(w))
    dw[-1] = np.mean(residuals * X[:, -1])
    return dw, np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Your db is n times too large, as if each residual were added once for each feature. It "
    "counts once for each sample.",
)
def db_once_per_feature(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(y), len(w) * np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Every entry of your dw is the mean residual. A weight acts through its feature, so what "
    "should multiply each residual?",
)
def feature_factor_missing(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return np.full(len(w), np.mean(residuals)), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Your db holds a residual for each sample. There is one bias, so db is one number: their mean.",
)
def db_unreduced(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(y), residuals


@mistake(
    "logistic_gradient",
    "Your dw is right, but your db is 0. The bias is a parameter too, like a weight on a feature "
    "that is always 1.",
)
def db_zero(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(y), 0.0


@mistake(
    "logistic_gradient", "You return (db, dw), as some courses do. This course returns dw first."
)
def pair_exchanged(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return np.mean(residuals), X.T @ residuals / len(y)


@mistake(
    "logistic_gradient",
    "Your dw is a column of shape (n, 1). It should be flat like w, or subtracting it from w "
    "would broadcast into a matrix.",
)
def dw_column(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals.reshape(-1, 1) / len(y), np.mean(residuals)


@mistake("logistic_gradient", INTERCEPT_COLUMN_UNUSED)
def intercept_column_unused(X, y, w, b):
    with_ones = np.column_stack([X, np.ones(len(y))])
    gradient = with_ones.T @ (sigmoid(X @ np.append(w, b)) - y) / len(y)
    return gradient[:-1], gradient[-1]


@mistake("logistic_gradient", INTEGER_BUFFER, edge=True)
def integer_gradient(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    dw = np.zeros_like(w)
    for j in range(len(w)):
        dw[j] = np.mean(residuals * X[:, j])
    return dw, np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Adding in place fails when w holds integers, since an array made in its image holds integers "
    "too. What type should dw have?",
    edge=True,
)
def integer_accumulator(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    dw = np.zeros_like(w)
    for i in range(len(y)):
        dw += residuals[i] * X[i]
    return dw / len(y), np.mean(residuals)


@mistake(
    "logistic_gradient",
    "Your gradient is NaN at scores of -1000 and 1000. Cancel the chain rule's factors on paper, "
    "so that nothing is divided by p or 1 - p, and use your own sigmoid.",
    edge=True,
)
def chain_rule_not_cancelled(X, y, w, b):
    p = predict_proba(X, w, b)
    return gradient_from(X, (-y / p + (1 - y) / (1 - p)) * p * (1 - p))


@mistake(
    "logistic_gradient",
    "Your gradient changes the caller's w. It should only measure the slope, and leave the step "
    "to training.",
    edge=True,
)
def takes_a_step(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    dw, db = gradient_from(X, residuals)
    w[:] = w - dw
    return dw, db


@mistake("logistic_gradient", SQUEEZED, edge=True)
def gradient_squeezed(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return np.squeeze(X.T @ residuals[:, None]) / len(y), residuals.mean()


# numerical_gradient


def rises(f, theta, below, above):
    return np.array([f(theta + above * e) - f(theta - below * e) for e in np.eye(len(theta))])


@mistake("numerical_gradient", ONE_SIDED)
def forward_difference(f, theta, h=1e-5):
    return rises(f, theta, 0, h) / h


@mistake("numerical_gradient", ONE_SIDED)
def backward_difference(f, theta, h=1e-5):
    return rises(f, theta, h, 0) / h


@mistake(
    "numerical_gradient",
    "Your estimate is twice too large. How far apart are the two points that you compare?",
)
def divided_by_h(f, theta, h=1e-5):
    return rises(f, theta, h, h) / h


@mistake(
    "numerical_gradient",
    "You divide by 2 and then multiply by h. Check the brackets around the denominator.",
)
def multiplied_by_h(f, theta, h=1e-5):
    return rises(f, theta, h, h) / 2 * h


@mistake(
    "numerical_gradient",
    "You return the change in f. A slope is that change divided by the distance between the two "
    "points.",
)
def rise_only(f, theta, h=1e-5):
    return rises(f, theta, h, h)


@mistake(
    "numerical_gradient",
    "Your estimate has the wrong sign. Subtract the value at the lower point from the value at "
    "the higher one.",
)
def points_exchanged(f, theta, h=1e-5):
    return -rises(f, theta, h, h) / (2 * h)


@mistake(
    "numerical_gradient",
    "You nudge by half of h each way, as some books do. In this course each nudge is a whole h.",
)
def half_steps(f, theta, h=1e-5):
    return rises(f, theta, h / 2, h / 2) / h


@mistake("numerical_gradient", "You use a fixed step. Use the h that you are given.")
def step_ignored(f, theta, h=1e-5):
    return rises(f, theta, 1e-5, 1e-5) / 2e-5


@mistake(
    "numerical_gradient",
    "One of your two points is theta itself, as when lowering by h only undoes raising by h. The "
    "points should lie h on either side of theta.",
)
def one_nudge_undone(f, theta, h=1e-5):
    return rises(f, theta, 0, h) / (2 * h)


@mistake("numerical_gradient", ALL_AT_ONCE)
def all_at_once(f, theta, h=1e-5):
    return (f(theta + h) - f(theta - h)) / (2 * h)


@mistake("numerical_gradient", ALL_AT_ONCE)
def all_at_once_repeated(f, theta, h=1e-5):
    return np.full(len(theta), (f(theta + h) - f(theta - h)) / (2 * h))


@mistake("numerical_gradient", "You add the two values of f. A slope needs their difference.")
def values_added(f, theta, h=1e-5):
    return np.array([f(theta + e) + f(theta - e) for e in h * np.eye(len(theta))]) / (2 * h)


@mistake(
    "numerical_gradient",
    "Only your second value of f is divided by the distance. Check the brackets around the "
    "difference.",
)
def numerator_not_bracketed(f, theta, h=1e-5):
    return np.array([f(theta + e) - f(theta - e) / (2 * h) for e in h * np.eye(len(theta))])


@mistake(
    "numerical_gradient",
    "Your estimate is 0 everywhere, so your two points are the same. Assigning an array to a "
    "second name does not copy it.",
)
def aliased_points(f, theta, h=1e-5):
    gradient = np.zeros(len(theta))
    for j in range(len(theta)):
        above = below = theta.copy()
        above[j] += h
        below[j] -= h
        gradient[j] = (f(above) - f(below)) / (2 * h)
    return gradient


@mistake("numerical_gradient", NUDGES_PILE_UP)
def nudge_not_undone(f, theta, h=1e-5):
    point, gradient = theta.copy(), np.zeros(len(theta))
    for j in range(len(theta)):
        point[j] += h
        above = f(point)
        point[j] -= 2 * h
        gradient[j] = (above - f(point)) / (2 * h)
    return gradient


@mistake(
    "numerical_gradient",
    "You nudge theta itself and leave it nudged, which spoils the later entries and the caller's "
    "array. Work on a copy, or put each entry back.",
)
def theta_not_restored(f, theta, h=1e-5):
    gradient = np.zeros(len(theta))
    for j in range(len(theta)):
        theta[j] += h
        above = f(theta)
        theta[j] -= 2 * h
        gradient[j] = (above - f(theta)) / (2 * h)
    return gradient


@mistake("numerical_gradient", NUDGES_PILE_UP)
def nudge_not_reset(f, theta, h=1e-5):
    nudge, gradient = np.zeros(len(theta)), np.zeros(len(theta))
    for j in range(len(theta)):
        nudge[j] = h
        gradient[j] = (f(theta + nudge) - f(theta - nudge)) / (2 * h)
    return gradient


@mistake(
    "numerical_gradient",
    "Only the first entry of your gradient is filled in. Is your return inside the loop?",
)
def returns_inside_loop(f, theta, h=1e-5):
    gradient = np.zeros(len(theta))
    gradient[0] = rises(f, theta, h, h)[0] / (2 * h)
    return gradient


@mistake("numerical_gradient", SQUEEZED, edge=True)
def slopes_squeezed(f, theta, h=1e-5):
    return np.squeeze([f(theta + d) - f(theta - d) for d in h * np.eye(len(theta))]) / (2 * h)


# fit_logistic


def descend(X, y, lr, n_steps, gradient=None, loss=None, start=(0.0, 0.0)):
    """Gradient descent with one part replaced."""
    w, b, losses = np.full(X.shape[1], start[0]), start[1], []
    for _ in range(n_steps):
        losses.append((loss or logistic_loss)(X, y, w, b))
        dw, db = (gradient or logistic_gradient)(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b, np.array(losses)


def scaled_gradient(for_w, for_b):
    def gradient(X, y, w, b):
        dw, db = logistic_gradient(X, y, w, b)
        return for_w * dw, for_b * db

    return gradient


@mistake(
    "fit_logistic",
    "Your loss rises, because you step along the gradient. It points uphill: which way should you "
    "go?",
)
def climbs(X, y, lr, n_steps):
    return descend(X, y, -lr, n_steps)


@mistake(
    "fit_logistic",
    "Your weights step downhill but your bias steps uphill. Both move against their gradient.",
)
def bias_climbs(X, y, lr, n_steps):
    return descend(X, y, lr, n_steps, scaled_gradient(1, -1))


@mistake(
    "fit_logistic", "Your steps are the whole gradient. What should the learning rate multiply?"
)
def rate_ignored(X, y, lr, n_steps):
    return descend(X, y, 1.0, n_steps)


@mistake(
    "fit_logistic",
    "Your bias steps by its whole gradient. The learning rate applies to b as it does to w.",
)
def rate_misses_bias(X, y, lr, n_steps):
    return descend(X, y, lr, n_steps, scaled_gradient(1, 1 / lr))


@mistake(
    "fit_logistic",
    "Your bias stays at 0. It is a parameter too, and needs its own update at every step.",
)
def bias_never_moves(X, y, lr, n_steps):
    return descend(X, y, lr, n_steps, scaled_gradient(1, 0))


@mistake(
    "fit_logistic", "Your parameters stay at zero. Are the updated values assigned back to w and b?"
)
def nothing_moves(X, y, lr, n_steps):
    return descend(X, y, 0.0, n_steps)


@mistake(
    "fit_logistic",
    "Your steps are m times too short. The gradient is a mean already, so do not divide by m "
    "again.",
)
def step_divided_again(X, y, lr, n_steps):
    return descend(X, y, lr / len(y), n_steps)


@mistake(
    "fit_logistic",
    "Your steps are m times too long. The loss is a mean over the samples, so its gradient is one "
    "too.",
)
def step_from_summed_gradient(X, y, lr, n_steps):
    return descend(X, y, lr * len(y), n_steps)


@mistake(
    "fit_logistic",
    "You take one step for each sample. The number of steps is n_steps, and each step uses all "
    "the samples.",
)
def runs_m_times(X, y, lr, n_steps):
    return descend(X, y, lr, len(y))


@mistake("fit_logistic", "You take one step too few. Check where your loop starts and ends.")
def one_step_short(X, y, lr, n_steps):
    return descend(X, y, lr, n_steps - 1)


@mistake("fit_logistic", "You take one step too many. Check where your loop starts and ends.")
def one_step_over(X, y, lr, n_steps):
    return descend(X, y, lr, n_steps + 1)


@mistake("fit_logistic", "You stop after the first step. Is your return inside the loop?")
def returns_after_one_step(X, y, lr, n_steps):
    return descend(X, y, lr, 1)


@mistake("fit_logistic", NOT_FROM_ZEROS)
def starts_from_ones(X, y, lr, n_steps):
    return descend(X, y, lr, n_steps, start=(1.0, 0.0))


@mistake("fit_logistic", NOT_FROM_ZEROS)
def bias_starts_from_one(X, y, lr, n_steps):
    return descend(X, y, lr, n_steps, start=(0.0, 1.0))


@mistake(
    "fit_logistic",
    "You record each loss after its step. In this course it is recorded before, so the first is "
    "the loss at zeros.",
)
def loss_after_step(X, y, lr, n_steps):
    w, b, _ = descend(X, y, lr, n_steps)
    return w, b, descend(X, y, lr, n_steps + 1)[2][1:]


@mistake(
    "fit_logistic",
    "You record one loss too many, both before the first step and after the last. This course "
    "records only the loss before each step.",
)
def final_loss_appended(X, y, lr, n_steps):
    w, b, losses = descend(X, y, lr, n_steps)
    return w, b, np.append(losses, logistic_loss(X, y, w, b))


@mistake("fit_logistic", "You return only the last loss. Keep one for every step.")
def last_loss_only(X, y, lr, n_steps):
    w, b, losses = descend(X, y, lr, n_steps)
    return w, b, losses[-1]


@mistake(
    "fit_logistic",
    "You record a single loss, once training is over. Record one inside the loop, before every "
    "step.",
)
def loss_recorded_after_loop(X, y, lr, n_steps):
    w, b, _ = descend(X, y, lr, n_steps)
    return w, b, [logistic_loss(X, y, w, b)]


@mistake(
    "fit_logistic",
    "You record the loss only now and then, as some courses do. This course keeps one for every "
    "step.",
)
def losses_thinned(X, y, lr, n_steps):
    w, b, losses = descend(X, y, lr, n_steps)
    return w, b, losses[::100]


@mistake(
    "fit_logistic",
    "Your parameters are right, but your losses are sums over the samples. This course uses the "
    "mean.",
)
def losses_summed(X, y, lr, n_steps):
    w, b, losses = descend(X, y, lr, n_steps)
    return w, b, losses * len(y)


@mistake(
    "fit_logistic",
    "You compute the bias's gradient after the weights have moved. Take both gradients at the "
    "same point, then update both.",
)
def bias_updated_after_weights(X, y, lr, n_steps):
    def gradient(X, y, w, b):
        dw, _ = logistic_gradient(X, y, w, b)
        return dw, logistic_gradient(X, y, w - lr * dw, b)[1]

    return descend(X, y, lr, n_steps, gradient)


@mistake(
    "fit_logistic",
    "You compute the weights' gradient after the bias has moved. Take both gradients at the same "
    "point, then update both.",
)
def weights_updated_after_bias(X, y, lr, n_steps):
    def gradient(X, y, w, b):
        _, db = logistic_gradient(X, y, w, b)
        return logistic_gradient(X, y, w, b - lr * db)[0], db

    return descend(X, y, lr, n_steps, gradient)


@mistake(
    "fit_logistic",
    "You reuse the first gradient at every step. It changes as w and b move, so compute it inside "
    "the loop.",
)
def gradient_computed_once(X, y, lr, n_steps):
    first = logistic_gradient(X, y, np.zeros(X.shape[1]), 0.0)
    return descend(X, y, lr, n_steps, lambda *_: first)


@mistake(
    "fit_logistic",
    "Your gradients pile up from one step to the next. Each step should use a fresh one.",
)
def gradient_accumulates(X, y, lr, n_steps):
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    total_dw, total_db = 0.0, 0.0
    for _ in range(n_steps):
        losses.append(logistic_loss(X, y, w, b))
        dw, db = logistic_gradient(X, y, w, b)
        total_dw, total_db = total_dw + dw, total_db + db
        w, b = w - lr * total_dw, b - lr * total_db
    return w, b, losses


@mistake(
    "fit_logistic",
    "You update after every sample, which is stochastic gradient descent. Here each step uses the "
    "gradient of all the samples at once.",
)
def sample_by_sample(X, y, lr, n_steps):
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    for _ in range(n_steps):
        losses.append(logistic_loss(X, y, w, b))
        for i in range(len(y)):
            dw, db = logistic_gradient(X[i : i + 1], y[i : i + 1], w, b)
            w, b = w - lr * dw, b - lr * db
    return w, b, losses


@mistake(
    "fit_logistic",
    "Your w does not fit the columns of X. It needs one entry for each feature: which axis of X "
    "counts those?",
)
def weight_for_each_sample(X, y, lr, n_steps):
    w, b, losses = np.zeros(len(X)), 0.0, []
    for _ in range(n_steps):
        losses.append(logistic_loss(X, y, w, b))
        dw, db = logistic_gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b, losses


@mistake("fit_logistic", INTERCEPT_COLUMN_UNUSED)
def training_intercept_column_unused(X, y, lr, n_steps):
    with_ones = np.column_stack([X, np.ones(len(y))])
    theta, losses = np.zeros(with_ones.shape[1]), []
    for _ in range(n_steps):
        losses.append(logistic_loss(X, y, theta, 0.0))
        theta = theta - lr * logistic_gradient(X, y, theta, 0.0)[0]
    return theta[:-1], theta[-1], losses


@mistake(
    "fit_logistic",
    "With integer features your weights are cut to whole numbers. An array made in the image of a "
    "row of X takes its type too.",
    edge=True,
)
def integer_weights(X, y, lr, n_steps):
    w, b, losses = np.zeros_like(X[0]), 0.0, []
    for _ in range(n_steps):
        losses.append(logistic_loss(X, y, w, b))
        dw, db = logistic_gradient(X, y, w, b)
        w[:], b = w - lr * dw, b - lr * db
    return w, b, losses


@mistake(
    "fit_logistic",
    "You stop once the loss hardly changes. That is common in practice, but here you take all "
    "n_steps steps.",
    edge=True,
)
def stops_early(X, y, lr, n_steps):
    _, _, losses = descend(X, y, lr, n_steps)
    stalled = np.flatnonzero(np.abs(np.diff(losses)) < 1e-8)
    return descend(X, y, lr, stalled[0] + 2 if len(stalled) else n_steps)


@mistake("fit_logistic", STOPS_AT_REST, edge=True)
def stops_at_tiny_gradient(X, y, lr, n_steps):
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    for _ in range(n_steps):
        losses.append(logistic_loss(X, y, w, b))
        dw, db = logistic_gradient(X, y, w, b)
        if np.linalg.norm(np.append(dw, db)) < 1e-6:
            break
        w, b = w - lr * dw, b - lr * db
    return w, b, losses


@mistake(
    "fit_logistic",
    "You lower the learning rate when the loss rises. That can help in practice, but here every "
    "step uses the lr that you are given.",
    edge=True,
)
def halves_the_rate(X, y, lr, n_steps):
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    for step in range(n_steps):
        losses.append(logistic_loss(X, y, w, b))
        if step and losses[-1] > losses[-2]:
            lr /= 2
        dw, db = logistic_gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b, losses
