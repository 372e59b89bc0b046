import pytest

from mapeditor.rules import SIZES, measure_fairness, read_map, verify, write_map
from mapeditor.samples import SAMPLES


def test_there_is_a_sample_of_each_size():
    assert tuple(sample.size for sample in SAMPLES) == SIZES


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_sample_is_valid_and_even(sample):
    assert read_map(write_map(sample)) == sample
    assert verify(sample) == []
    assert measure_fairness(sample).balance == 1
