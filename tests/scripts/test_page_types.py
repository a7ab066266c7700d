from scripts.page_types import generate


def test_the_pages_types_are_those_of_the_models():
    for path, wanted in generate().items():
        assert path.read_text(encoding="utf-8") == wanted, "run python scripts/page_types.py"
