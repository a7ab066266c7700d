import pytest

from kabal_client.wording import speak


@pytest.fixture(autouse=True)
def _a_home_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path / "config" / name)
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield
    speak("en")
