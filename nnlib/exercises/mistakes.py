"""What a student is told for each mistake: what is wrong, and never the code that mends it.

The checker sees what an answer does, not how it was written, so a message must be true of every
way to write that mistake. An exercise gives its own words where these would not fit.
"""

import re

from nnlib._support.language import N_

DIVISORS = {
    "sum_for_mean": N_("You have the sum over the batch, not the mean: nothing divides by n."),
    "mean_for_sum": N_("You divide by a size, as a mean does, where the formula does not."),
    "divided_by_m": N_("You divide by m, the number of outputs. Samples are counted on axis 0."),
    "divided_by_nm": N_("You divide by n × m, the number of entries. Only samples are averaged."),
    "divided_twice": N_("You divide by n twice. A mean has already divided once."),
    "multiplied_by_n": N_(
        "You multiply by n instead of dividing. Note that a / 2 * n is (a / 2) * n."
    ),
    "n_minus_1": N_("You divide by n − 1, as a sample variance does. Here it is n."),
    "wrong_divisor": N_("You divide by some other size than n, the number of samples."),
    "hard_coded_size": N_("A fixed number stands where a size should be read from the input."),
}
FACTORS = {
    **DIVISORS,
    "flipped_sign": N_("The sign is flipped. Check each minus, and the order of each subtraction."),
    "missing_half": N_("A factor of 2 is left over, as if the ½ is missing from the loss."),
    "extra_half": N_(
        "There is one ½ too many. The loss has one, outside the square; its gradient has none."
    ),
}
MATHEMATICS = {
    # Residuals and squares
    "forgot_target": N_("The target t plays no part. A residual compares y with t."),
    "forgot_output": N_("The output y plays no part. A residual compares y with t."),
    "added_target": N_("You add y and t. A residual is their difference."),
    "multiplied_target": N_("You multiply y and t. A residual is their difference."),
    "absolute_value": N_("You take an absolute value (or its slope), which the formula does not."),
    "not_squared": N_("The residuals are not squared, so positive and negative ones cancel."),
    "doubled_for_squared": N_(
        "The residuals are not squared, so they can cancel. A square is ** 2; * 2 only doubles."
    ),
    "squared_sum": N_("You add first and square the total. Each residual is squared on its own."),
    "squared_first": N_("You square before subtracting: y² − t² is not (y − t)²."),
    "squared_residual": N_("The residual is squared, as in the loss. In its derivative it is not."),
    "square_root": N_("You take a square root, and this formula has none."),
    "missing_root": N_("The square root is missing, so the result is in squared units."),
    "missing_brackets": N_("Brackets are missing, so an operation reaches only one of two terms."),
    "divided_in_loop": N_(
        "You divide by n inside the loop, so early samples are divided many times."
    ),
    # Shapes and axes
    "transposed": N_(
        "A transpose is missing or extra, or two matrices are swapped. Follow the shapes."
    ),
    "star_for_matmul": N_("You multiply entry by entry (*) where a sum of products is needed."),
    "matmul_for_star": N_("You take a matrix product where entries should multiply one by one."),
    "wrong_axis": N_(
        "You sum or average along the wrong axis. Axis 0 runs down the rows, one for each sample."
    ),
    "pooled_columns": N_(
        "A statistic is taken over the whole table, where each column needs its own: it lacks "
        "an axis."
    ),
    "mixed_up_axes": N_("This works only when all sizes are equal, so two axes are mixed up."),
    "not_summed": N_("A sum is missing: several numbers remain where their total is wanted."),
    "reshaped": N_("reshape keeps the entries in reading order, so it is not a transpose."),
    "extra_sum": N_("You sum or average away an axis whose entries should stay apart."),
    "wrong_shape": N_("The result has the wrong shape."),
    "lost_axis": N_("The numbers are right, but an axis of size 1 is lost or gained."),
    "broadcast": N_("Shapes (n, 1) and (n,) broadcast: every output meets every target."),
    "averaged_first": N_("You average or sum over the batch before multiplying, not after."),
    "one_sample": N_(
        "Only one sample of the batch counts. Look for a fixed index, an early "
        "return or an overwritten total."
    ),
    "skipped_sample": N_("The first or last sample is left out. Indices run from 0 to n − 1."),
    "one_output": N_(
        "Only one output counts, and the formula covers all of them. Look for a fixed index, an "
        "early return or an overwritten total."
    ),
    "skipped_output": N_("The first or last output is left out. Indices run from 0 to m − 1."),
    # Derivatives and updates
    "missing_slope": N_("The activation's slope f′ is missing from the chain."),
    "wrong_slope": N_(
        "The slope f′ is wrong. Check which activation it is, and the algebra of its derivative."
    ),
    "slope_of_output": N_("The activation is applied twice: you were given its output already."),
    "needless_slope": N_("You multiply by a slope, but the identity's slope is 1."),
    "slope_first": N_("The slope is applied before going back through the weights, not after."),
    "missing_weights": N_("The weights are missing: δ has to travel back along them."),
    "only_slope": N_(
        "That is the slope alone. It has to multiply what comes back from the outputs."
    ),
    "divided_by_slope": N_("You divide by the slope. The chain rule multiplies."),
    "loss_for_gradient": N_("That is the loss itself, and not its derivative."),
    "missing_input": N_("The input x is missing. It is the derivative of the weighted sum."),
    "missing_residual": N_("The residual y − t is missing from the product."),
    "added_factors": N_("You add the chain rule's factors. They multiply."),
    "uphill": N_("The step goes uphill. Subtract the correction, and take the residual as y − t."),
    "missing_rate": N_("The learning rate α is missing from the step."),
    "only_correction": N_("That is the change in the weight, not its new value."),
    "only_gradient": N_("That is the gradient. The update goes on from it to the new weight."),
    "rate_on_weights": N_(
        "The learning rate multiplies the old weight too. It scales only the step."
    ),
    "one_sided": N_("You nudge to one side only. A central difference uses both."),
    "half_interval": N_("The two points lie 2h apart, not h."),
    "missing_interval": N_("The difference is not divided by the distance between the two points."),
    "added_values": N_("You add the two values of f. A slope comes from their difference."),
    "missing_bias": N_("A bias is left out."),
    # Standardising
    "not_centred": N_("The mean is not subtracted."),
    "not_scaled": N_("Nothing divides by the standard deviation."),
    "variance_for_std": N_("You divide by the variance, the square of the standard deviation."),
    "range_for_std": N_("You scale by the range or the largest value, not the standard deviation."),
    "wrong_centre": N_("You subtract the median or the minimum, where it should be the mean."),
}
PYTHON = {
    "notebook_variable": N_(
        "Your function reads {name}, a variable of the notebook, which is not one of its "
        "arguments. Work from the arguments alone."
    ),
    "changed_arguments": N_(
        "Your function changes its argument {name}, and so the caller's data. Operators such "
        "as -=, and assigning to an entry, work in place."
    ),
    "signature": N_("The function must take these arguments, in this order: {names}."),
    "printed_not_returned": N_("Your function prints, but returns nothing. End it with return."),
    "no_return": N_("Your function runs, but returns nothing. End it with return and the result."),
    "sometimes_none": N_(
        "On some inputs your function returns nothing. Check that every path reaches a return."
    ),
    "wrong_count": N_("The function must return these values: {names}. Yours returns {count}."),
    "wrong_order": N_("The values are right, but in the wrong order. It should be {names}."),
    "extra_values": N_("The right result is among the values that you return. Return it alone."),
    "not_called": N_("You return a function or method itself. The () that calls it is missing."),
    "constant_answer": N_("Your result is the same, whatever values are passed in."),
    "not_repeatable": N_(
        "The same input gives another result each time. Your function draws random numbers, or "
        "keeps something from one call to the next."
    ),
    "rounded": N_("The result is rounded or cut to a whole number. Return it in full."),
    "floor_division": N_("// rounds down. Ordinary division is /."),
    "not_numbers": N_("The answer is not the number, array or tuple of arrays that is asked for."),
    "not_floats": N_("Return NumPy arrays of floats. Lists and integers cannot take small steps."),
    "not_a_number": N_("Give a number or a list of numbers, with no quotes, units or % sign."),
    "not_a_function": N_("Pass the function itself to check, without calling it."),
    "too_slow": N_(
        "Your function was stopped after {seconds:.0f} seconds. Look for a loop that never ends."
    ),
    "borrowed": N_("The result is right, but a function of nnlib works it out. Write your own."),
    "exited": N_("Your function calls exit, which would stop the whole program. Use return."),
    "exception": N_("Your function raised an error, shown below."),
}
MESSAGES = {
    **FACTORS,
    **MATHEMATICS,
    **PYTHON,
    "wrong_factor": N_(
        "On every test input, yours = expected × {factor}. Look at what multiplies or divides the "
        "whole result."
    ),
    "ignored_argument": N_("The values in {name} have no effect on your result, and they should."),
    "fixed_shape": N_("Your result has shape {shape} for every input. The sizes should set it."),
    "only_first_right": N_(
        "Only the first {piece} is right. Look for a fixed index or, in a loop, an early return or "
        "a value left over from the round before."
    ),
    "only_last_right": N_(
        "Only the last {piece} is right. In a loop, look for a line that is outside it, or a value "
        "that is overwritten."
    ),
    "first_is_wrong": N_("Only the first {piece} is wrong. Indices start at 0."),
    "last_is_wrong": N_("Only the last {piece} is wrong. In a loop, look at where it stops."),
    "not_finite": N_("The result holds NaN or infinity."),
}
# Mistakes that add up other things than the formula does
REGROUPING = {"wrong_axis", "not_summed", "extra_sum", "pooled_columns", "one_sample", "flattened"}
REGROUPING |= {"star_for_matmul", "averaged_first", "squared_sum", "square_root", "missing_input"}

# Sentences that go with a mistake, or report a fact when none was confirmed. They have no id.
REMARKS = {
    "either": "",
    "same_number": N_("Your working cannot be seen, but here is one way to get your answer."),
    "right_numbers": N_("Its numbers are right, and only their arrangement differs."),
    "right_when_transposed": N_("The numbers are right, with rows and columns swapped."),
    "also_reads": N_("It also depends on {name}, a variable of the notebook."),
    "right_parts": N_("These are right: {names}."),
    "only_at_boundary": N_("Ordinary inputs pass; the one below is a boundary case."),
    "caret_for_power": N_("In Python, ^ is not a power. Write a square with **."),
    "bar_first": N_("| and & are worked out before < and >, so each comparison needs brackets."),
    "reshape_size": N_("reshape cannot change the number of entries. Look at its sizes."),
    "product_shapes": N_(
        "In a matrix product, the last axis on the left must match the first on the right."
    ),
    "entry_shapes": N_("An operation that goes entry by entry met shapes that do not fit."),
    "list_arithmetic": N_(
        "A list or tuple takes no arithmetic. Work on each array in it, in turn."
    ),
    "several_as_one": N_(
        "Arrays of different shapes are used as one. If a function returns several, unpack them."
    ),
    "node_for_value": N_("A node is used in arithmetic. Its numbers are in its value."),
    "array_as_truth": N_(
        "if, and, or, max and min need one value, and got an array. Use NumPy's versions."
    ),
    "array_as_number": N_("Something that takes one number, such as math or float, got an array."),
    "called_a_value": N_("Round brackets call a function. An index needs [ ], and a product *."),
    "uncalled_method": N_("A function or method is used without the ( ) that calls it."),
    "not_whole": N_("A size, axis or index must be a whole number, and something else was given."),
    "unknown_name": N_("A name is used that has no value there. Compare it with the def line."),
    "past_the_end": N_("An index or axis is past the end. Counting starts at 0."),
}
# What Python's error says, for each remark that explains one
ERROR_SIGNS = {
    "caret_for_power": re.compile(r"bitwise_xor|for \^"),
    "bar_first": re.compile(r"ufunc 'bitwise_(or|and)'"),
    "reshape_size": re.compile(r"cannot reshape"),
    "product_shapes": re.compile(r"matmul: Input operand \d has a mismatch|not aligned"),
    "entry_shapes": re.compile(r"could not be broadcast|non-broadcastable"),
    "list_arithmetic": re.compile(r"multiply sequence by|operand type.*'(list|tuple)'"),
    "several_as_one": re.compile(r"inhomogeneous shape"),
    "node_for_value": re.compile(r"operand type.*'Node'"),
    "array_as_truth": re.compile(r"truth value of an array"),
    "array_as_number": re.compile(r"converted to Python scalars"),
    "called_a_value": re.compile(r"'(numpy\.\w+|tuple|int|float|list)' object is not callable"),
    "uncalled_method": re.compile(r"'(builtin_function_or_method|function|method)'"),
    "not_whole": re.compile(r"interpreted as an integer|converted to a scalar index|only integers"),
    "unknown_name": re.compile(r"^(NameError|UnboundLocalError)"),
    "past_the_end": re.compile(r"out of bounds|out of range"),
}

# Where the missing piece is taught, if not where the exercise points
REREAD = {
    **dict.fromkeys(PYTHON, ""),
    **dict.fromkeys(["missing_half", "not_squared", "squared_sum", "squared_first"], "(1)"),
    **dict.fromkeys(["sum_for_mean", "divided_by_m", "divided_by_nm", "divided_twice"], "02"),
    **dict.fromkeys(["multiplied_by_n", "n_minus_1", "wrong_divisor", "divided_in_loop"], "02"),
    **dict.fromkeys(["hard_coded_size", "broadcast"], "02"),
    **dict.fromkeys(["uphill", "missing_rate", "only_correction", "only_gradient"], "05"),
    **dict.fromkeys(["rate_on_weights", "needless_slope"], "05"),
    "extra_half": "(9b)",
}
