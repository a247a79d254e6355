"""The names by which saves, armies, packs and scripts refer to the parts of a game."""

from msgspec import structs

from wartable.packs import rules_under


def names_in(ruleset):
    """Lists of names, by what they name. The required fields of a step have a list of their own."""
    editions = [rules_under(ruleset.name, (), edition) for edition in ruleset.editions] or [ruleset]
    fields = [(step.__name__, field) for step in ruleset.steps for field in structs.fields(step)]
    found = {
        "armies": (file.name.removesuffix(".toml") for file in ruleset.bundled_armies.iterdir()),
        "editions": ruleset.editions,
        "options": (f"{option.name}={value}" for option in ruleset.options for value in option.values),
        "scenarios": (scenario.name for scenario in ruleset.scenarios),
        "deployments": (deployment.name for deployment in ruleset.deployments),
        "rules": (rule.name for edition in editions for rule in edition.rules if rule.kind in ("special", "spell")),
        "conditions": ruleset.vocabulary.conditions,
        "hooks": ruleset.vocabulary.hooks,
        "steps": (step.__name__ for step in ruleset.steps),
        "fields": (f"{step}.{field.name}" for step, field in fields),
        "required fields": (f"{step}.{field.name}" for step, field in fields if field.required),
    }
    return {kind: sorted(set(names)) for kind, names in found.items()}
