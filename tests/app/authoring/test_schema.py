import json

import jsonschema_rs
from ruamel.yaml import YAML

from app.authoring import scaffold
from graders.spec.schema import json_schema


def test_an_editor_finds_fault_with_a_misspelt_key_and_with_no_built_in_exercise(built_in):
    validator, read = jsonschema_rs.validator_for(json_schema()), YAML(typ="safe").load
    assert not validator.is_valid(read(scaffold.sample("a").replace("hints:", "hint:")))
    documents = {name: read(exercise.text) for name, exercise in built_in.items()}
    # An editor's keys are all text, where `expect` may have numbers.
    documents = json.loads(json.dumps(documents))
    assert [(name, each.message) for name, data in documents.items() for each in validator.iter_errors(data)] == []
