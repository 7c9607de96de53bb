from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0003_assisted"),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="name",
            field=models.CharField(blank=True, help_text="Given by its host.", max_length=50),
        ),
        migrations.AddField(
            model_name="challenge",
            name="withdrawn",
            field=models.BooleanField(default=False, help_text="Its host has closed it early."),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="date",
            field=models.DateField(help_text="The day of a daily.", null=True),
        ),
    ]
