import hashlib
import json
from typing import Any

from django.db import migrations, models

MARK = "\N{OBJECT REPLACEMENT CHARACTER}"


def move_pictures_out(apps: Any, schema_editor: Any) -> None:
    """Each answer may hold megabytes, so they are read one at a time."""
    answers, texts = apps.get_model("core.StoredAnswer").objects, apps.get_model("core.StoredText").objects
    for key in list(answers.filter(body__icontains='"imageUrl": "data:').values_list("key", flat=True)):
        body = answers.get(key=key).body
        data = json.loads(body)
        picture = data.get("imageUrl") if isinstance(data, dict) else None
        if isinstance(picture, str) and picture.lower().startswith("data:"):
            digest = hashlib.sha256(picture.encode()).hexdigest()
            if not texts.filter(digest=digest).exists():
                texts.create(digest=digest, text=picture)
            answers.filter(key=key).update(body=body.replace(json.dumps(picture), MARK), picture=digest)


def move_pictures_back(apps: Any, schema_editor: Any) -> None:
    answers, texts = apps.get_model("core.StoredAnswer").objects, apps.get_model("core.StoredText").objects
    for answer in answers.exclude(picture=None).iterator(10):
        answer.body = answer.body.replace(MARK, json.dumps(texts.get(digest=answer.picture).text))
        answer.save(update_fields=["body"])


class Migration(migrations.Migration):
    dependencies = [("core", "0002_changes")]

    operations = [
        migrations.CreateModel(
            name="StoredText",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("text", models.TextField()),
            ],
        ),
        migrations.AddField(model_name="storedanswer", name="picture", field=models.TextField(null=True)),
        migrations.RunPython(move_pictures_out, move_pictures_back),
        migrations.AddIndex(
            model_name="storedanswer", index=models.Index(fields=["picture"], name="core_answer_by_picture")
        ),
    ]
