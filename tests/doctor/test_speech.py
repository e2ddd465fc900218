from passto.rehearsal.models_api import Error
from passto.rehearsal.speech_api import SpeechApi


def test_an_endpoint_is_given_a_second_of_silence(patient):
    with SpeechApi() as endpoint:
        patient.settings["speech"] = {"base_url": endpoint.url, "api_key": "hunter2-of-speech"}
        patient.shows()
        assert "gpt-transcribe listens, for $0.0045 a minute" in patient.output
        endpoint.errors = [Error(401, "Incorrect API key: hunter2-of-speech")]
        patient.shows(r"warn +speech.*HTTP 401.*Check speech\.api_key")


def test_a_local_model_needs_its_extra(patient, monkeypatch):
    monkeypatch.setattr("workers.speech.local.is_installed", lambda: False)
    patient.settings["speech"] = {"provider": "local"}
    patient.shows(r"warn +speech.*faster-whisper is not installed.*make speech")
