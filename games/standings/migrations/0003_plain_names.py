from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("standings", "0002_points_for_play")]

    operations = [migrations.RenameModel("Reckoning", "StandingsVersion")]
