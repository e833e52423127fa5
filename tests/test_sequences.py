import pytest

import protscales


def test_sequences_give_partners_through_a_search_or_a_saved_model(sequences):
    genome, references = sequences / "genomes/g.faa", sequences / "references"
    searched = protscales.predict(genome, references=references, query="p50a").interactions
    assert set(searched.loc[0, ["protein_a", "protein_b"]]) == {"p50a", "p50b"}
    model = protscales.fit(genome, references=references)
    assert protscales.predict(genome, model=model, query="p50a").interactions.equals(searched)
    assert any("hits" in own["kind"] for own in protscales.cache()["contents"])


def test_a_missing_program_is_an_error_of_its_own(sequences, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("SCALES_CACHE", str(tmp_path))
    with pytest.raises(protscales.errors.ProgramError, match="diamond-aligner"):
        protscales.hierarchy(sequences / "genomes/g.faa", references=sequences / "references")
