"""Runs the one-line recipes of docs/scale.md. Needs `pip install ".[test,test-heavy]"` and Java."""

import re
import sys
from pathlib import Path

import pyarrow as pa

PAGE = (Path(__file__).parents[2] / "docs" / "scale.md").read_text("utf-8")
TEXTS = ["Go on!", None, "", "Dr. Lee isn't here."]
TOKENS = [["Go", "on", "!"], None, [], ["Dr.", "Lee", "isn't", "here", "."]]


def recipe(tool, **names):
    return eval(re.search(rf"^\| {tool} \| `(.*)` \|$", PAGE, re.MULTILINE)[1], names)


def test_hugging_face_datasets(en):
    from datasets import Dataset

    result = recipe("Hugging Face Datasets", data=Dataset.from_dict({"text": TEXTS}), tok=en)
    assert result.to_dict()["tokens"] == TOKENS


def test_ray_data(en, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    import ray

    with ray.init(address="local", num_cpus=2, include_dashboard=False):
        data = ray.data.from_arrow(pa.table({"text": TEXTS}))
        assert [row["tokens"] for row in recipe("Ray Data", data=data, tok=en).take_all()] == TOKENS


def test_spark(en, monkeypatch):
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    with builder.getOrCreate() as spark:
        frame = spark.createDataFrame([(text,) for text in TEXTS], "text string")
        assert [row.tokens for row in recipe("Spark", frame=frame, tok=en).collect()] == TOKENS
