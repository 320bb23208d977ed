"""A config past a limit is refused with status 2, in a process with little memory and time."""

import pytest

from tests.capped import only_on_linux, refusal

ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]\n" for level in range(1, 12)
)
MODEL = "corpus: texts.csv\nmodels:\n  lda: {{algorithm: lda, {}}}\n"
CASES = {
    "size": ("#" * 1_000_001, "limit of 1,000,000 bytes"),
    "nesting": ("title: " + "[" * 100_000, "limit of 20 levels"),
    "aliases": (ALIASES, "limit of 100,000 values"),
    "topics": (MODEL.format("topics: 5001"), "models.lda.topics"),
    "runs": (MODEL.format("topics: [2, 3], seeds: 101"), "limit of 200"),
}


@only_on_linux
@pytest.mark.parametrize("case", CASES)
def test_a_config_past_a_limit_is_refused(tmp_path, case):
    text, message = CASES[case]
    (tmp_path / "texts.csv").write_text("text\nwhale ship\n", "utf-8")
    (tmp_path / "c.yaml").write_text(text, "utf-8")
    assert message in refusal(tmp_path / "c.yaml")
