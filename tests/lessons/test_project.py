"""Lesson 14, worked from its printed solutions."""


def test_the_students_network_beats_the_line_on_unseen_mixtures(work):
    names, printed = work(14)
    line, network = names["rmse"]
    assert printed.count("✓") == 6 and "False" not in printed and network < 0.75 * line
    seen = {tuple(row[:7]) for row in names["train_x"]}
    assert seen.isdisjoint(tuple(row[:7]) for row in names["held_x"])


def test_a_wrong_stage_is_blamed_alone_and_holds_back_the_result(work):
    names, printed = work(14, "z @ w2.T + b2", "z @ w2.T")
    assert printed.count("✗") == 1 and "A bias is left out" in printed
    assert "waits for stage 2" in printed and len(names["rmse"]) == 1
