from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rongeurs", "0005_sharing")]

    operations = [
        migrations.AddField(model_name="world", name="deleted", field=models.DateTimeField(editable=False, null=True)),
        migrations.AddIndex(
            model_name="world",
            index=models.Index(
                fields=["deleted"], condition=models.Q(deleted__isnull=False), name="rongeurs_deleted_worlds"
            ),
        ),
    ]
