from django.db import migrations, models

STATUSES = [(name, name.title()) for name in ("playing", "won", "resigned", "expired")]


class Migration(migrations.Migration):
    dependencies = [("play", "0005_erasing"), ("auth", "0012_alter_user_first_name_max_length")]

    operations = [
        migrations.RenameModel("Move", "StoredMove"),
        migrations.AlterModelOptions("StoredMove", {"verbose_name": "move"}),
        # So that staff who could read moves still can.
        migrations.RunSQL(
            "UPDATE auth_permission SET codename = REPLACE(codename, '_move', '_storedmove') "
            "WHERE codename IN ('add_move', 'change_move', 'delete_move', 'view_move')"
        ),
        migrations.RenameModel("Inheritance", "InheritedActions"),
        migrations.RemoveIndex("Game", "to_erase"),
        migrations.RenameField("Game", "unerased", "seqs_to_erase"),
        migrations.AddIndex(
            "Game",
            models.Index(
                fields=["id"], condition=models.Q(seqs_to_erase__isnull=False), name="to_erase"
            ),
        ),
        migrations.AlterField("Game", "secret_snapshot", models.TextField()),
        migrations.AlterField(
            "Game", "stored_status", models.CharField("status", max_length=8, choices=STATUSES)
        ),
        migrations.AlterField(
            "Deal", "secret_cards", models.TextField(help_text="All 104, in dealing order.")
        ),
        migrations.AlterField(
            "Deal",
            "secret_seed",
            models.CharField(max_length=64, blank=True, help_text="Empty if given as cards."),
        ),
    ]
